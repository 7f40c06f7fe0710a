"""Bakes one surface of a model into an impostor, in numpy."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ....node_groups.translate.dependence import lookups
from ....node_groups.translate.expressions import Expression, constant, primitive, setting, vector
from ....node_groups.translate.impostors import CORNER, Bounds, Quads, lookup
from ....node_groups.translate.inputs import AXES, FACING, along_axes
from ....node_groups.translate.maths import safe_normalize
from ....node_groups.translate.stages import Shaded, Stages
from ...errors import InputError
from ...geometry.maths import UP, Array
from ...geometry.triangles import Spots
from ...rebuild import tags
from ..sampling.points import Points, evaluated
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface
from .formulas import Formulas
from .views import Atlas, Views, value_levels

_SAMPLES_IN_A_TEXEL, _FEWEST_SAMPLES, _MOST_SAMPLES = 4, 30_000, 300_000
# A crown of fewer has so little form that its values need only half as many texels.
_FEW_TRIANGLES = 500
# Two textures' worth. What does not fit takes its mean.
_MOST_CHANNELS = 8
# Steps that spread any run of points evenly over a square.
_EVEN_STEPS = np.array([0.7548777, 0.5698403])
_QUAD = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_TRIANGLES = np.array([(0, 1, 2), (0, 2, 3), (4, 5, 6), (4, 6, 7)])


@dataclass(frozen=True, eq=False)
class Impostor:
    """Two quads, and the formulas that stand in for their material's own."""

    surface: Surface
    shaded: Shaded


def baked(name: str, surface: Surface, side: int, snapshot: Snapshot) -> Impostor | None:
    """An impostor with views of `side` texels, or None if the material does not suit one."""
    shaded, blend = snapshot.shading.shaded(surface.material)
    formulas = Formulas(shaded, snapshot.shading)
    if blend == "blended" or shaded.mirror.number != 0 or not formulas.suit_impostors():
        return None
    points = Points(surface, np.eye(4), np.ones(4))
    spots, areas = _spread(surface, side)

    def at_spots(formula: Expression, facing: int = 1) -> Array:
        known = {FACING: np.full((1, 1), facing)}
        rows = evaluated(formula, points.between(spots, formula), snapshot, known)
        return np.broadcast_to(rows, (len(spots.triangles), rows.shape[1]))

    is_solid = at_spots(formulas.outline)[:, 0] >= 0.5
    if not areas[is_solid].any():
        return None
    spots = spots[is_solid]
    views = Views(points.between(spots, constant(0)).surface.positions, areas[is_solid])

    parts = [*formulas.directions, *formulas.values]
    sides = {part: np.stack([at_spots(part, -1), at_spots(part, 1)]) for part in parts}
    kept = _channels(parts, formulas, bool(surface.material and surface.material.get(tags.KEY)))
    nothing = np.empty((2, len(spots.triangles), 0))
    rows = np.concatenate([nothing, *(sides[part] for part in kept)], axis=2, dtype=np.float32)
    is_leafy = blend == "cutout" and side > 48 and len(surface.triangles) > _FEW_TRIANGLES
    values, front = views.front(rows, 32 if is_leafy else 16)

    sizes = {"middle": views.middle, "radii": views.radii, "reach": views.reach, "front": front}
    quads = Quads(Bounds(**{key: setting(key, constant(size)) for key, size in sizes.items()}))
    lanes, read = _lanes(name, values, quads.place), {}
    for number, part in enumerate(parts):
        if part in kept:
            read[part] = lanes.pop(0) if part.kind == "float" else vector(*map(lanes.pop, [0] * 3))
        else:
            mean = sides[part][1].mean(axis=0).tolist()
            mean = mean[0] if part.kind == "float" else [*mean, 0, 0][:3]
            read[part] = setting(f"mean_{number}", constant(mean))
        if part in formulas.directions:
            read[part] = safe_normalize(along_axes(read[part], *AXES))
    mask = Atlas(f"{name} Mask", views.mask(side, is_closed=blend == "opaque"))
    stand_in = quads.shaded(formulas.shaded, read, mask, formulas.left)
    try:
        Stages(stand_in)
    except InputError:
        return None
    return Impostor(_quads(surface), stand_in)


def _spread(surface: Surface, side: int) -> tuple[Spots, Array]:
    """Spots spread evenly over a surface, and for each its normal times the area that it has."""
    corners = surface.positions[surface.triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
    areas = np.linalg.norm(normals, axis=1).clip(1e-12)
    ends, texel = areas.cumsum(dtype=float), np.ptp(surface.positions, axis=0).max() / side
    wanted = _SAMPLES_IN_A_TEXEL * ends[-1] / (texel**2 + 1e-12)
    count = int(np.clip(wanted, _FEWEST_SAMPLES, _MOST_SAMPLES))
    numbers, each = np.arange(count) + 0.5, ends[-1] / count
    triangles = np.searchsorted(ends, numbers * each)
    square = numbers[:, None] * _EVEN_STEPS % 1
    folded = np.where(square.sum(axis=1, keepdims=True) > 1, 1 - square, square)
    shares = np.column_stack([folded, 1 - folded.sum(axis=1)]).astype(np.float32)
    return Spots(triangles, shares), (normals * (each / areas[:, None]))[triangles]


def _channels(parts: list[Expression], formulas: Formulas, is_glades: bool) -> list[Expression]:
    """The parts that get channels. Glade's own textures are too fine to show from afar."""
    kept, room = [], _MOST_CHANNELS
    for part in parts:
        width = 1 if part.kind == "float" else 3
        is_grain = is_glades and part in formulas.values and lookups(part)
        if width <= room and not is_grain and getattr(part.detail, "part", "") != "uv":
            kept.append(part)
            room -= width
    return kept


def _lanes(name: str, values: Array, place: Expression) -> list[Expression]:
    """For each channel of `values`, the formula that reads it from an atlas."""
    lanes = []
    for first in range(0, values.shape[2], 4):
        four = values[..., first : first + 4]
        lows, spans = four.min(axis=(0, 1)), np.ptp(four, axis=(0, 1))
        atlas = Atlas(f"{name} Values", value_levels((four - lows) / spans.clip(1e-4)))
        texel = lookup(atlas, place)
        for channel, low, span in zip("xyza", lows.tolist(), spans.tolist(), strict=False):
            start, scale, _ = setting(f"range_{len(lanes)}", constant((low, span, 0))).parts
            lanes.append(primitive(channel, texel) * scale + start)
    return lanes


def _quads(surface: Surface) -> Surface:
    """The shader places the corners, so their positions serve as the model's box."""
    ends = zip(surface.positions.min(axis=0), surface.positions.max(axis=0), strict=True)
    corners = np.column_stack([np.tile(_QUAD, (2, 1)), np.arange(8) // 4]).astype(np.float32)
    box, up = np.array([*product(*ends)], np.float32), np.tile(UP, (8, 1))
    return Surface(surface.material, box, up, _TRIANGLES, np.arange(8), {CORNER.name: corners})
