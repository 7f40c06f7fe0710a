"""A large land's cells, in the web kit and in Godot."""

import json

import numpy as np
import player_runs
import pytest
from browser import chromium, served
from engines import probe
from glades import differing
from played import Played
from references import difference
from wide_land import PLACES, SIZE, fullest_cells, near, spoilt, wide_land

FILES = "return viewer.glade.folder.cells.files"
STATUS = "document.querySelector('#status').textContent"


@pytest.fixture(scope="module")
def index():
    return Played(wide_land().folder).index


@pytest.fixture(scope="module")
def in_the_player():
    return player_runs.run(player_runs.from_camera, wide_land().folder, "West", SIZE)


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        # It then draws only when asked, which saves a software renderer many seconds.
        page.call("evaluateOnNewDocument", "requestAnimationFrame = () => {}")
        yield page


def look(page, camera):
    """Goes there, without waiting for any cell."""
    page.run(
        """viewer.cameras.followed = viewer.glade.index.cameras.find((c) => c.name === camera);
        viewer.draw()""",
        camera=camera,
    )


def test_the_page_holds_only_the_cells_round_the_eye(page, index, in_the_player):
    with served(wide_land().folder) as server:
        assert page.open(server.url, SIZE, frame=1, camera="West") == ""
        first, west = page.picture(), near(index, PLACES["West"], 48)
        assert {
            path.removeprefix("/web/data/") for path in server.asked if "/cells/" in path
        } == west
        assert difference(first, in_the_player) < 0.02
        height = page.run(
            "return viewer.glade.ground.heightAt(viewer.cameras.camera.matrix.slice(12))"
        )
        assert height == pytest.approx(wide_land().heights["West"], abs=0.02)
        look(page, "East")
        page.run("await viewer.settled()")
        assert (
            near(index, PLACES["East"]) <= set(page.run(FILES)) <= near(index, PLACES["East"], 64)
        )
        look(page, "West")
        assert np.array_equal(page.picture(), first)


def test_the_page_names_a_cell_that_fails_and_after_retry_it_grows_in(page):
    missing, damaged = (f"data/runtime/cells/{name}.bin" for name in fullest_cells(PLACES["West"]))
    faults = {f"web/{missing}": "absent", f"web/{damaged}": "damaged"}
    with served(wide_land().folder, faults=faults) as server:
        assert page.open(server.url, SIZE, missing_files=True, frame=1, camera="East") == ""

        def fail():
            look(page, "West")
            for words in (f"{missing} did not load (404)", f"{damaged} is truncated or damaged"):
                page.call(
                    "waitForFunction", f"{STATUS}.includes({json.dumps(words)})", {"polling": 50}
                )

        fail()
        look(page, "East")
        assert page.call("evaluate", STATUS) == "", "it is out of range again"
        fail()
        # From here on, the page's clock moves only when the test moves it.
        page.run("window.now = performance.now() + 1e4; performance.now = () => now")
        server.faults.clear()
        page.run("document.querySelector('#retry').click()")
        page.run("await viewer.glade.folder.cells.settled()")
        assert page.call("evaluate", STATUS) == ""
        pictures = []
        for _ in range(3):
            pictures.append(page.picture(settled=False))
            page.run("now += 350")
        grown = page.picture()
        start, half, end = (differing(picture, grown) for picture in pictures)
        assert start > half > end == 0
        assert pictures[0].std() > 0.02, "the rest plays on"


def test_godot_holds_only_the_cells_round_the_eye_and_names_those_that_fail(
    index, in_the_player, tmp_path
):
    files = [f"addons/glade/data/cells/{name}.res" for name in fullest_cells(PLACES["East"])]
    project = spoilt(wide_land().folder / "godot", tmp_path / "godot", *files)
    cameras = [camera["name"] for camera in index["cameras"]]
    visits = {"first": "West", "spoilt": "East", "back": "West"}
    shots = {name: {"camera": cameras.index(place)} for name, place in visits.items()}
    report = probe(
        project,
        tmp_path,
        shots,
        size=SIZE,
        drops=[PLACES["East"]],
        expected="is missing or|ecompress|err != 1",
    )
    first, broken, back = (report["shots"][name] for name in visits)
    assert difference(first["picture"], in_the_player) < 0.05
    assert differing(first["picture"], back["picture"]) == 0
    held = {f"runtime/{file}".replace(".res", ".bin") for file in back["cells"]}
    assert held <= near(index, PLACES["West"], 64)
    assert broken["picture"].std() > 0.02
    assert all(f"{file} is missing or damaged" in report["output"] for file in files)
    assert report["floors"] == pytest.approx([wide_land().heights["East"]], abs=0.02)
