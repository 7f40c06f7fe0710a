"""The page while it loads, from servers that hold, cut, damage and lack its files."""

import json
import shutil
from collections import Counter
from types import SimpleNamespace
from urllib.parse import urlsplit

import numpy as np
import pytest
from browser import chromium, served
from exports import tiny
from glades import differing, look_from

from glade.glade_addon.export import export_glade
from glade.glade_addon.export.playback import order

SIZE = (200, 120)


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    scene = tiny("terrain", "grass", "trees", terrain__resolution=33)
    look_from(scene, (0, -40, 20), (0, 0, 0)).name = "Above"
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        # So that even a tiny glade's trees arrive a level at a time.
        patch.setattr(order, "FIRST_BYTES", 100_000)
        patch.setattr(order, "FILE_BYTES", 100_000)
        export_glade(scene, folder, targets=["web"])
    index = json.loads((folder / "web/data/glade.json").read_bytes())
    return SimpleNamespace(folder=folder, packs=[f"data/{pack['file']}" for pack in index["packs"]])


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        yield page


@pytest.fixture(scope="module")
def whole(page, export):
    with served(export.folder) as server:
        assert page.open(server.url, SIZE, frame=1, camera="above") == ""
    assert page.run("return document.querySelector('#loading').checkVisibility()") is False
    return page.picture()


def status(page):
    return page.run("return document.querySelector('#status').textContent")


def retried(page):
    page.call("click", "#retry")
    page.wait("!document.querySelector('#status').textContent")
    return page.picture()


def test_it_shows_its_progress_and_a_picture_and_then_names_what_stalls(page, export, whole):
    first, *later = export.packs
    with served(export.folder, faults={f"web/{name}": "stall" for name in later}) as server:
        page.visit(server.url, SIZE, missing_files=True, frame=1, camera="Above")
        page.wait("window.viewer")
        early = page.picture(settled=False)
        assert early.std() > 0.02
        assert differing(early, whole) > 0
        assert page.run("return document.querySelector('#meter').textContent").endswith(" MB")
        page.wait("document.querySelector('#retry').checkVisibility()")
        assert f"{later[0]} has stalled" in status(page)
        # Some of the later files have stalled halfway, and the others wait for their turn.
        web = export.folder / "web"
        total = sum(file.stat().st_size for file in (web / "data").rglob("*.*"))
        held = sum((web / name).stat().st_size for name in later) / total
        shown = page.run("return document.querySelector('progress').position")
        assert 1.05 - held < shown < 1.01 - held / 2
        server.faults.clear()
        assert np.array_equal(retried(page), whole)
    assert Counter(server.asked)[f"/web/{first}"] == 1


def test_each_file_that_fails_is_named_and_retry_asks_for_no_other(page, export, whole):
    rounds = [
        {"src/folder.js": ("absent", "did not load (404). Copy the whole web folder")},
        {"data/glade.json": ("cut", "was cut off")},
        {
            "src/gl/device.js": ("cut", "was cut off"),
            "src/plan.js": ("page", "is not a script"),
            "shell.json": ("busy", "did not load (503)"),
            "data/runtime/shaders.bin": ("page", "is truncated or changed"),
            export.packs[0]: ("damaged", "is truncated or damaged"),
        },
        {
            export.packs[1]: ("absent", "did not load (404)"),
            export.packs[-1]: ("silent", "did not load: the server did not answer"),
        },
    ]
    faults = {f"web/{name}": fault for failing in rounds for name, (fault, _) in failing.items()}
    with served(export.folder, faults=dict(faults)) as server:
        page.visit(server.url, SIZE, missing_files=True, frame=1, camera="Above")
        for number, failing in enumerate(rounds):
            if number:
                page.call("click", "#retry")
            for name, (_, words) in failing.items():
                text = json.dumps(f"{name} {words}")
                page.wait(f"document.querySelector('#status').textContent.includes({text})")
            assert len(status(page).splitlines()) == len(failing)
            for name in failing:
                del server.faults[f"web/{name}"]
        assert page.picture(settled=False).std() > 0.02, "the rest plays on"
        assert np.array_equal(retried(page), whole)
    assert {path[1:] for path, times in Counter(server.asked).items() if times > 1} == set(faults)


@pytest.mark.parametrize(
    ("name", "fault"),
    [("src/plan.js", "short"), ("src/plan.js", "heading"), ("src/page/address.js", "tail")],
)
def test_a_script_that_is_cut_short_on_the_server_is_named(page, export, name, fault):
    with served(export.folder, faults={f"web/{name}": fault}) as server:
        assert page.open(server.url, SIZE, frame=1).startswith(f"{name} is truncated or damaged")


def test_a_page_that_is_cut_short_says_so(page, export):
    with served(export.folder, faults={"web/index.html": "short"}) as server:
        page.call("goto", f"{server.url}/web/index.html")
        assert "the whole of index.html" in status(page)


@pytest.mark.parametrize(
    ("folder", "path"), [("", "/"), ("", "/index.html"), ("v1.2", "/v1.2"), ("a/b", "/a/b/#top")]
)
def test_it_finds_its_files_under_any_name(page, export, tmp_path, folder, path):
    """It can only list the cameras once it has read its scripts and its index."""
    shutil.copytree(export.folder / "web", tmp_path / folder, dirs_exist_ok=True)
    with served(tmp_path, faults={"v1.2": "index"}) as server:
        page.call("goto", urlsplit(server.url + path)._replace(query="camera=Nowhere").geturl())
        page.wait("document.querySelector('#status').textContent !== 'Loading…'")
        assert "Above" in status(page)


def test_it_plays_where_the_host_drops_the_folders_slash(page, export, whole):
    with served(export.folder, faults={"web": "index"}) as server:
        page.call("goto", f"{server.url}/web?frame=1&camera=Above")
        page.wait("document.querySelector('#status').textContent !== 'Loading…'")
        assert status(page) == ""
    assert np.array_equal(page.picture(), whole)


def test_a_lost_context_is_said_and_the_picture_comes_back(page, export, whole):
    with served(export.folder, content_type="application/x-unknown") as server:
        assert page.open(server.url, SIZE, frame=1, camera="ABOVE") == ""
    page.run("""window.graphics = viewer.renderer.device.gl.getExtension("WEBGL_lose_context");
        graphics.loseContext()""")
    page.wait("document.querySelector('#retry').checkVisibility()")
    assert "stopped the graphics" in status(page)
    page.run("viewer.draw(); graphics.restoreContext()")
    page.wait("!document.querySelector('#status').textContent")
    assert np.array_equal(page.picture(), whole)


def test_opened_as_a_file_it_says_how_to_serve_it(page, export):
    page.call("goto", (export.folder / "web/index.html").as_uri())
    assert "cannot play this page from a file" in status(page)


def test_a_wrong_camera_a_lost_context_or_no_webgl_2_is_said_before_the_download(page, export):
    with served(export.folder) as server:
        assert "There is no camera" in page.open(server.url, SIZE, camera="Nowhere")
        # Last, since they hold for every later visit.
        lost = "WebGL2RenderingContext.prototype.isContextLost = () => true"
        page.call("evaluateOnNewDocument", lost)
        assert "stopped the graphics" in page.open(server.url, SIZE)
        page.call("evaluateOnNewDocument", "HTMLCanvasElement.prototype.getContext = () => null")
        assert "no WebGL 2" in page.open(server.url, SIZE)
    assert not [path for path in server.asked if "runtime" in path]
