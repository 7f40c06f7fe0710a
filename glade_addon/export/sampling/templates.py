"""Levels of detail for Glade's blade and flowers, which simplifying would ruin."""

from dataclasses import replace

import bpy
import numpy as np

from ...blender.meshes import read_attribute, write_mesh
from ...geometry.maths import Array, unit
from ...systems.grass import shapes as grass_shapes
from ...systems.grass.settings import Grass
from ..scratch import Scratch
from .models import Model
from .surfaces import Surface, joined, read_surfaces

# A template's vertex takes this share of its plant's colour, and its height scales with the plant.
TINT_SHARE, TINTED, SCALED = "petal", "colour", "blade_height"
# A point of the template, which moves with each plant.
ANCHOR = "anchor"
_OCTAHEDRON = np.vstack([np.eye(3), -np.eye(3)])
_FACES = np.array([(x, y, z) for x in (0, 3) for y in (1, 4) for z in (2, 5)])
# An octahedron must reach a little beyond a round thing to cover as much.
_REACH = 1.25


def template_levels(model: Model, grass: Grass, scratch: Scratch) -> dict[int, list[Surface]]:
    """The levels of detail of one of Glade's templates, or none for one of the artist's own."""
    if len(model.surfaces) != 1:
        return {}
    if {TINT_SHARE, "rise"} <= model.surfaces[0].attributes.keys():
        return _flower_levels(model.surfaces[0])
    own, found = (
        grass_shapes.template(grass).positions,
        read_attribute(model.mesh.attributes["position"]),
    )
    if grass.style != "blades" or found.shape != own.shape or not np.allclose(found, own, 0, 1e-5):
        return {}
    levels = {}
    for level, segments in ((1, min(2, grass.segments)), (2, 1)):
        shape = grass_shapes.template(replace(grass, segments=segments))
        widened = shape.positions * (_area(own) / _area(shape.positions), 1, 1)
        mesh = scratch.add(bpy.data.meshes.new("Glade Blade"))
        write_mesh(mesh, replace(shape, positions=widened))
        levels[level] = read_surfaces(mesh, model.materials)
    return levels


def _area(blade: Array) -> float:
    half_widths, heights = np.abs(blade[::2, 0]), blade[::2, 2]
    return float((half_widths[1:] + half_widths[:-1]) @ np.diff(heights))


def _flower_levels(flower: Surface) -> dict[int, list[Surface]]:
    """A flower's coarser levels: first the leaves go, and then the petals become one lump."""
    is_petal, rise = flower.attributes[TINT_SHARE][:, 0] > 0, flower.attributes["rise"][:, 0]
    is_heart = (rise >= 1) & ~is_petal
    faces = np.flatnonzero(is_petal[flower.triangles].all(axis=1))
    if not (len(faces) and is_heart.any()):
        return {}
    petals = flower.with_triangles(faces)
    heart, foot = _lump(flower, is_heart), np.flatnonzero(rise <= rise.min())
    # Two slivers that cross, from the foot to the heart.
    top = np.flatnonzero(is_heart)[flower.positions[is_heart, 2].argmin()]
    stem = flower.chosen(np.r_[foot[[0, 0, 0, 0]], top], np.array([(0, 2, 4), (1, 3, 4)]))
    girth = np.ptp(flower.positions[foot, :2], axis=0).max()
    stem.positions[:4] = flower.positions[foot].mean(axis=0) + _OCTAHEDRON[[0, 1, 3, 4]] * girth
    for name in stem.attributes.keys() & {TINTED, ANCHOR, "months"}:
        stem.attributes[name][4] = stem.attributes[name][0]
    return {1: [joined([petals, heart, stem])], 2: [joined([_lump(flower, is_petal), stem])]}


def _lump(surface: Surface, is_part: Array) -> Surface:
    """An octahedron in the place of these vertices, with their mean attributes."""
    points = surface.positions[is_part]
    centre = points.mean(axis=0)
    axes = np.linalg.svd(points - centre, full_matrices=False)[2]
    radii = np.quantile(np.abs((points - centre) @ axes.T), 0.9, axis=0) * _REACH
    return replace(
        surface,
        positions=centre + _OCTAHEDRON * radii @ axes,
        normals=unit(_OCTAHEDRON @ axes),
        triangles=_FACES,
        points=np.zeros(len(_OCTAHEDRON), int),
        attributes={
            name: np.tile(rows[is_part].mean(axis=0), (len(_OCTAHEDRON), 1))
            for name, rows in surface.attributes.items()
        },
    )
