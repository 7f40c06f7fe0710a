"""The player and both kits get the same numbers from the same packs."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from browser import SCRIPTS
from engines import FIXTURES, run_godot
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from pack_vectors import HALVINGS, VECTORS
from played import blocks_of

from glade.glade_addon.export.kits.godot.resource import resource_bytes
from glade.glade_addon.export.packing.blocks import FINEST, Block
from glade.glade_addon.export.packing.packs import pack_bytes, packed
from glade.glade_addon.export.playback.textures import halved
from glade.glade_player import textures
from glade.glade_player.packs import read_pack

IMAGES = [np.array(image, np.uint8)[..., None].repeat(4, axis=2) for image, _ in HALVINGS]
MIPMAPS = [np.repeat(mipmap, 4).tolist() for _, mipmap in HALVINGS]


@pytest.mark.parametrize("name", VECTORS)
def test_in_the_player_and_by_the_formats_page(name):
    pack, rows = VECTORS[name]
    assert read_pack(pack)[0].columns("f4").T.tolist() == rows
    assert blocks_of(pack)[0].tolist() == rows


def test_the_player_and_the_exporter_halve_alike():
    assert [halved(image).ravel().tolist() for image in IMAGES] == MIPMAPS
    planes = (textures.halved(image.transpose(2, 0, 1)) for image in IMAGES)
    assert [each.transpose(1, 2, 0).ravel().tolist() for each in planes] == MIPMAPS


def test_on_the_web(repository):
    images = [{"width": i.shape[1], "height": len(i), "data": i.ravel().tolist()} for i in IMAGES]
    job = {"packs": [list(vector.pack) for vector in VECTORS.values()], "images": images}
    module = repository / "assets/kits/web/src/packs.js"
    command = ["node", SCRIPTS / "read_packs.mjs", module.as_uri()]
    found = json.loads(subprocess.check_output(command, input=json.dumps(job), text=True))
    expected = [np.ravel(vector.rows).tolist() for vector in VECTORS.values()]
    assert found == {"numbers": expected, "mipmaps": MIPMAPS}


def test_in_godot(repository, tmp_path):
    """The export unpacks the blocks for Godot, so the vectors start there as blocks."""
    expected = [np.array(vector.rows, "<f4") for vector in VECTORS.values()]
    buffers = [Block.of(rows, FINEST).numbers("<f4").tobytes() for rows in expected]
    for folder in ("scripts", "data"):
        (tmp_path / folder).mkdir()
    shutil.copy(repository / "assets/kits/godot/addons/glade/scripts/data.gd", tmp_path / "scripts")
    resource = resource_bytes("metadata/_index", {"buffers": buffers})
    (tmp_path / "data/glade.res").write_bytes(resource)
    (tmp_path / "project.godot").touch()
    run_godot(tmp_path, "--quit-after", 5, "--script", FIXTURES / "read_buffers.gd", window=False)
    found = np.fromfile(tmp_path / "numbers.bin", "<f4")
    assert found.tolist() == np.concatenate([rows.ravel() for rows in expected]).tolist()


def test_a_cards_last_corner_and_a_grids_places_cost_next_to_nothing():
    assert len(VECTORS["cards"].pack) < 300 * 18, "of 48 bytes"
    assert len(VECTORS["a grid with a short last line"].pack) < 2043 * 2, "of 16 bytes"


@given(
    arrays(
        "f4",
        array_shapes(min_dims=2, max_dims=2, min_side=1, max_side=24),
        elements=st.floats(-(2.0**60), 2.0**60, width=32),
    ),
    st.sampled_from([FINEST, 2**-10, 0.3, 8]),
    st.integers(1, 4),
    st.none() | st.integers(1, 30),
)
def test_any_numbers_come_back_within_half_a_step(rows, step, fold, grid):
    block = Block.of(rows, step, fold, grid)
    found = read_pack(pack_bytes([packed(7, block)]))[7].columns("f4").T
    assert np.array_equal(found, block.numbers("f4"))
    least = np.abs(rows).max(axis=0) * 2.0**-23 + 2.0**-100
    assert (np.abs(found - rows.astype(float)) <= np.maximum(step, least) / 2).all()


def test_a_block_may_be_empty():
    block = Block.of(np.empty((0, 3)), FINEST, fold=4)
    assert read_pack(pack_bytes([packed(0, block)]))[0].columns("f4").shape == (3, 0)
