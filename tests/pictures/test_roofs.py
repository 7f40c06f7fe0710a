"""No rain or snow falls under a crown or a roof."""

import bpy
import numpy as np
import player_runs
import pytest
from artist import add_box, add_plane, reopened
from glades import change, differing, look_from, only, render, with_role
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.blender.tracks import push_down
from glade.glade_addon.export import export_glade
from glade.glade_addon.systems.weather.roofs import FRAME

HEAVY = {"look__bloom": 0.0, "weather__drops": 30_000}


def has_drops(picture):
    """In its left and its right side."""
    return [bool(side.max() > 0.1) for side in (picture[:, :56], picture[:, 72:])]


@pytest.mark.parametrize(
    "falling", [pytest.param("rain", marks=pytest.mark.every_blender), "snowfall"]
)
def test_the_artists_roof_keeps_drops_off_in_eevee_and_in_the_player(tmp_path, falling):
    scene = only("weather", **HEAVY)
    scene.eevee.use_shadows = False
    scene.frame_end, glade.find_root(scene).location = 2, (5, 5, -3)
    add_plane("Roof", 30, location=(70, 0, 12))
    camera = look_from(scene, (100, 0, 5), (100, 9, 5))
    camera.data.clip_end = 14
    assert change(scene, **{f"weather__{falling}": 1.0}) == ["roofs"]
    assert has_drops(render(scene, tmp_path)) == [False, True]

    export_glade(scene, tmp_path / "export", "desktop", targets=["player"])
    played = player_runs.run(player_runs.drops_alone, tmp_path / "export", "Eye", (128, 72))
    assert has_drops(played) == [False, True]

    scene = reopened(tmp_path / "wet.blend")
    assert has_drops(render(scene, tmp_path)) == [False, True]
    scene.objects["Roof"].location.z = -3
    glade.rebuild(scene)
    assert has_drops(render(scene, tmp_path)) == [True, True]
    assert glade.edited_parts(scene) == ([], [])


def test_it_is_dry_under_a_crown_wherever_the_tree_stands(tmp_path):
    few = {"trees__count": 1, "trees__bushes": 0, "trees__leaf_density": 0.1}
    scene = only("weather", "trees", weather__rain=1.0, **few, **HEAVY)
    scene.eevee.use_shadows = False
    (tree,) = with_role(scene, "tree")
    foot = tree.location.copy()
    look_from(scene, foot + Vector((0, -1.5, 0.8)), foot + Vector((0, -9, 0.8))).data.clip_end = 2.5
    for part in tree.instance_collection.objects:
        part.hide_render = True
    assert render(scene, tmp_path, (256, 144)).max() < 0.01
    tree.location.x += 30
    glade.rebuild(scene)
    assert differing(render(scene, tmp_path, (256, 144)), 0) > 0


@pytest.mark.quick
def test_fog_a_sky_dome_and_what_is_hidden_or_moves_are_no_roof():
    scene = only("weather", weather__rain=1.0)
    fog = bpy.data.materials.new("Fog")
    tree = shader_tree(fog)
    tree.links.clear()
    add_box("Fog", scale=(9, 9, 9)).data.materials.append(fog)
    add_box("Dome", scale=(400, 400, 400))
    add_box("Zone", hide_render=True)
    add_box("Walker").keyframe_insert("location")
    add_box("Runner").keyframe_insert("location")
    push_down(bpy.data.objects["Runner"])
    glade.rebuild(scene)
    assert not np.any(bpy.data.images["Glade Roofs"].pixels[:][::4])
    add_box("Shed", location=(20, 0, 0))
    glade.rebuild(scene)
    assert max(bpy.data.images["Glade Roofs"].pixels[:][::4]) > 0
    assert glade.find_root(scene)[FRAME][3] < 3
    assert glade.rebuild(scene) == []


def test_rain_whose_keys_are_in_an_nla_strip_has_roofs():
    scene = only("weather", weather__rain=0.0)
    root = glade.find_root(scene)
    for frame, rain in ((20, 1.0), (1, 0.0)):
        root["weather_rain"] = rain
        root.keyframe_insert('["weather_rain"]', frame=frame)
    push_down(root)
    add_box("Shed", location=(20, 0, 0))
    glade.rebuild(scene)
    assert max(bpy.data.images["Glade Roofs"].pixels[:][::4]) > 0
