"""The Routes panel: who flies which route, and the selected one's settings, stops and faults."""

from typing import Any

from bpy.types import Object, Scene, UILayout

from ...node_groups.group import title
from ..blender.typed import present
from ..errors import InputError
from ..rebuild import tags
from ..rebuild.route_handles import read_route
from ..recipe import settings_of
from ..recipe.routes import ACTIONS, Route, Stop, creature_name
from ..systems.creatures.routes.flying import CRUISE, FLIER, LAP, OVERLONG
from ..systems.creatures.routes.settings import ROUTE_KINDS
from ..systems.creatures.routes.signs import FLAG
from .fields import draw_entry, draw_field, labelled
from .messages import draw_paragraph
from .operators.features import is_plain_curve
from .panels import SubPanel
from .roots import cached_search, root_of
from .route_views import active_route, chosen_stop, listed_routes
from .tool_panels import is_holding
from .tools import DrawTool


class GLADE_PT_routes(SubPanel):
    bl_label = "Routes"
    bl_description = "Draw where each dragon and fairy flies, and choose where it stops to act"
    bl_options = set()
    page = "life"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings, active = context.scene.glade, context.active_object
        drawn = settings.drawing if is_holding(context, DrawTool) else ""
        row = layout.row(align=True)
        row.scale_y = 1.4
        for creature in ACTIONS:
            options = {"icon": "GREASEPENCIL", "depress": drawn == f"{creature}_route"}
            row.operator("glade.draw_route", text=title(creature), **options).creature = creature
        if drawn in ROUTE_KINDS:
            draw_entry(layout, getattr(settings.next_feature, drawn), ROUTE_KINDS[drawn].settings)
        if active and is_plain_curve(active):
            layout.operator_menu_enum("glade.use_curve", "creature", icon="CURVE_DATA")
        handle = active_route(context.scene)
        _draw_cast(layout.box().column(align=True), context, handle)
        if handle:
            _draw_route(layout, context, handle)


def _with_flier(scene: Scene) -> list[Object]:
    """The motion roots that are on routes, and then the flags."""
    found = (obj for obj in scene.objects if FLIER in obj and tags.UNWANTED not in obj)
    return sorted(found, key=lambda obj: obj.name)


def _draw_cast(layout: Any, context: Any, active: Object | None) -> None:
    """A row for each route, and for each creature that has none."""
    routes, settings = listed_routes(context.scene), context.scene.glade
    troubled = {
        obj[FLIER] for obj in cached_search(context.scene, _with_flier) if tags.NOTICE in obj
    }
    is_empty = True
    for creature in ACTIONS:
        section = getattr(settings, creature)
        own = {obj: route.index for obj, route in routes.items() if route.creature == creature}
        for index in sorted({*own.values(), *range(1, section.count * section.enabled + 1)}):
            name, is_empty = creature_name(creature, index), False
            row = labelled(layout, name).row(align=True)
            for obj in (obj for obj, number in own.items() if number == index):
                options = {
                    "icon": "ERROR" if name in troubled else "CURVE_PATH",
                    "depress": obj == active,
                }
                row.operator(
                    "glade.show_object", text=obj.name, translate=False, **options
                ).name = obj.name
            if index not in own.values():
                button = row.operator("glade.add_route", icon="ADD")
                button.creature, button.index = creature, index
                if creature == "fairy":
                    row.operator("glade.end_at_door", text="", icon="HOME").index = index
    if is_empty:
        draw_paragraph(layout, context, "Press Dragon or Fairy, and drag over the ground.", "INFO")


def _draw_route(layout: Any, context: Any, handle: Object) -> None:
    try:
        route = read_route(present(root_of(context.scene)), handle)
    except InputError as error:
        draw_paragraph(layout, context, str(error), "ERROR")
        layout.operator("glade.remove_route", icon="TRASH")
        return
    draw_entry(layout, context.scene.glade.route, Route)
    if tags.LOOK_AT in handle:
        labelled(layout, "Looks At").prop(handle, f'["{tags.LOOK_AT}"]', text="")
    if idle := _why_idle(context, handle, route):
        draw_paragraph(layout, context, idle, "ERROR")
    else:
        _draw_signs(layout, context, route)
    _draw_stops(layout, context, handle, route)
    if route.creature == "fairy":
        layout.operator("glade.end_at_door", icon="HOME")
    layout.operator("glade.remove_route", icon="TRASH")


def _why_idle(context: Any, handle: Object, route: Route) -> str:
    section = getattr(context.scene.glade, route.creature)
    first = next(
        (o for o, r in listed_routes(context.scene).items() if r.flier == route.flier), handle
    )
    if not route.curve.points:
        return "Nothing flies it until it is a curve with two points."
    if first != handle:
        return f"{route.flier} flies {first.name!r}. Give this route another Number."
    if not section.enabled:
        return f"Nothing flies it while {title(route.creature)} is off."
    if route.index > section.count:
        return f"Nothing flies it until {title(route.creature)} Count is {route.index}."
    return ""


def _draw_signs(layout: Any, context: Any, route: Route) -> None:
    for obj in cached_search(context.scene, _with_flier):
        if obj.get(FLIER) != route.flier:
            continue
        if LAP in obj:
            layout.label(text=f"It takes {obj[LAP]:.1f} s at {obj[CRUISE]:.1f} m/s", icon="TIME")
        if tags.NOTICE in obj:
            row = layout.row()
            row.alert = True
            draw_paragraph(row, context, obj[tags.NOTICE], "ERROR")
            if obj.get(tags.ROLE) == FLAG:
                button = row.operator("glade.show_object", text="", icon="VIEWZOOM")
                button.name, button.frames = obj.name, True
        if obj.get(OVERLONG):
            layout.operator("glade.fit_loop", icon="PREVIEW_RANGE")


def _draw_stops(layout: UILayout, context: Any, handle: Object, route: Route) -> None:
    box: Any = layout.box()
    column, chosen = box.column(align=True), chosen_stop(handle, route)
    for number, stop in sorted(enumerate(route.stops), key=lambda each: each[1].at):
        text = f"Point {stop.at}: {title(stop.action)}, {stop.seconds:g} s"
        column.operator("glade.choose_stop", text=text, depress=number == chosen).number = (
            number + 1
        )
    if route.stops:
        column = box.column()
        for key, declared in settings_of(Stop).items():
            draw_field(column, (context.scene.glade.stop, key), declared)
    row = box.row(align=True)
    row.operator("glade.add_stop", icon="ADD")
    if route.stops:
        row.operator("glade.remove_stop", text="", icon="REMOVE")
