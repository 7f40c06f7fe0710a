"""Variations: choose a seed by its map."""
# pyright: reportInvalidTypeForm=false

from contextlib import ExitStack
from typing import Any

import bpy
from bpy.props import IntProperty
from bpy.types import Area, Context, Event, Operator, Region

from ...blender.typed import scene_of
from ...errors import InputError
from ...place.relief import Relief
from ...place.settings import Terrain
from ...recipe import SETTINGS, Recipe
from ...systems.look.settings import Look
from ...systems.terrain.ground import own_relief
from ...systems.terrain.heightmaps import read_heightmap
from ...systems.variations.charts import chart_of
from ...systems.variations.maps import painted_map
from .. import values
from ..roots import root_of
from ..variation_sheet import CLOSE, EARLIER, LATER, SEEDS, Box, VariationSheet, laid_out
from .base import Status, end_with_rebuild, open_glade, prepare_change, reporting

_TICK_SECONDS = 0.02
_KEYS = {
    "ESC": CLOSE,
    "RIGHTMOUSE": CLOSE,
    "LEFT_ARROW": EARLIER,
    "WHEELUPMOUSE": EARLIER,
    "RIGHT_ARROW": LATER,
    "WHEELDOWNMOUSE": LATER,
}
_LEAST, _MOST = map(int, SETTINGS["seed"].limits)


class GLADE_OT_variations(Operator):
    bl_idname = "glade.variations"
    bl_label = "Variations"
    bl_description = "See the maps of twelve seeds, and click one to take it"
    bl_options = {"UNDO"}

    seed: IntProperty(name="Seed", description="The seed to take", default=1, options={"HIDDEN"})

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        prepare_change(context)
        values.write(scene, "seed", self.seed)
        return end_with_rebuild(self, context) if root_of(scene) else {"FINISHED"}

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        area, manager = context.area, context.window_manager
        if not area or area.type != "VIEW_3D":
            raise InputError("Variations needs a 3D view to show its maps in.")
        self._recipe, self._own = place_to_vary(context)
        self._area, self._pressed = area, None
        self._sheet = VariationSheet(_first(self._recipe.seed), self._recipe.seed)
        self._paint_next()  # A fault in the settings is reported before anything is shown.
        space: Any = bpy.types.SpaceView3D
        self._clean_up = stack = ExitStack()
        drawing = space.draw_handler_add(self._draw, (), "WINDOW", "POST_PIXEL")
        stack.callback(space.draw_handler_remove, drawing, "WINDOW")
        timer = manager.event_timer_add(_TICK_SECONDS, window=context.window)
        stack.callback(manager.event_timer_remove, timer)
        manager.modal_handler_add(self)
        area.tag_redraw()
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Status:
        if self._area not in context.window.screen.areas[:] or self._area.type != "VIEW_3D":
            self.cancel(context)
            return {"CANCELLED"}
        sheet, chosen = self._sheet, None
        shown = sheet.first, sheet.hovered, len(sheet.maps)
        sheet.hovered = self._under(event)
        if event.type == "TIMER":
            try:
                self._paint_next()
            except BaseException:
                self.cancel(context)
                raise
        elif event.type == "LEFTMOUSE" and event.value == "PRESS":
            self._pressed = CLOSE if sheet.hovered is None else sheet.hovered
        elif event.type == "LEFTMOUSE" and event.value == "RELEASE":
            # On release, so that the tool beneath gets no half of the click.
            chosen, self._pressed = self._pressed, None
        elif event.value == "PRESS":
            chosen = _KEYS.get(event.type)
        if chosen in (EARLIER, LATER):
            sheet.turn_to(_first(sheet.first + (SEEDS if chosen == LATER else -SEEDS)))
        elif chosen is not None:
            self._area.tag_redraw()
            self.cancel(context)
            if chosen == CLOSE:
                return {"CANCELLED"}
            self.seed = chosen
            return self.execute(context)
        if shown != (sheet.first, sheet.hovered, len(sheet.maps)):
            self._area.tag_redraw()
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        self._clean_up.close()

    def _paint_next(self) -> None:
        """Paint one map at a time, so that each shows as soon as it is ready."""
        for seed in [each for each in self._sheet.seeds if each not in self._sheet.maps][:1]:
            chart = chart_of(self._recipe.changed({"seed": seed}), self._own)
            self._sheet.maps[seed] = painted_map(chart, self._recipe[Look])

    def _under(self, event: Event) -> int | str | None:
        region = _main_region(self._area)
        x, y = event.mouse_x - region.x, event.mouse_y - region.y
        boxes = boxes_in(self._area, self._sheet.first).items()
        return next((name for name, b in boxes if b[0] <= x <= b[2] and b[1] <= y <= b[3]), None)

    def _draw(self) -> None:
        if bpy.context.area == self._area:
            region, boxes = _main_region(self._area), boxes_in(self._area, self._sheet.first)
            self._sheet.draw((0, 0, region.width, region.height), boxes, _scale())


def boxes_in(area: Area, first: int) -> dict[int | str, Box]:
    """The sheet's boxes, in the part of a 3D view that no bar or panel lies over."""
    main = _main_region(area)
    left, bottom, right, top = 0, 0, main.width, main.height
    for bar in (each for each in area.regions if each != main and each.width > 1 < each.height):
        x, y = bar.x - main.x, bar.y - main.y
        left = max(left, x + bar.width) if bar.alignment == "LEFT" else left
        right = min(right, x) if bar.alignment == "RIGHT" else right
        bottom = max(bottom, y + bar.height) if bar.alignment == "BOTTOM" else bottom
        top = min(top, y) if bar.alignment == "TOP" else top
    return laid_out((left, bottom, right, top), first, _scale())


def place_to_vary(context: Context) -> tuple[Recipe, Relief]:
    """The settings and the artist's own land, of the glade or of the one that Create would make."""
    if root_of(scene := scene_of(context)):
        build = open_glade(context)
        return build.recipe, own_relief(build)
    recipe = values.chosen_recipe(scene)
    pictured, erosion = read_heightmap(recipe[Terrain]), recipe[Terrain].erosion
    return recipe, Relief(pictured.eroded(erosion) if pictured and erosion else pictured)


def _first(seed: int) -> int:
    return min(max(seed, _LEAST), _MOST - SEEDS + 1)


def _main_region(area: Area) -> Region:
    return next(region for region in area.regions if region.type == "WINDOW")


def _scale() -> float:
    return bpy.context.preferences.system.ui_scale
