"""The composed path's handle, and the surfaces and crossings of every path."""

import bpy
import numpy as np

from ...geometry.curves import Spline
from ...geometry.digests import digest
from ...geometry.maths import Array, lifted
from ...geometry.mesh import joined
from ...place.cells import layer_key
from ...place.crossings import NONE, Crossing
from ...place.footprints import COMPOSED
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import CAMERA_ONLY, GUIDE, NO_SHADOW, Build
from ..features.plots import Plot, builds_crossing, builds_feature
from ..flowers.settings import Flowers
from ..look.settings import Look
from ..paint.patches import SEAT
from ..terrain.composition import composition_of
from ..terrain.footprints import FOLDER, composed_path_settings, mark_as_composed
from ..terrain.ground import composed_ground
from .dirt import dirt_sheet
from .paving import boardwalk, flagstones
from .pieces import Palette
from .spans import BRIDGE, STEPS, span_of
from .styles import MODELS, WOODEN, style_of
from .verge import verge_flowers
from .ways import Way, ways_of

PAVINGS = {"flagstones": flagstones, "boardwalk": boardwalk}


@builds_feature("path")
def build_surface(plot: Plot) -> None:
    path, ground, look = plot.footprint, plot.ground, plot.build.recipe[Look]
    if path.id == COMPOSED:  # The land itself draws that one.
        return
    is_land = ground.covered is None
    spans = [span_of(each, ground) for each in plot.crossings if each.style != NONE]
    stairs = [span for span in spans if span.rule == STEPS]
    sheet = dirt_sheet(path, ground, look, plot.greens if is_land else None, stairs)
    plot.add("dirt", "dirt", sheet, "ground" if is_land else "draped_ground", NO_SHADOW)
    surface, ways = path.settings.surface, ways_of(path, ground)
    if surface in PAVINGS and ways:
        palette, pave = Palette(look, plot.random(surface)), PAVINGS[surface]
        parts = [pave(w, [s for s in spans if s.way.rank == w.rank], palette) for w in ways]
        plot.add(surface, surface, joined(parts), "paving" if is_land else "props")
    _sow_verge(plot, ways)


def _sow_verge(plot: Plot, ways: list[Way]) -> None:
    """Sow flowers along a path's verge. The step that grows all other flowers grows these too."""
    recipe, path = plot.build.recipe, plot.footprint
    if not (ways and path.settings.flowers and recipe[Flowers].enabled):
        return
    key = layer_key(recipe.seed, path.key)
    points = joined([verge_flowers(way, recipe[Flowers], key) for way in ways])
    points = points.given(**{SEAT: points.positions[:, 2]})
    if verge := plot.add("verge", "flowers", points, "flowers", CAMERA_ONLY, modifiers=None):
        verge[tags.KIND] = "garden"


@builds_crossing(BRIDGE)
@builds_crossing(STEPS)
def build_crossing(plot: Plot, crossing: Crossing) -> None:
    span = span_of(crossing, plot.ground)
    role, model = MODELS[style := style_of(span, crossing.style)]
    palette = Palette(plot.build.recipe[Look], plot.random(crossing.name))
    if made := plot.add(crossing, role, model(span, palette), "props"):
        made[tags.MADE_OF] = "wood" if style in WOODEN else "stone"


@step("path", Stage.FEATURES)
def build_path(build: Build) -> None:
    composition = composition_of(build)
    if not (composition.path_width and build.recipe[Terrain].enabled):
        return
    spline = composition.path
    knots = composed_ground(build).seat(np.array(spline.points))
    curve = build.ledger.block("curves", "path", lambda: bpy.data.curves.new("Path", "CURVE"))
    build.ledger.write(curve, "spline", digest(knots), lambda: _write(curve, spline, knots))
    if handle := build.object("path", "Path", "path", build.folder(FOLDER), curve, seen_by=GUIDE):
        build.set(handle, show_in_front=True)
        mark_as_composed(handle, composed_path_settings(build))


def _write(curve: bpy.types.Curve, spline: Spline, knots: Array) -> None:
    curve.dimensions, curve.resolution_u = "3D", 32
    curve.splines.clear()
    points = curve.splines.new("BEZIER").bezier_points
    points.add(len(knots) - 1)
    slopes = np.gradient(knots[:, 2], knots[:, 1])
    offsets = spline.handle_offsets().reshape(-1, 2, 2)
    handles = knots[:, None] + lifted(offsets, offsets[..., 1] * slopes[:, None])
    for point, knot, (left, right) in zip(points, knots, handles, strict=True):
        point.co, point.handle_left, point.handle_right = knot, left, right
        point.handle_left_type = point.handle_right_type = "ALIGNED"
