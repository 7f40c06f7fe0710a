"""A large land's cells: what they hold, and how the player streams them."""

import json
import subprocess
import sys

import numpy as np
import player_runs
import pytest
from exports import nearest
from glades import differing
from PIL import Image
from played import ROW, Played
from wide_land import PLACES, SIZE, fullest_cells, near, spoilt, wide_land


@pytest.fixture(scope="module")
def played():
    return Played(wide_land().folder)


@pytest.fixture(scope="module")
def walk():
    return player_runs.run(player_runs.walk, wide_land().folder, "West", "East", SIZE)


def test_each_tree_is_in_one_piece_and_its_trunk_leaves_with_its_crown(played):
    trees, scatters = wide_land().trees, played.with_role("scatters", "layer")
    assert played.index["counts"]["trees"] == len(trees) > 500
    assert not any(scatter["table"] for scatter in scatters)
    untils = [[] for _ in trees]
    for piece in (each for each in played.pieces("plants") if each["rank"]):
        found, furthest = nearest(played.origins(piece), trees)
        assert furthest < 1e-3
        for tree in found:
            untils[tree].append(piece["until"])
    assert all(len(own) == 2 and own[0] == own[1] for own in untils)
    ranges, counts = np.unique(np.array(untils)[:, 0], return_counts=True)
    assert ranges / ranges[0] == pytest.approx([1, 2, 4])
    assert counts / len(trees) == pytest.approx([3 / 4, 3 / 16, 1 / 16], abs=0.04)


def test_a_cell_is_resident_wherever_its_plants_show(played):
    for cell, (_, pieces) in zip(played.index["cells"], played.cells, strict=True):
        for piece in (each for each in pieces if each["kind"] == "plants"):
            places = played.origins(piece)[:, :2]
            assert (cell["low"] <= places).all()
            assert (places <= cell["high"]).all()
            assert cell["reach"] >= piece["until"]


def test_a_path_is_in_cells_with_every_triangle(played):
    whole = Played(wide_land().whole)
    (entry,), (part,) = (
        played.with_role("objects", "dirt"),
        whole.parts(*whole.with_role("objects", "dirt")),
    )
    pieces = [p for p in played.pieces("mesh") if played.index["objects"][p["object"]] is entry]
    assert not played.parts(entry)
    assert len(pieces) > 4

    def centres(export, parts):
        return np.vstack([export.vertices(p)[export.triangles(p), :3].mean(axis=1) for p in parts])

    found, furthest = nearest(centres(played, pieces), centres(whole, [part]))
    assert sorted(found) == list(range(part["triangles"]))
    assert furthest < 2e-3


def test_the_plain_tables_have_every_tree(played):
    trees = wide_land().trees
    places = []
    for scatter in (each for each in played.index["scatters"] if each["counted_as"] == "trees"):
        rows = np.fromfile(played.folder / scatter["file"], ROW)
        for tile in scatter["tiles"]:
            shares = rows["place"][tile["first"] :][: tile["count"]] / 65535
            places.append(tile["low"] + shares * np.subtract(tile["high"], tile["low"]))
    found, furthest = nearest(np.vstack(places), trees)
    assert sorted(found) == list(range(len(trees)))
    assert furthest < 0.01


def test_it_holds_the_cells_round_the_eye_and_reads_them_ahead(played, walk):
    for place, files in walk["cells"]:
        assert near(played.index, place, 36) <= set(files) <= near(played.index, place, 76)
    assert not near(played.index, PLACES["West"]) <= set(walk["cells"][len(walk["cells"]) // 4][1])


def test_its_memory_is_the_same_each_time_across(walk):
    first, second = walk["memory"]
    assert second == pytest.approx(first, rel=0.02)


def test_no_shader_is_left_to_compile_on_the_way():
    run = player_runs.programs_after_compiling
    compiled, added = player_runs.run(run, wide_land().folder, list(PLACES))
    assert compiled > 5
    assert added == 0


def test_a_cut_gives_the_same_picture_as_a_walk(walk):
    assert np.array_equal(walk["walked"], walk["cut"])


def test_no_cell_that_comes_or_goes_changes_the_picture(walk):
    """Holding every cell at once shows nothing more."""
    assert np.array_equal(walk["with all cells"], walk["cut"])


def test_near_the_eye_it_is_the_land_as_a_whole_export_has_it(walk):
    whole = player_runs.run(player_runs.from_camera, wide_land().whole, "East", SIZE)
    assert differing(whole[SIZE[1] // 2 :], walk["cut"][SIZE[1] // 2 :]) < 0.01
    assert differing(whole, walk["cut"]) > 0


def test_the_ground_has_its_fine_heights_near_the_eye(walk):
    assert walk["height"] == pytest.approx(wide_land().heights["East"], abs=0.02)


def test_a_missing_and_a_damaged_cell_are_named_and_the_rest_plays_on(walk, tmp_path):
    files = [f"runtime/cells/{name}.bin" for name in fullest_cells(PLACES["East"])]
    copy, shot = spoilt(wide_land().folder, tmp_path / "copy", *files), tmp_path / "shot.png"
    options = ["--camera", "East", "--size", "{}x{}".format(*SIZE), "--screenshot", shot]
    done = subprocess.run(
        [sys.executable, copy / "play.py", *options], capture_output=True, text=True
    )
    assert done.returncode == 0
    lines = done.stderr.splitlines()
    assert len(lines) == 2
    for file, cause in zip(files, ("No such file", "checksum"), strict=True):
        assert any(file in line and cause in line for line in lines)
    assert differing(np.asarray(Image.open(shot)) / 255, walk["cut"]) < 0.5


def test_the_index_has_only_a_line_or_two_for_each_cell(played):
    cells, files = played.index["cells"], played.index["files"]
    assert len(json.dumps([(cell, files[cell["file"]]) for cell in cells])) < 200 * len(cells)
