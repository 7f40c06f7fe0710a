"""Streams in a scene, as an artist draws, restyles and moves them."""

import numpy as np
import pytest
from artist import _no_traceback, _registered, add_plane, roots  # noqa: F401
from drawing import blank, differences_from_fresh, draw, draw_pond
from glades import attribute, evaluated, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.rebuild.handles import feature_id, write_settings
from glade.glade_addon.systems.features.notices import notices


def water_of(scene, handle):
    [water] = (o for o in with_role(scene, "water") if o["glade_made_by"] == feature_id(handle))
    return water


def level_at(water, x, y):
    hit, point, normal, _ = evaluated(water).ray_cast((x, y, 50), (0, 0, -1))
    assert hit
    assert normal.z > 0
    return point.z


@pytest.mark.every_blender
def test_a_stream_falls_over_a_cliff_and_into_a_pond_until_they_part():
    scene = blank(grass__focus=0.0)
    cliff, pond = draw("cliff", [(-20, 8), (20, 8)]), draw_pond((0, -16), 4)
    stream = draw("stream", [(0, -16), (0, 0), (0, 18)])
    water = water_of(scene, stream)
    assert len(with_role(scene, "waterfall")) == len(with_role(scene, "mist")) == 1
    assert level_at(water, 0.1, 12) > 2.3
    assert level_at(water, 0.1, -11) == pytest.approx(water_of(scene, pond).location.z, abs=0.01)
    assert attribute(water, "flow")[:, 1].max() < 0
    assert not water.data.validate()
    x, y, _ = roots(scene).T
    assert not ((np.abs(x) < 0.8) & (np.abs(y) < 15)).any()
    assert notices(scene) == []
    assert differences_from_fresh(scene) == []

    write_settings(stream, {"styles": f"waterfall {feature_id(stream)}.1: none"})
    glade.rebuild(scene)
    assert with_role(scene, "waterfall") + with_role(scene, "spray") == []
    write_settings(stream, {"styles": ""})
    glade.rebuild(scene)
    assert len(with_role(scene, "waterfall")) == 1
    cliff.location.x += 45
    glade.rebuild(scene)
    assert with_role(scene, "waterfall") == []


def test_on_the_artists_mesh_it_has_banks_and_tells_where_it_cannot_dig(capfd):
    scene, floor = blank(grass__blades=500), add_plane(half=25, cuts=20)
    for vertex in floor.data.vertices:
        vertex.co.z = 3.0 * (abs(vertex.co.x - 10) < 2)
    glade.find_root(scene)["own_ground"] = floor
    stream = draw("stream", [(-20, 0), (20, 0)])
    [(number, notice)] = notices(scene)
    assert number == feature_id(stream)
    assert "would need to dig" in notice
    assert notice in "".join(capfd.readouterr())
    level, [banks] = level_at(water_of(scene, stream), -10, 0.1), with_role(scene, "banks")
    assert 0 < level < level_at(banks, -10, 1.9)

    stream.location.x, stream.scale.x = -12, 0.5
    glade.rebuild(scene)
    assert notices(scene) == []
    assert level_at(water_of(scene, stream), -10, 0.1) < 0.2
