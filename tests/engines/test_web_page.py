"""The web kit's page, on a tiny glade that an artist has painted and named oddly."""

import json
import shutil
from types import SimpleNamespace
from urllib.parse import quote

import bpy
import numpy as np
import pytest
from artist import _registered  # noqa: F401
from browser import chromium, served
from exports import painted
from glades import differing, look_from, with_key, with_role

from glade.glade_addon.export import export_glade

SIZE = (400, 200)
ODD = "</script><img src=x onerror=window.ran=1>\"a'/\\ ${b}\n#x 林"
FOLDER = 'моя "поляна" #1 100%'
EYE = (0, -3, 11)


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    scene, feet = painted()
    (terrain,) = with_role(scene, "terrain")
    look_from(scene, EYE, (0, 0, 9)).name = terrain.active_material.name = ODD
    terrain.name = ODD[::-1]
    with_key(bpy.data.images, "noise").name = with_key(bpy.data.node_groups, "fog").name = ODD
    folder = tmp_path_factory.mktemp("site") / FOLDER
    export_glade(scene, folder, targets=["web"])
    index = json.loads((folder / "web/data/glade.json").read_bytes())
    return SimpleNamespace(folder=folder, index=index, roots=feet)


@pytest.fixture(scope="module")
def browser():
    with chromium() as page:
        yield page


@pytest.fixture(scope="class")
def page(browser, export):
    with served(export.folder.parent) as server:
        assert browser.open(f"{server.url}/{quote(FOLDER)}", SIZE, frame=1, camera=ODD) == ""
        yield browser


class TestAWholeExport:
    @pytest.mark.quick
    def test_painted_plants_are_loaded_in_their_places_and_drawn(self, page, export):
        loaded, counts = page.probe("census.mjs", "census"), export.index["counts"]
        assert loaded["blades"]["count"] == counts["blades"] == len(export.roots) > 600
        assert loaded["blades"]["centre"] == pytest.approx(export.roots.mean(axis=0), abs=1e-3)
        assert loaded["flowers"]["count"] == counts["flowers"] > 0
        whole, middle = page.show(ODD, 1), np.s_[60:140, 130:270]
        for role in ("grass", "flowers"):
            assert differing(page.show(ODD, 1, [role])[middle], whole[middle]) > 0.005

    def test_names_stay_names(self, page):
        assert ODD in page.run(
            "return [...document.querySelector('#camera')].map(o => o.textContent)"
        )
        assert page.run("return [window.ran ?? 0, document.images.length]") == [0, 0]

    def test_a_drag_orbits_from_the_exported_camera_and_the_menu_goes_back(self, page):
        def eye():
            return np.array(
                page.run("viewer.draw(); return viewer.cameras.camera.matrix.slice(12, 15)")
            )

        page.show(ODD, 1)
        chosen = page.run("return document.querySelector('#camera').value")
        for action in (
            ["mouse.move", 380, 60],
            ["mouse.down"],
            ["mouse.move", 360, 60],
            ["mouse.up"],
        ):
            page.call(*action)
        pivot, moved = page.run("return viewer.cameras.steered.target"), eye()
        assert np.linalg.norm(moved - EYE) > 1
        assert np.linalg.norm(moved - pivot) == pytest.approx(
            np.linalg.norm(np.subtract(EYE, pivot))
        )
        assert moved[2] == pytest.approx(EYE[2])
        assert page.run("return document.querySelector('#camera').selectedIndex") == 0
        page.call("select", "#camera", chosen)
        assert eye() == pytest.approx(EYE)

    def test_a_slider_takes_a_control_over(self, page):
        before = page.show(ODD, 1)
        page.call("click", "#open-settings")
        page.call("focus", "input[name=look_fog]")
        page.call("keyboard.press", "End")
        assert page.run("return viewer.controls") == {"look_fog": 10}
        assert differing(page.picture(), before) > 0.1
        page.call("click", "#reset")
        assert np.array_equal(page.picture(), before)

    def test_the_button_plays_and_pauses(self, page):
        page.show(ODD, 1)
        page.call("click", "#play")
        assert page.next_frame("viewer.time") < page.next_frame("viewer.time")
        page.call("click", "#play")
        assert page.run("return viewer.playing") is False


def edited(**changes):
    def edit(folder, index):
        (folder / "glade.json").write_text(json.dumps(index | changes), encoding="utf-8")

    return edit


def cut(path):
    return lambda folder, _: (folder / path).write_bytes((folder / path).read_bytes()[:40])


@pytest.mark.parametrize(
    ("damage", "query", "message"),
    [
        (cut("glade.json"), {}, "glade.json is truncated or damaged"),
        (cut("runtime/pack_0.bin"), {}, "runtime/pack_0.bin is truncated or changed"),
        (lambda folder, _: (folder / "runtime/pack_0.bin").unlink(), {}, "pack_0.bin did not load"),
        (edited(format=3), {}, "has format 3, and this page reads up to 2"),
        (edited(models=[]), {}, "The export could not be played (TypeError"),
        (edited(generator="Other"), {}, "was not written by Glade"),
        (edited(shader_bundle="../../beside.bin"), {}, '/beside.bin" lies outside its folder'),
        (edited(), {"camera": "<b>"}, 'There is no camera "<b>". This export has: '),
        (edited(), {"frame": "soon"}, 'frame as "soon", but it must be a number'),
        (edited(), {"orbit": "1,2,3"}, "it must be 6 numbers"),
        (edited(), {"orbit": "1,2,3,1,2,3"}, "two different points"),
        (edited(), {"fov": "0"}, "fov between 0 and 180"),
    ],
)
def test_bad_input_gets_one_clear_message(browser, export, tmp_path, damage, query, message):
    damage(shutil.copytree(export.folder, tmp_path / "export") / "web/data", export.index)
    with served(tmp_path) as server:
        assert message in browser.open(f"{server.url}/export", SIZE, missing_files=True, **query)
    assert all(path.startswith("/export/web/") for path in server.asked)


def test_it_plays_the_same_as_windows_may_serve_it(browser, export, tmp_path):
    """Its folder is alone, all is labelled as plain text, and Git has changed the line ends."""
    shutil.copytree(export.folder / "web", tmp_path / "export/web")
    for path in (path for path in (tmp_path / "export").rglob("*") if path.is_file()):
        if b"\0" not in (content := path.read_bytes()):
            path.write_bytes(content.replace(b"\n", b"\r\n"))
    pictures = []
    for folder, content_type in (
        (export.folder, None),
        (tmp_path / "export", "text/plain"),
    ):
        with served(folder, content_type=content_type) as server:
            assert browser.open(server.url, SIZE, frame=1, camera=ODD) == ""
            pictures.append(browser.picture())
    assert pictures[0].std() > 0.02
    assert np.array_equal(*pictures)
