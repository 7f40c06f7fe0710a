"""Variations in the real interface, worked with a simulated mouse and keyboard."""

import pytest
from sessions import check_session

pytestmark = pytest.mark.every_blender

SESSION = """
import bpy
import numpy as np
from PIL import Image, ImageGrab

import glade
from glade.glade_addon.recipe import SECTIONS, load_preset
from glade.glade_addon.scene import cameras
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.variations.charts import chart_of
from glade.glade_addon.systems.variations.maps import painted_map
from glade.glade_addon.ui import rebuilds
from glade.glade_addon.ui.operators.variations import boxes_in
from glade.glade_addon.ui.variation_sheet import LATER, VariationSheet

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
glade.register()
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
region = next(region for region in area.regions if region.type == "WINDOW")
sheets, draw = [], VariationSheet.draw
VariationSheet.draw = lambda sheet, *rest: (draw(sheet, *rest), sheets.append(sheet))


def show():
    with bpy.context.temp_override(window=window, area=area, region=region):
        assert bpy.ops.glade.variations("INVOKE_DEFAULT", True) == {"RUNNING_MODAL"}
    yield


def click(first, name):
    left, bottom, right, top = boxes_in(area, first)[name]
    at = {"x": region.x + int(left + right) // 2, "y": region.y + int(bottom + top) // 2}
    window.event_simulate("MOUSEMOVE", "NOTHING", **at)
    for value in ("PRESS", "RELEASE"):
        window.event_simulate("LEFTMOUSE", value, **at)
    yield from settle()


def is_shown(first, seed):
    left, bottom, right, top = boxes_in(area, first)[seed]
    screen = ImageGrab.grab()  # The window is in its bottom left corner.
    box = region.x + left, screen.height - region.y - top, right - left, top - bottom
    x, y, width, height = map(round, box)
    seen = screen.crop((x, y, x + width, y + height)).convert("RGB").resize((16, 16))
    recipe = load_preset("summer_day").changed({"seed": seed})
    painted = (255 * painted_map(chart_of(recipe), recipe[Look])[::-1, :, :3]).astype(np.uint8)
    wanted = Image.fromarray(painted).resize((16, 16))
    return np.abs(np.subtract(seen, wanted, dtype=int)).mean() < 8


def session():
    settings = bpy.context.scene.glade
    settings.preset, objects = "summer_day", len(bpy.data.objects)
    yield from show()
    yield from click(1, LATER)
    yield from until(lambda: sheets and 16 in sheets[-1].maps)
    yield
    assert is_shown(13, 15), "the map is on the screen, in its own colours"
    yield from click(13, 15)
    assert not window.modal_operators
    assert (settings.seed, len(bpy.data.objects)) == (15, objects)

    for name in SECTIONS:
        getattr(settings, name).enabled = name == "timeline"
    bpy.ops.glade.create("EXEC_DEFAULT", True)
    before = cameras(bpy.context.scene)["wide"].location[:]
    yield from show()
    window.event_simulate("ESC", "PRESS", x=200, y=300)
    yield from until(lambda: not window.modal_operators)
    assert settings.seed == 15
    yield from show()
    yield from click(15, 18)
    assert settings.seed == 18 and cameras(bpy.context.scene)["wide"].location[:] != before

    for value in ("PRESS", "RELEASE"):
        window.event_simulate("Z", value, x=200, y=300, ctrl=True)
    yield from settle()
    assert bpy.context.scene.glade.seed == 15
    assert cameras(bpy.context.scene)["wide"].location[:] == before
"""


def test_a_click_on_a_map_takes_its_seed_and_undo_gives_the_last_one_back(run_interface):
    check_session(run_interface, SESSION)
