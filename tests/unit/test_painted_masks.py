"""Painted masks, and what a dab does to them."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_addon.geometry.painted_masks import ADDED, ERASED, PaintedMask, painted_over
from glade.glade_addon.systems.paint.mask_brush import dabbed, displaced

seeds = st.integers(0, 2**32 - 1)
modes = st.sampled_from(["add", "erase", "restore", "thin", "enlarge", "shrink"])


@given(seeds, st.sampled_from([0.15, 0.25, 0.5]))
def test_a_mask_reads_full_inside_a_painted_disc_and_nothing_outside(seed, cell):
    rng, mask = np.random.default_rng(seed), PaintedMask.blank(cell)
    centre, radius = rng.uniform(-900, 900, 2), rng.uniform(1, 4)
    cells = mask.cells_near(centre, radius)
    inside = np.linalg.norm(cells * cell - centre, axis=1) < radius
    painted = mask.written(cells, dabbed(mask.cells.read(cells), inside * 1.0, "add"))
    points = centre + rng.uniform(-8, 8, (400, 2))
    away = np.linalg.norm(points - centre, axis=1) - radius
    assert painted
    assert not mask
    assert np.allclose(painted.at(points)[away < -1.5 * cell], 1)
    assert not painted.at(points)[away > 1.5 * cell].any()


@given(seeds, st.lists(modes, max_size=8))
def test_whatever_came_before_erase_leaves_nothing_and_add_the_full_density(seed, earlier):
    rng, paint = np.random.default_rng(seed), np.zeros((20, 3), np.float32)
    for mode in earlier:
        paint = dabbed(paint, rng.random(20), mode)
    erased, added = (dabbed(paint, np.ones(20), mode) for mode in ("erase", "add"))
    assert (erased[:, [ADDED, ERASED]] == (0, 1)).all()
    assert (added[:, ADDED] == 1).all()
    assert (dabbed(paint, np.zeros(20), "restore") == paint).all()


@given(seeds, st.lists(st.integers(0, 2), min_size=1, max_size=8))
def test_things_that_displace_each_other_never_sum_to_more_than_the_whole(seed, order):
    rng, cells = np.random.default_rng(seed), np.c_[np.arange(20), np.zeros(20)].astype(np.int32)
    paints = [np.zeros((20, 3), np.float32) for _ in range(3)]
    for at in order:
        paint = dabbed(paints.pop(at), np.r_[1, rng.random(19)], "add")
        paints = displaced(paints, paint)
        paints.insert(at, paint)
    masks = {str(n): PaintedMask.blank(0.5).written(cells, each) for n, each in enumerate(paints)}
    shares = painted_over(masks, {"drawn": np.ones(20)}, cells * 0.5)
    assert np.allclose(sum(shares.values()), 1, atol=1e-5)
    assert shares[str(order[-1])][0] > 0.999
