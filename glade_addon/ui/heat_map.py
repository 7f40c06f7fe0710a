"""The active layer's density, and the stroke in hand, as colours on the ground."""

from contextlib import suppress
from typing import Any, NamedTuple

import blf
import bpy
import gpu
import numpy as np
from bpy.props import BoolProperty
from bpy.types import Context, Scene
from gpu_extras.batch import batch_for_shader

from ..authoring.painting.floors import TopFloor
from ..authoring.painting.masking import MaskStroke
from ..blender.typed import present, scene_of
from ..errors import InputError
from ..geometry.maths import Array, interpolated
from ..place.relief import grid_points
from ..rebuild.root import read_recipe
from ..rebuild.steps import BUILT, WHOLE
from ..rebuild.stored_masks import layer_mask, mask_digest
from ..systems.build import Build
from ..systems.layers.density import density_at
from ..systems.layers.settings import Layer
from . import rebuilds
from .active_entries import active_layer
from .events import redraw_views, stop_timers
from .ground_overlay import Overlay
from .operators.brush import GLADE_OT_paint_grass
from .roots import root_if_editable

# Points along each side of the map, and along the longer side of a stroke.
_SIDE, _STROKE_SIDE = 257, 129
# From none to the most, with opacity. It rises in lightness, so it needs no colour vision.
_RAMP = np.array(
    [
        (0.06, 0.06, 0.42, 0.72),
        (0.36, 0.08, 0.55, 0.65),
        (0.78, 0.2, 0.4, 0.65),
        (0.96, 0.45, 0.14, 0.62),
        (1.0, 0.8, 0.3, 0.6),
    ]
)
_MORE, _LESS = (1.0, 0.95, 0.45), (1.0, 0.25, 0.2)
_Manager: Any = bpy.types.WindowManager


class HeatMap(NamedTuple):
    """A layer's copies per m² on a grid of 3D points, and the density that the legend ends at."""

    points: Array
    is_floor: Array
    densities: Array
    most: float


class _Shown(NamedTuple):
    source: object
    overlay: Overlay | None = None
    legend: tuple[str, float] = ("", 0)


_shown = _Shown(None)
_handlers: list[object] = []


def heat_map(scene: Scene, layer: Layer) -> HeatMap:
    root = present(root_if_editable(scene))
    build = Build(scene, root, read_recipe(root))
    floor = TopFloor(build)
    low, high = floor.bounds
    flat = grid_points(*np.linspace(low + 1e-3, high - 1e-3, _SIDE).T)
    (points, is_floor), densities = floor.at(flat), density_at(build, layer, flat)
    most = max(float(densities.max()), layer.density)
    shape = _SIDE, _SIDE
    return HeatMap(points.reshape(*shape, 3), is_floor, densities.reshape(shape), most)


def forget() -> None:
    global _shown
    _shown = _Shown(None)


def _colours(shares: Array) -> Array:
    stops = np.linspace(0, 1, len(_RAMP))
    return interpolated(shares, stops, _RAMP)


def _source(context: Any) -> tuple[Layer, object] | None:
    """The layer whose map is wanted, and what changes when the rest of the glade does."""
    scene = scene_of(context)
    if not (context.window_manager.glade_heat_map and (root := root_if_editable(scene))):
        return None
    with suppress(InputError):
        if layer := active_layer(scene):
            paint = mask_digest(root, layer_mask(layer.id))
            return layer, (scene.session_uid, root.get(BUILT, {}).get(WHOLE), paint)
    return None


def _refresh() -> float | None:
    """Work the map out. Drawing cannot, since a rule may have to evaluate the artist's meshes."""
    global _shown
    if rebuilds.is_busy():
        return rebuilds.REST_SECONDS
    source = _source(bpy.context)
    _shown = _Shown(source)
    if source:
        with suppress(InputError):  # The rebuild reports it.
            points, is_floor, densities, most = heat_map(scene_of(bpy.context), source[0])
            overlay = Overlay(points, _colours(densities / (most or 1)), is_floor)
            _shown = _Shown(source, overlay, (source[0].name, most))
    redraw_views()
    return None


def _is_shown(context: Any) -> bool:
    source = context.space_data.overlay.show_overlays and _source(context)
    if source and source != _shown.source and not bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.register(_refresh)
    return bool(source and _shown.overlay)


def _draw_on_ground() -> None:
    context = bpy.context
    if not (root := root_if_editable(scene_of(context))):
        return
    if _is_shown(context):
        present(_shown.overlay).draw(present(context.region_data), root.matrix_world)
    stroke = getattr(GLADE_OT_paint_grass.painter, "stroke", None)
    if isinstance(stroke, MaskStroke) and stroke.touched:
        _stroke_overlay(stroke).draw(present(context.region_data), root.matrix_world)


def _stroke_overlay(stroke: MaskStroke) -> Overlay:
    """What a stroke has changed so far. The plants follow only when it ends."""
    low, high = stroke.bounds
    counts = np.ceil((high - low) / max((high - low).max() / _STROKE_SIDE, stroke.mask.cell / 2))
    xs, ys = map(np.linspace, low, high, counts.astype(int) + 1)
    changes = stroke.changes(flat := grid_points(xs, ys))[:, None]
    colours = np.c_[np.where(changes < 0, _LESS, _MORE), 0.7 * np.minimum(np.abs(changes), 1)]
    shape, (points, is_floor) = (len(ys), len(xs), -1), stroke.floor.at(flat)
    return Overlay(points.reshape(shape), colours.reshape(shape), is_floor)


def _draw_legend() -> None:
    context: Context = bpy.context
    if not _is_shown(context):
        return
    (name, most), scale = _shown.legend, present(context.preferences).system.ui_scale
    tools = sum(region.width for region in present(context.area).regions if region.type == "TOOLS")
    left, bottom, width = tools + 24 * scale, 40 * scale, 220 * scale
    margin, shader = 10 * scale, gpu.shader.from_builtin("SMOOTH_COLOR")

    def strip(xs: Array, low: float, high: float, colours: Array) -> None:
        corners = [(x, y, 0) for x in xs.tolist() for y in (low, high)]
        content: Any = {"pos": corners, "color": colours.repeat(2, axis=0).tolist()}
        batch_for_shader(shader, "TRI_STRIP", content).draw(shader)

    gpu.state.blend_set("ALPHA")
    sides, backing = np.array([left - margin, left + width + margin]), [(0, 0, 0, 0.7)] * 2
    strip(sides, bottom - 24 * scale, bottom + 38 * scale, np.array(backing))
    bar = np.c_[_RAMP[:, :3], np.ones(len(_RAMP))]
    strip(np.linspace(left, left + width, len(bar)), bottom, bottom + 12 * scale, bar)
    gpu.state.blend_set("NONE")
    blf.size(0, 11 * scale)
    blf.color(0, 1, 1, 1, 1)
    texts = [(f"{most * share:.3g}", share, -15) for share in (0, 0.5, 1)]
    for text, share, rise in (*texts, (f"{name[:20]}: copies per m²", 0, 20)):
        blf.position(
            0, left + share * (width - blf.dimensions(0, text)[0]), bottom + rise * scale, 0
        )
        blf.draw(0, text)


def attach() -> None:
    _Manager.glade_heat_map = BoolProperty(
        name="Heat Map",
        description="Show the active layer's density on the ground, in the viewport alone",
        options={"SKIP_SAVE"},
        update=lambda _manager, _context: redraw_views(),
    )
    add = bpy.types.SpaceView3D.draw_handler_add
    _handlers[:] = (
        add(_draw_on_ground, (), "WINDOW", "POST_VIEW"),
        add(_draw_legend, (), "WINDOW", "POST_PIXEL"),
    )


def detach() -> None:
    forget()
    while _handlers:
        bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")
    stop_timers(_refresh)
    del _Manager.glade_heat_map
