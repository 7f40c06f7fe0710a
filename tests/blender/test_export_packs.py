"""How much the packs hold, in which order, and how near their numbers are to Blender's."""

import numpy as np
import pytest
from exports import exported, nearest, tiny
from glades import with_role, world_points
from played import ROW, Played
from references import reference

from glade.glade_addon.export.playback import order
from glade.glade_addon.export.playback.rows import SWARD, Table, tabulated
from glade.glade_addon.export.rotations import rotations


@pytest.fixture(scope="module")
def played():
    return Played(reference().folder)


def test_the_first_files_are_small_and_have_the_land_and_the_cameras(played):
    index = played.index
    first = index["packs"][0]
    (whole,) = (cell for cell in index["cells"] if cell["reach"] is None)
    sizes = [index["files"][each["file"]]["bytes"] for each in (first, whole)]
    assert sum(sizes) < 1.05 * order.FIRST_BYTES
    assert played.cells[index["cells"].index(whole)][1] == played.pieces("land")
    needed = [*index["ground"]["table"]]
    needed += [block for t in index["textures"] for block in t["tables"][t["preview"]]]
    for clip in index["poses"]["clips"]:
        firsts = clip["first"] + np.cumsum([0, *clip["runs"][:-1]])
        needed += np.array(clip["table"])[
            np.isin(firsts, [c["slot"] for c in index["cameras"]])
        ].tolist()
    assert set(needed) <= set(first["blocks"])


def test_coarse_trees_come_before_fine_ones_and_a_leaf_card_is_small(played):
    index = played.index
    place = {block: at for at, pack in enumerate(index["packs"]) for block in pack["blocks"]}
    crowns = [entry for entry in index["scatters"] if entry["name"].endswith("Canopy")]
    fine, coarse = ([played.parts(entry, lod)[0] for entry in crowns] for lod in (0, -1))
    arrivals = [[place[part["vertex_table"][0]] for part in parts] for parts in (coarse, fine)]
    assert max(arrivals[0]) <= min(arrivals[1])
    plain = sum(4 * rows.size for rows in played.blocks.values())
    assert sum(index["files"][pack["file"]]["bytes"] for pack in index["packs"]) < plain / 10


def test_the_plain_tables_hold_the_same_plants_as_the_packs(played):
    for entry in played.index["scatters"]:
        plain, rows = np.fromfile(played.folder / entry["file"], ROW), played.rows(entry)
        assert all(np.array_equal(plain[key], rows[key]) for key in ("scale", "turn", "bytes"))
        for tile in entry["tiles"]:
            run = slice(tile["first"], tile["first"] + tile["count"])
            span = np.subtract(tile["high"], tile["low"])
            missed = tile["low"] + span * plain["place"][run] / 65535 - rows["origin"][run]
            assert (np.abs(missed) < span / 65535).all()


def test_the_land_is_within_half_a_millimetre(tmp_path):
    scene = tiny("terrain", terrain__resolution=65)
    played = exported(scene, tmp_path).played
    points = np.vstack([played.table(piece["table"])[:, :3] for piece in played.pieces("land")])
    points = points[np.abs(points[:, :2]).max(axis=1) <= 25]
    assert len(np.unique(points, axis=0)) == 65**2
    expected = world_points(*with_role(scene, "terrain"))
    assert np.abs(points - expected[nearest(points, expected)[0]]).max() < 5e-4


def test_a_sward_stays_within_its_stated_errors_and_thins_evenly():
    rng, count = np.random.default_rng(0), SWARD + 1
    origins, scales = rng.random((count, 3)) * (16, 16, 1), rng.uniform(0.02, 0.6, (count, 1, 3))
    turns = rotations(rng.normal(size=(count, 4)))
    numbers = np.arange(count, dtype="<u4").view(np.uint8).reshape(-1, 4)
    box = np.array([(-1, -1, 0), (1, 1, 1)], float)
    block, tiles = tabulated(origins, (turns * scales).swapaxes(1, 2), numbers, 2, box, True)
    table = Table(block.numbers("f4"), tiles)
    rows = table.rows()
    same = np.ascontiguousarray(rows["values"][:, :4]).view("<u4").ravel()
    assert np.array_equal(np.sort(same), np.arange(count))
    assert np.abs(table.origins() - origins[same]).max() < 0.004
    assert np.abs(rows["scale"] / scales[same, 0] - 1).max() < 0.02
    cosines = ((rotations(rows["turn"]) * turns[same]).sum(axis=(1, 2)) - 1) / 2
    assert np.degrees(np.arccos(cosines.min())) < 3
    kept = table.origins()[table.ranks() < 0.1]
    squares, *_ = np.histogram2d(kept[:, 0], kept[:, 1], 16, [(0, 16)] * 2)
    assert squares.std() < np.sqrt(squares.mean()), "as even as chance, or more so"
