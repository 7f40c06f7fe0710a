"""Which ponds have a plane probe in Blender, and which mirror the sky."""

import bpy
import numpy as np
import pytest
from artist import _registered  # noqa: F401
from drawing import blank, draw_pond, duplicate
from glades import change, only, with_key, with_role

from glade.glade_addon import scene as glade


def switch(pond, mirror):
    bpy.context.scene.glade.features[pond.name].mirror = mirror


def pond_at(centre, half=2, mirror="auto"):
    handle = draw_pond(centre, half)
    switch(handle, mirror)
    return handle


def bare(**values):
    return blank(grass__enabled=False, terrain__resolution=65, **values)


def mirrors_scene(scene):
    """For each water from west to east, whether it has a probe. If not, it must mirror the sky."""
    glade.rebuild(scene)
    scene.view_layers[0].update()
    waters = [o for o in with_role(scene, "water") + with_role(scene, "pond") if o.type == "MESH"]
    found = []
    for water in sorted(waters, key=lambda obj: obj.location.x):
        corners = [water.matrix_world @ vertex.co for vertex in water.data.vertices]
        within = (
            np.array([probe.matrix_world.inverted() @ corner for corner in corners])
            for probe in with_role(scene, "mirror")
        )
        found.append(any((np.abs(points) < (1, 1, 0.01)).all() for points in within))
        assert bool(water.get("glade_sky_mirror")) != found[-1]
    return found


@pytest.mark.every_blender
def test_the_largest_pond_has_the_probe_unless_the_switches_say_otherwise():
    scene = bare()
    assert not scene.eevee.use_raytracing
    small, large = pond_at((-15, 0)), pond_at((10, 0), 4)
    assert mirrors_scene(scene) == [False, True]
    assert scene.eevee.use_raytracing
    small.scale = (3, 3, 1)
    assert mirrors_scene(scene) == [True, False]
    switch(large, "on")
    assert mirrors_scene(scene) == [True, True]
    switch(small, "off")
    assert mirrors_scene(scene) == [False, True]


def test_a_copy_of_the_composed_pond_mirrors_the_sky_until_it_is_the_larger():
    scene = only("terrain", "pond", "sky", terrain__size=70.0)
    pond = with_key(scene.objects, "pond")
    copy = duplicate(pond, (-24, 0))
    assert mirrors_scene(scene) == [False, True]
    assert with_key(scene.objects, "mirror").parent == pond
    copy.scale = (1.3, 1.3, 1)
    assert mirrors_scene(scene) == [True, False]
    change(scene, pond__mirror="on")
    assert mirrors_scene(scene) == [True, True]


def test_ponds_past_eevees_limit_of_probes_mirror_the_sky():
    scene = bare()
    for _ in range(15):
        scene.collection.objects.link(
            bpy.data.objects.new("Own", bpy.data.lightprobes.new("Own", "PLANE"))
        )
    pond_at((-15, 0), 2, "on")
    pond_at((10, 0), 4, "on")
    assert mirrors_scene(scene) == [False, True]


def test_a_pond_whose_probe_was_deleted_mirrors_the_sky():
    scene = bare()
    pond_at((0, 0))
    assert mirrors_scene(scene) == [True]
    bpy.data.objects.remove(*with_role(scene, "mirror"))
    assert mirrors_scene(scene) == [False]


def test_with_no_sky_of_glades_water_is_left_to_mirror_the_artists_world():
    scene = bare()
    pond_at((0, 0), mirror="off")
    assert mirrors_scene(scene) == [False]
    change(scene, sky__enabled=False)
    assert "glade_sky_mirror" not in with_role(scene, "water")[0]
