"""The boxes by which the player culls what moves."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_player.moving import Movers, copies, skin


@given(st.integers(0, 2**32 - 1))
def test_a_box_holds_every_point_and_a_rigid_one_is_tight(seed):
    rng = np.random.default_rng(seed)
    slots, points = rng.normal(size=(9, 4, 4)), rng.normal(size=(40, 3))
    slots[0, :3, :3] = np.diag([2, -1, 0.5])
    joints = rng.integers(0, 5, (40, 4))
    weights = rng.random((40, 4)) * (rng.random((40, 4)) < (1, 0.5, 0.2, 0))
    weights /= weights.sum(axis=1, keepdims=True)
    meshes = [
        copies(points, 0, 1, 0.5),
        copies(points, 1, 3, 0),
        skin(points, joints, weights, 4, 0),
    ]
    boxes = Movers(meshes).boxes(slots).T
    moved = np.c_[points, np.ones(40)] @ slots[:, :3].swapaxes(1, 2)
    skinned = (moved[4 + joints, np.arange(40)[:, None]] * weights[..., None]).sum(axis=1)
    for box, held in zip(boxes, (moved[0], moved[1:4], skinned), strict=True):
        assert (np.abs(held - box[:3]) <= box[4:7] + 1e-5).all()
    assert np.allclose(2 * boxes[0, 4:7], np.ptp(moved[0], axis=0), atol=1e-5)
    assert boxes[:, 7].tolist() == [0.5, 0, 0]
