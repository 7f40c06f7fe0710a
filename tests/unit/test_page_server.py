"""The server behind Open in Browser, asked over real connections."""

import mimetypes
from contextlib import closing
from http.client import HTTPConnection

import pytest

from glade.glade_addon.files.page_server import PageServer


@pytest.fixture
def server(tmp_path):
    (tmp_path / "web/src").mkdir(parents=True)
    for name in ("web/index.html", "web/src/a b.js", "web/data.pack", "private.txt"):
        (tmp_path / name).write_text(name)
    (tmp_path / "web/link.txt").symlink_to(tmp_path / "private.txt")
    (tmp_path / "web/up").symlink_to(tmp_path)
    server = PageServer()
    server.show(tmp_path / "web")
    yield server
    server.stop()


def ask(server, path, method="GET", **headers):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request(method, path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read(), answer.headers


def test_files_have_their_own_types_whatever_the_system_says(server, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    for path, name, kind in (
        ("/?hour=9", "index.html", "text/html"),
        ("/src/a%20b.js", "src/a b.js", "text/javascript"),
        ("/data.pack", "data.pack", "application/octet-stream"),
    ):
        status, body, headers = ask(server, path)
        assert (status, body, headers.get_content_type()) == (200, f"web/{name}".encode(), kind)
    assert ask(server, "/", "HEAD")[2]["Content-Length"] == "14"


def test_a_changed_file_is_never_taken_from_a_cache(server, tmp_path):
    assert ask(server, "/")[2]["Cache-Control"] == "no-store"
    (tmp_path / "web/index.html").write_text("new")
    later = {"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"}
    assert ask(server, "/", **later)[:2] == (200, b"new")


def test_nothing_outside_the_folder_is_served_and_no_folder_is_listed(server, tmp_path):
    paths = ["/../private.txt", "/%2e%2e/private.txt", "/..\\private.txt", "/link.txt", "/%00"]
    for path in (*paths, "/up/private.txt", f"/{tmp_path}/private.txt", "/src/", "/src"):
        assert ask(server, path)[:2] == (404, b""), path


def test_it_listens_on_loopback_and_answers_only_to_its_own_name(server):
    host, port = server.socket.getsockname()
    assert (host, server.address) == ("127.0.0.1", f"http://127.0.0.1:{port}/")
    assert ask(server, "/", Host=f"localhost:{port}")[0] == 200
    for name in (f"other.test:{port}", f"127.0.0.1.other.test:{port}", ""):
        assert ask(server, "/", Host=name)[:2] == (403, b"")
