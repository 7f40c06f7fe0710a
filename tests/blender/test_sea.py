"""A sea and small life in the scene, as an artist changes them."""

import numpy as np
import pytest
from artist import _no_traceback, _registered  # noqa: F401
from drawing import blank, draw, draw_pond
from glades import change, with_role, world_points

from glade.glade_addon import scene as glade


@pytest.mark.every_blender
def test_a_pond_becomes_a_sea_and_back_and_its_life_follows():
    scene = blank(grass__blades=200, terrain__resolution=41, weather__enabled=False)
    pond = scene.glade.features[draw_pond((0, -20), 16).name]
    haunt = draw("wildlife", [(10, 10), (14, 10), (12, 14)])
    change(scene, dragonflies__enabled=True, fish__enabled=True, birds__enabled=True)

    def living():
        return {obj.name.split(".")[0]: obj for obj in with_role(scene, "small_life")}

    assert living().keys() == {"Birds", "Fish", "Dragonflies", "Butterflies"}
    before = world_points(living()["Butterflies"]).mean(axis=0)
    haunt.location.x -= 20
    pond.sea, pond.sea_level = True, -0.5
    glade.rebuild(scene)
    (sea,) = with_role(scene, "sea")
    assert np.median(world_points(sea)[:, 2]) == pytest.approx(-0.5)
    assert not with_role(scene, "water") + with_role(scene, "reeds") + with_role(scene, "mirror")
    assert "Dragonflies" not in living()
    moved = world_points(living()["Butterflies"]).mean(axis=0) - before
    assert moved == pytest.approx((-20, 0, 0), abs=0.01)
    assert glade.rebuild(scene) == []

    pond.sea = False
    glade.rebuild(scene)
    assert with_role(scene, "water")
    assert not with_role(scene, "sea")
