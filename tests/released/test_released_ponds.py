"""In 0.1.0 the pond's object was only its water, so what was done to it dug nothing."""

from pathlib import Path

import bpy
import pytest
from drawing import duplicate
from facts import ground
from glades import change, with_key, with_role


def scale(pond):
    pond.scale, pond.rotation_euler.z = (1.5, 0.8, 1), 0.6


def copy(pond):
    duplicate(pond, (9, 0))


def delete(pond):
    bpy.data.objects.remove(pond)


@pytest.mark.parametrize(
    ("name", "edit"), [("worked-4.3", scale), ("worked-4.3", copy), ("land", delete)]
)
def test_an_update_moves_no_ground_round_a_pond_that_was_scaled_copied_or_deleted(name, edit):
    # The add-on is not registered, so the file is still of format 1 when it is edited.
    bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).parent / f"0.1.0/{name}.blend"))
    scene = bpy.context.scene
    edit(with_key(scene.objects, "pond"))
    before = ground(scene)
    change(scene, look__tips="#000000")
    assert ground(scene) == pytest.approx(before, abs=1e-3)
    assert len(with_role(scene, "reeds")) == 1


def test_an_update_gives_no_pad_to_a_landmark_that_was_copied():
    bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).parent / "0.1.0/worked-4.3.blend"))
    scene = bpy.context.scene
    landmarks = [obj for kind in ("home", "circle", "windmill") for obj in with_role(scene, kind)]
    copies = [duplicate(obj, (0, 0)) for obj in landmarks]
    for number, copy in enumerate(copies):
        copy.location.xy = -20, 9 * number
    before = ground(scene)
    for tips in ("#000000", "#ffffff"):
        change(scene, look__tips=tips)
    assert copies
    assert ground(scene) == pytest.approx(before, abs=1e-3)
    assert not any("glade_feature" in copy for copy in copies)
