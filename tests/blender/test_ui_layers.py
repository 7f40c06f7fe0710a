"""The list of layers, the heat map and the Pick tool."""

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, add_sphere, new_image, select, textured  # noqa: F401
from glades import with_role
from layered import add_layer, bare_glade, feet
from sessions import check_session

from glade.glade_addon.rebuild.ledger import KINDS
from glade.glade_addon.systems.layers.assets import ASSETS
from glade.glade_addon.systems.layers.rule_keys import STARTS, rules_in_use
from glade.glade_addon.ui.active_entries import active_layer
from glade.glade_addon.ui.heat_map import heat_map
from glade.glade_addon.ui.layer_objects import copy_counts

HILLY = {"terrain__landform": "clearing", "terrain__relief": 14, "terrain__octaves": 2}


@pytest.mark.quick
def test_layers_are_added_by_picture_counted_arranged_and_chosen_by_a_click():
    scene = bare_glade(terrain__size=40)
    settings, ops = scene.glade, bpy.ops.glade
    settings.new_layer.rocks = "pebbles"
    settings.new_layer.plants = "fern"
    assert [each.density for each in settings.layers] == [
        ASSETS[name].density for name in ("pebbles", "fern")
    ]
    ops.duplicate_layer(name="Pebbles")
    ops.move_layer(direction="DOWN")
    ops.mix_in(asset="log")
    assert settings.layers.keys() == ["Pebbles", "Fern", "Pebbles 2"]
    assert settings.active_layer.asset == "pebbles, log"
    assert copy_counts(scene) == {each.id: len(feet(each.name)) for each in settings.layers}

    objects = {obj["glade_layer"]: obj for obj in with_role(scene, "layer")}
    select(objects["Fern"])
    assert settings.active_layer.name == "Fern"
    ops.choose_layer(name="Pebbles")
    assert (settings.active_layer.name, bpy.context.selected_objects) == (
        "Pebbles",
        [objects["Pebbles"]],
    )
    ops.solo_layer()
    assert [name for name in objects if len(feet(name))] == ["Pebbles"]
    ops.solo_layer()
    ops.hide_layer(name="Fern")
    assert sorted(name for name in objects if len(feet(name))) == ["Pebbles", "Pebbles 2"]


def test_a_species_gets_a_picture_in_its_own_colour_and_a_layer_from_it():
    scene = bare_glade()
    ball = add_sphere()
    ball.data.materials.append(textured(new_image([[(1, 0, 0, 1)]])))
    select(ball)
    bpy.ops.glade.make_species(name="Berry: ripe, red", kind="prop", count=0)
    pixels = np.reshape(
        bpy.data.collections["Berry: ripe, red"].preview.image_pixels_float, (-1, 4)
    )
    assert 0.5 < (pixels[:, 0] > 2 * pixels[:, 2]).mean() < 0.75
    scene.glade.new_layer.yours = "Berry: ripe, red"
    assert len(feet(scene.glade.layers[0].name))


def test_each_rule_is_added_from_the_menu_and_taken_off_again():
    scene = bare_glade(**HILLY)
    add_layer("log", density=0.01)
    add_layer("rock", density=0.1)
    with pytest.raises(RuntimeError, match="Inside an Area: this scene has none"):
        bpy.ops.glade.add_rule(rule="area")
    bpy.ops.glade.add_feature(kind="area")
    with_role(scene, "terrain")[0].vertex_groups.new(name="Some")
    bpy.data.images.new("Black", 4, 4)
    plain, count = active_layer(scene), len(feet("Rock"))
    for rule in STARTS:
        bpy.ops.glade.add_rule(rule=rule)
        assert rules_in_use(active_layer(scene)) == [rule]
        if rule == "height":
            assert 0.3 < len(feet("Rock")) / count < 0.8
        assert len(feet("Rock")) < count
        scene.glade.layers["Rock"].update({f"{rule}_invert": True})
        bpy.ops.glade.remove_rule(rule=rule)
        assert active_layer(scene) == plain


def test_the_heat_map_shows_the_density_that_the_copies_have_and_adds_no_data():
    scene = bare_glade(**HILLY)
    add_layer("toadstool", density=2, slope=(12, 90))
    before = [getattr(bpy.data, kind).keys() for kind in KINDS]
    points, _, densities, most = heat_map(scene, active_layer(scene))
    assert [getattr(bpy.data, kind).keys() for kind in KINDS] == before
    flat, edges = points.reshape(-1, 3)[:, :2].T, np.linspace(-30, 30, 4)
    promised = np.histogram2d(*flat, [edges] * 2, weights=densities.ravel())[0]
    counted = np.histogram2d(*feet("Toadstool")[:, :2].T, [edges] * 2)[0]
    assert (most, densities.min()) == (2, 0)
    assert promised * 3600 / densities.size == pytest.approx(counted, rel=0.1, abs=10)


SESSION = """
import bpy
import gpu
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from layered import BARE, feet
from mathutils import Euler

import glade
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.scene import create
from glade.glade_addon.ui import heat_map, rebuilds

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
glade.register()
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
region = next(region for region in area.regions if region.type == "WINDOW")
view, colours = area.spaces.active.region_3d, []


def sample():
    at = region.width // 2 + 20, region.height // 2 + 20
    pixel = gpu.state.active_framebuffer_get().read_color(*at, 1, 1, 4, 0, "FLOAT")
    colours.append(np.array(pixel.to_list()).ravel())


def overlay_colour():
    for _ in range(2):
        colours.clear()
        area.tag_redraw()
        yield from until(lambda: colours and not bpy.app.timers.is_registered(heat_map._refresh))
    return colours[-1]


def tap(key, point=(0, 0, 0), **keys):
    x, y = location_3d_to_region_2d(region, view, point)
    for kind, value in (("MOUSEMOVE", "NOTHING"), (key, "PRESS"), (key, "RELEASE")):
        window.event_simulate(kind, value, x=region.x + int(x), y=region.y + int(y), **keys)
        yield
    yield from settle()


def layers():
    return bpy.context.scene.glade.layers


def session():
    bpy.data.batch_remove([*bpy.data.objects])
    create(bpy.context.scene, load_preset("blank").changed(BARE | {"terrain.size": 40}))
    for asset, density in (("slender", 0.005), ("rock", 0.02)):
        layers().add(asset).density = density
    bpy.ops.glade.rebuild("EXEC_DEFAULT", True)
    bpy.types.SpaceView3D.draw_handler_add(sample, (), "WINDOW", "POST_PIXEL")
    view.view_rotation, view.view_distance = Euler((0.9, 0, 0)).to_quaternion(), 30
    yield from settle()

    bpy.context.window_manager.glade_heat_map = True
    full = yield from overlay_colour()
    rebuilds.REST_SECONDS, layers()["Rock"].slope = 1e4, (50, 90)
    none = yield from overlay_colour()
    assert full[0] > full[2] and none[2] > none[0] and len(feet("Rock")), "before any rebuild"
    rebuilds.REST_SECONDS, layers()["Rock"].slope = 0.3, (0, 90)
    bpy.context.window_manager.glade_heat_map = False
    assert (yield from overlay_colour())[3] < 0.4

    with bpy.context.temp_override(window=window, area=area):
        bpy.ops.glade.hold_tool(picks=True)
    for name, role, rise in (("Rock", "prop", 0.15), ("Slender", "tree", 5)):
        before = feet(name)
        foot = view.view_location = before[len(before) // 2]
        view.view_distance = 4 + 3 * rise
        view.update()
        yield from settle()
        yield from tap("LEFTMOUSE", foot + (0, 0, rise))
        assert with_role(role) == [bpy.context.view_layer.objects.active]
        assert np.allclose(with_role(role)[0].location, foot, atol=0.01)
        assert len(feet(name)) == len(before) - 1
        yield from tap("Z", foot, ctrl=True)
        assert not with_role(role) and feet(name).tolist() == before.tolist()

    before = len(feet("Rock"))
    with bpy.context.temp_override(window=window, area=area):
        bpy.ops.glade.paint_layer("EXEC_DEFAULT", True, name="Rock")
    bpy.context.scene.glade.brush.radius, bpy.context.scene.glade.brush.strength = 10, 1
    yield from tap("LEFTMOUSE", foot)
    painted = len(feet("Rock"))
    assert painted > before
    for redo, wanted in ((False, before), (True, painted)):
        yield from tap("Z", foot, ctrl=True, shift=redo)
        assert len(feet("Rock")) == wanted

    bpy.context.scene.glade.terrain.size = 90
    for density, is_refused in ((100, True), (0.005, False)):
        layers()["Slender"].density = density
        yield from settle()
        assert ("'Slender' would have" in rebuilds.refusal(bpy.context.scene)) == is_refused
"""


@pytest.mark.every_blender
def test_the_heat_map_is_live_and_picks_and_strokes_undo(run_interface):
    check_session(run_interface, SESSION)
