"""A surface as the month of the exported frame leaves it, for files that have no shaders."""

from dataclasses import replace

import numpy as np

from ....node_groups.translate.dependence import is_by_uv
from ....node_groups.translate.expressions import Expression, Substitution, in_order, parameter
from ...geometry.maths import Array
from ...rebuild import tags
from ..sampling.cards import is_cards
from ..sampling.points import Points, evaluated
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface

_SOLID = parameter("solid texel", "texel")
# Square metres, under which a triangle has shrunk away.
_LEAST_AREA = 1e-9


def in_season(points: Points, snapshot: Snapshot) -> Points:
    """The points without fallen leaves, and with what has shrunk drawn in or left out."""
    surface = points.surface
    if not (surface.material and tags.KEY in surface.material and _has_seasons(snapshot)):
        return points
    lobes, reader = snapshot.shading.lobes(surface.material, "CYCLES")
    is_kept = np.ones(len(surface.triangles), bool)
    weight = next((lobe.weight for lobe in lobes if lobe.kind != "clear"), None)
    if weight is not None and _follows_year(weight) and is_cards(surface):
        is_kept = _cards_left(weight, points, snapshot)[surface.triangles[:, 0] // 4]
    end = reader and reader.tree.get_output_node("CYCLES")
    if reader and end and reader.source(end.inputs["Displacement"]):
        offsets = evaluated(reader.value(end.inputs["Displacement"]), points, snapshot)
        moved = surface.positions + offsets @ np.linalg.pinv(points.matrix[:3, :3]).T
        surface = replace(surface, positions=moved.astype(np.float32))
        a, b, c = moved[surface.triangles].swapaxes(0, 1)
        is_kept &= np.linalg.norm(np.cross(b - a, c - a), axis=1) > 2 * _LEAST_AREA
    return replace(points, surface=_kept(surface, is_kept))


def _has_seasons(snapshot: Snapshot) -> bool:
    return "glade_year" in snapshot.shading.uniforms and bool(snapshot.uniform_now("year").any())


def _follows_year(formula: Expression) -> bool:
    return any(
        part.operation == "uniform" and part.detail == "year" for part in in_order([formula])
    )


def _cards_left(weight: Expression, points: Points, snapshot: Snapshot) -> Array:
    """Whether each card would still show at most of its corners, were its image solid."""
    solid = Substitution(lambda part: _SOLID if is_by_uv(part) else None)(weight)
    shown = evaluated(solid, points, snapshot, {_SOLID: np.ones((1, 4))})[:, 0]
    return np.broadcast_to(shown, len(points.surface.positions)).reshape(-1, 4).mean(axis=1) >= 0.5


def _kept(surface: Surface, is_kept: Array) -> Surface:
    if is_kept.all():
        return surface
    if is_kept.any():
        return surface.with_triangles(is_kept)
    # A glTF mesh cannot be empty, so a triangle with no size holds its place.
    last = surface.with_triangles(np.arange(1))
    return replace(last, positions=last.positions[[0] * len(last.positions)])
