"""How a small plant goes through the year, as the attributes that its material reads."""

from typing import Literal

import numpy as np

from ...geometry.loose_parts import part_numbers
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...recipe import Range, Recipe
from .settings import Season

# What becomes of its leaves in winter. They stay green, or die back into the ground, or stand as
# straw or as rust. A crop is green in spring, ripens to its model's colours, and is cut.
Winter = Literal["evergreen", "dies", "straw", "rust", "crop"]
# The material tells habits apart by these numbers. A flower's is 0.
_HABITS = {"crop": -2, "dies": -1, "evergreen": 0, "straw": 1, "rust": 2}
# The months in which leaves are out.
_IN_LEAF = {"crop": (3.7, 10.0), "dies": (3.9, 11.6), "straw": (4.2, 10.6), "rust": (4.6, 10.2)}
# The share of its height that a plant keeps while it stands dead.
_STANDING = {"straw": 0.9, "rust": 0.6}
# Months by which a flower's leaves come before it, and outlast it.
_LEAD, _LINGER = 0.9, 1.5
# What a pond's plants do in winter, and when they flower.
WATER_PLANTS: dict[str, tuple[Winter, Range | None]] = {
    "reeds": ("straw", None),
    "lilies": ("dies", (5.8, 9.6)),
}
# The months in which each kind of the meadow's flowers is out.
MEADOW_FLOWERS: dict[str, Range] = {"polar": (3.7, 8.4), "garden": (5.6, 10.7)}


def seasonal(
    recipe: Recipe, plant: Mesh, winter: Winter, months: Range | None = None, many: bool = False
) -> Mesh:
    """A plant with the attributes `months` and `anchor`, or as it is while seasons are off.

    It flowers in `months`. Its foot is at the origin, unless the mesh holds `many` plants.
    """
    if not (recipe[Season].enabled and any(map(len, plant.faces))):
        return plant
    points, edges = plant.positions, _edges(plant)
    part = np.zeros(len(points), int)
    part[edges] = part_numbers(edges)[:, None]
    sizes = np.bincount(part)
    centres = np.stack([np.bincount(part, axis) / sizes for axis in points.T], axis=-1)
    is_petal = plant.attributes.get("petal", np.zeros(len(points))) > 0
    is_flower = (np.bincount(part, is_petal) > sizes / 2) & (months is not None)

    if winter in _STANDING:
        anchors = points * (1, 1, 1 if many else _STANDING[winter])
    else:
        anchors = centres[part] if many else np.zeros_like(points)
    stems = points[edges[~is_flower[part[edges[:, 0]]]]]
    if len(stems) and not many:
        centres[is_flower] = _nearest_on(stems, centres[is_flower])
    leaves = _season(leaf_months(winter, months), _HABITS[winter])
    chosen = is_flower[part, None]
    return plant.given(
        anchor=np.where(chosen, centres[part], anchors),
        months=np.where(chosen, _season(months, 0), leaves),
    )


def seasonal_flower(recipe: Recipe, flower: Mesh, kind: str) -> Mesh:
    """One of the meadow's flowers. Its heart takes no tint, but comes and goes with its petals."""
    if not recipe[Season].enabled:
        return flower
    tint_share = flower.attributes["petal"]
    head = flower.given(petal=tint_share + (flower.attributes["rise"] >= 1))
    return seasonal(recipe, head, "dies", MEADOW_FLOWERS[kind]).given(petal=tint_share)


def leaf_months(winter: Winter, months: Range | None) -> Range | None:
    """The months in which a plant is in leaf, which hold those of its flowers. None is all year."""
    if winter == "evergreen":
        return None
    first, last = _IN_LEAF[winter]
    if months is None:
        return first, last
    if winter == "dies":
        return months[0] - _LEAD, months[1] + _LINGER
    return min(first, months[0] - _LEAD), max(last, months[1] + _LEAD)


def _season(months: Range | None, habit: int) -> tuple[float, float, float]:
    first, last = months or (0, 0)
    return (first + last) / 2, (last - first) / 2, habit


def _edges(mesh: Mesh) -> Array:
    sides = (np.stack([faces, np.roll(faces, 1, axis=1)], axis=-1) for faces in mesh.faces)
    return np.concatenate([each.reshape(-1, 2) for each in sides])


def _nearest_on(segments: Array, points: Array) -> Array:
    """For each point, the nearest spot on any segment. `segments` is indexed [segment, end]."""
    starts, spans = segments[:, 0], segments[:, 1] - segments[:, 0]
    along = ((points[:, None] - starts) * spans).sum(axis=-1) / (spans**2).sum(axis=-1).clip(1e-12)
    spots = starts + spans * along.clip(0, 1)[..., None]
    nearest = np.linalg.norm(spots - points[:, None], axis=-1).argmin(axis=1)
    return spots[np.arange(len(points)), nearest]
