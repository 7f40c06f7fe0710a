"""What differs with the version of NumPy and the width of its default integer."""

import os
import re
from functools import reduce
from itertools import product

import numpy as np
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from glade.glade_addon.geometry.sparse_maps import CellMap, cell_codes, cells_in_square

pytestmark = pytest.mark.every_blender

FLOORS = np.array([(x, y, z) for z, y, x in product((0, 1, 20), (-1, 4), (2, 3))], np.int32)


@pytest.mark.skipif("GLADE_TEST_OLD_NUMPY" not in os.environ, reason="for the run on old NumPy")
def test_this_run_has_32_bit_integers():
    assert cells_in_square(np.zeros(2), 1).dtype == np.int32


def test_this_numpy_has_all_that_the_source_names(repository):
    """This reaches the code that runs only in Blender, which may have NumPy 1.24."""
    folders = ("glade_addon", "glade_player", "node_groups")
    for path in (path for folder in folders for path in (repository / folder).rglob("*.py")):
        for name in set(re.findall(r"\bnp((?:\.\w+)+)", path.read_text(encoding="utf-8"))):
            found = reduce(lambda part, key: getattr(part, key, ...), name.split(".")[1:], np)
            assert found is not ..., (path, name)


@seed(1)
@given(st.sets(st.tuples(*[st.integers(-1_000_000, 1_000_000)] * 3), min_size=1))
def test_cells_have_codes_of_their_own_in_the_order_of_height(cells):
    cells = np.array(sorted(cells | {(x, y, z + 1) for x, y, z in cells}, key=lambda c: c[::-1]))
    assert (np.diff(cell_codes(cells.astype(np.int32))) > 0).all()


def test_paint_stays_on_its_floor():
    painted = CellMap.blank(3, 1).written(FLOORS[:4], np.ones((4, 1), np.float32))
    assert painted.read(FLOORS).ravel().tolist() == [1] * 4 + [0] * 8


def test_a_map_loads_whole_in_any_order():
    values = np.arange(12, dtype=np.float32)[:, None]
    for order in (np.arange(12), np.random.default_rng(0).permutation(12)):
        assert np.array_equal(CellMap.of(FLOORS[order], values[order]).read(FLOORS), values)


def test_a_map_that_the_first_release_saved_on_windows_shows_the_paint_that_it_showed_there():
    """It was sorted without regard to height, and only the first cell of each column counted."""
    cells = FLOORS[np.lexsort((FLOORS[:, 0], FLOORS[:, 1]))]
    values = np.float32(
        [[1], [0.2], [0.1], [2], [0.2], [0.1], [3], [0.2], [0.1], [4], [0.2], [0.1]]
    )
    assert CellMap.of(cells, values).read(cells).ravel().tolist() == [*np.repeat([1, 2, 3, 4], 3)]
