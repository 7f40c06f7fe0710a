"""An animator directs two dragons and a fairy with the mouse and the Routes panel alone."""

from sessions import check_session

SESSION = """
import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d

import glade
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.ui import rebuilds, routes_panel

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
drawn, draw = [], routes_panel.GLADE_PT_routes.draw
routes_panel.GLADE_PT_routes.draw = lambda panel, context: drawn.append(draw(panel, context))
glade.register()
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
region, sidebar = (next(r for r in area.regions if r.type == kind) for kind in ("WINDOW", "UI"))
view = area.spaces.active.region_3d


def drag(places):
    events = [("MOUSEMOVE", "NOTHING", place) for place in places]
    events[1:1] = [("LEFTMOUSE", "PRESS", places[0])]
    for kind, value, place in (*events, ("LEFTMOUSE", "RELEASE", places[-1])):
        x, y = location_3d_to_region_2d(region, view, (*place, 0))
        window.event_simulate(kind, value, x=round(x) + region.x, y=round(y) + region.y)
    yield from settle()


def press(button, **options):
    with bpy.context.temp_override(window=window, area=area, region=region):
        assert getattr(bpy.ops.glade, button)("EXEC_DEFAULT", True, **options) == {"FINISHED"}
    yield from shown()


def shown():
    yield from settle()
    drawn.clear()
    area.tag_redraw()
    yield from until(lambda: drawn)


def settings():
    return bpy.context.scene.glade


def markers():
    return set(bpy.context.scene.timeline_markers.keys())


def session():
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    for name in SECTIONS:
        getattr(settings(), name).enabled = name in ("terrain", "timeline")
    settings().terrain.resolution = 33
    bpy.ops.glade.create("EXEC_DEFAULT", True, preset="blank")
    bpy.ops.glade.add_feature(kind="home")
    view.view_location, view.view_distance, view.view_rotation = (12, 0, 0), 90, (1, 0, 0, 0)
    area.spaces.active.show_region_ui, bpy.context.window_manager.glade_page = True, "life"
    yield from until(lambda: sidebar.active_panel_category != "UNSUPPORTED")
    sidebar.active_panel_category = "Glade"

    yield from press("draw_route", creature="dragon")
    settings().next_feature.dragon_route.ending = "roar"
    yield from drag([(x, 12 + 5 * np.sin(x / 5)) for x in np.linspace(-12, 14, 20)])
    assert markers() == {"Dragon Roar"} and not settings().route.loop
    settings().next_feature.dragon_route.ending = "none"
    yield from drag([(12 * np.cos(a), 12 * np.sin(a)) for a in np.linspace(0, 2 * np.pi, 30)])
    assert (settings().dragon.count, settings().route.index, settings().route.loop) == (2, 2, True)
    yield from press("add_stop")
    settings().stop.at, settings().stop.action = 2, "sleep"
    yield from shown()
    assert markers() == {"Dragon Roar", "Dragon 2 Sleep", "Dragon 2 Take-off"}

    bpy.context.active_object.location.z -= 15
    yield from shown()
    yield from press("show_object", name=with_role("route_flag")[0].name)
    assert settings().route.index == 2

    yield from press("draw_route", creature="fairy")
    yield from drag([(x, -9) for x in range(-9, 3)])
    yield from press("end_at_door")
    assert {"Fairy Wave", "Fairy Enter"} < markers()
    bpy.ops.ed.undo()
    yield from shown()
    assert with_role("fairy") and "Fairy Wave" not in markers()
"""


def test_routes_are_drawn_and_given_stops_in_the_panel(run_interface):
    check_session(run_interface, SESSION, size=(900, 600))
