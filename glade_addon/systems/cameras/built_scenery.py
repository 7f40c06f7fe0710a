"""The place as it stands in the scene, with all that the artist has drawn, planted and modelled."""

from collections.abc import Iterator

import numpy as np

from ...geometry.discs import disc_nodes
from ...geometry.grids import blurred
from ...geometry.maths import Array, distance, lifted
from ...geometry.triangles import Triangles
from ...place.crossings import NONE, crossings_of
from ...place.footprints import Course, Footprint
from ...place.ground import Ground
from ...place.kinds import FENCE, WATER, mask_of
from ...place.relief import grid_points
from ...place.spots import Spot
from ...place.viewpoints.scenery import Scenery, Subject, Surface
from ...place.viewpoints.subjects import points_along, posts, with_fronts, with_summits
from ...rebuild import tags
from ...rebuild.placement import TREES, place_of
from ...rebuild.surfaces import read_surfaces
from ..authored import all_trees
from ..build import Build
from ..layers.asset import CLEAR_TRUNK
from ..layers.standing import woody_rows
from ..terrain.ground import ground_of
from ..weather.roof_map import TALLEST
from ..weather.roofs import own_solids
from .buildings import HEIGHTS
from .planned_views import land_and_water

# About how many nodes the coarse model has along a side of the square.
_NODES = 128
# By kind, what a building is worth.
_WORTHS = {
    "home": 1.0,
    "circle": 0.8,
    "windmill": 1.3,
    "cottage": 1.1,
    "water_mill": 1.4,
    "lighthouse": 1.5,
    "jetty": 0.6,
}
_CROSSINGS = {"bridge": (2.0, 1.1), "waterfall": (0.0, 1.5), "gate": (1.5, 0.3)}
_MOST_SUBJECTS = 24


def built_scenery(build: Build) -> tuple[Scenery, Surface]:
    """A coarse model of the scene, and its exact surface. The artist's models are part of both."""
    ground, models = ground_of(build), _own_models(build)
    solid = Triangles.joined(models) if models else None

    def surface(points: Array) -> Array:
        floor = land_and_water(ground)(points)
        return np.fmax(floor, solid.span(points)[1]) if solid else floor

    stride = max((len(ground.axis) - 2 * ground.margin) // _NODES, 1)
    kept = np.arange(len(ground.axis))
    kept = kept[
        (kept - ground.margin) % np.where(abs(ground.axis) > ground.half_size, 2, stride) == 0
    ]
    axis, nodes = ground.axis[kept], np.ix_(kept, kept)
    heights, is_wet = ground.heights[nodes], ground.mask(WATER)[nodes] < 0
    if ground.waters is not None:
        heights = np.where(is_wet, np.fmax(heights, ground.waters[nodes]), heights)
    for sea in (each for each in ground.of_kind("pond") if each.settings.sea):
        # It goes on past its outline.
        is_open = (np.maximum(abs(axis), abs(axis[:, None])) > ground.half_size) & (
            heights < ground.levels[sea.id]
        )
        heights, is_wet = np.where(is_open, ground.levels[sea.id], heights), is_wet | is_open
    if solid:
        heights = np.fmax(heights, solid.span(grid_points(axis, axis))[1].reshape(heights.shape))

    trees, buildings = woody_bodies(build), [*_buildings(build, ground)]
    subjects = [*buildings, *_of_features(ground), *_of_trees(trees), *_of_models(models)]
    subjects = [s for s in subjects if max(map(abs, s.at)) < ground.half_size + 100]
    bodies = [trees, *_fences(ground)]
    bodies += [posts(ground.seat(np.array([s.at])), s.radius, s.height) for s in buildings]
    tall = trees[trees[:, 6] > 3]
    scenery = Scenery(
        *(axis, ground.half_size, heights, is_wet, _cover(axis, tall)),
        float(np.median(tall[:, 6])) if len(tall) else 10.0,
        tuple(sorted(subjects, key=lambda s: (-s.worth, s.at))[:_MOST_SUBJECTS]),
        *(_middles(ground, "path"), _middles(ground, "stream")),
        np.vstack(bodies),
    )
    return with_summits(with_fronts(scenery, [s.at for s in buildings]), 0.4), surface


def woody_bodies(build: Build) -> Array:
    """Every tree and bush that stands in the scene, as rows of `Scenery.bodies`."""
    objects, rows = all_trees(build)
    shown = [n for n, obj in enumerate(objects) if obj[tags.ROLE] in TREES and not obj.hide_render]
    feet = [place_of(build.root, objects[n]).z for n in shown]
    shares = [CLEAR_TRUNK * (objects[n][tags.ROLE] == "tree") for n in shown]
    found = [np.c_[rows[shown], feet, shares]]
    found += [woody_rows(build, role, lambda asset: asset.clear_trunk) for role in TREES]
    x, y, trunk, crown, height, foot, share = np.vstack(found).T
    return np.c_[x, y, foot, trunk, crown, share * height, height]


def _own_models(build: Build) -> list[Triangles]:
    objects = own_solids(build)
    surfaces = read_surfaces(build.root, objects, build.scene.frame_current) if objects else []
    found = (each.triangles for each in surfaces if len(each.triangles.corners))
    return [each for each in found if np.ptp(each.corners[..., 2]) < TALLEST]


def _cover(axis: Array, trees: Array) -> Array:
    cover = np.zeros(len(axis) ** 2)
    for _, nodes, _ in disc_nodes(axis, axis, trees[:, :2], trees[:, 4]):
        cover[nodes] = 1
    return np.minimum(1.4 * blurred(cover.reshape(len(axis), -1), 2), 1)


def _middles(ground: Ground, kind: str) -> Array:
    shapes = (each.shape for each in ground.of_kind(kind))
    return points_along(line for s in shapes if isinstance(s, Course) for line in s.lines)


def _fences(ground: Ground) -> Iterator[Array]:
    for each in ground.footprints:
        if mask_of(each) == FENCE and isinstance(each.shape, Course):
            feet = ground.seat(points_along(each.shape.lines, 1.0))
            yield posts(feet, max(each.settings.width / 2, 0.5), each.settings.height)


def _buildings(build: Build, ground: Ground) -> Iterator[Subject]:
    for each in ground.footprints:
        if isinstance(each.shape, Spot):
            height, worth = HEIGHTS.get(each.kind, 4.0), _WORTHS.get(each.kind, 1.0)
            at, radius = _disc(each)
            yield Subject(each.kind, at, 0.8 * radius, height * abs(each.shape.size[2]), worth)
    for kind, radius in (("home", 1.75), ("circle", 2.5), ("windmill", 4.0)):
        if obj := build.find(kind):  # A section's own, which is no feature.
            size = abs(obj.scale.z)
            x, y, _ = place_of(build.root, obj)[:]
            yield Subject(kind, (x, y), radius * size, HEIGHTS[kind] * size, _WORTHS[kind])


def _of_features(ground: Ground) -> Iterator[Subject]:
    for each in ground.footprints:
        at, radius = _disc(each)
        if isinstance(each.shape, Course):
            yield from _of_course(each, each.shape, ground)
        elif each.kind == "pond":
            yield Subject("pond", at, radius, 0.0, min(0.7 + radius / 40, 1.4))
        elif each.kind == "area" and each.settings.biome:
            yield Subject("area", at, radius, 0.0, 0.35)


def _of_course(footprint: Footprint, course: Course, ground: Ground) -> Iterator[Subject]:
    for crossing in crossings_of(footprint, ground):
        if crossing.rule in _CROSSINGS and crossing.style != NONE:
            stretch, (height, worth) = crossing.stretch, _CROSSINGS[crossing.rule]
            ends = course.place(stretch.line, np.array([stretch.start, stretch.end]))
            ends = ground.above(lifted(ends[:, :2], 0.0))
            at, radius = ends[:, :2].mean(axis=0), max((stretch.end - stretch.start) / 2, 2)
            if not height:  # A fall stands on its foot.
                at, height = ends[ends[:, 2].argmin(), :2], float(np.ptp(ends[:, 2]))
                worth *= min(0.4 + height / 5, 1)
            yield Subject(crossing.rule, tuple(at.tolist()), radius, height, worth)
    points = points_along(course.lines)
    if len(points := points[np.abs(points).max(axis=1) < ground.half_size]):
        at, radius = tuple(points[len(points) // 2].tolist()), min(len(points) / 3 + 1, 12)
        is_cliff = footprint.kind == "cliff"
        yield Subject(footprint.kind, at, radius, 0.0, 0.6 if is_cliff else 0.25)


def _of_trees(trees: Array) -> Iterator[Subject]:
    """The largest trees, if they stand apart or far outgrow the rest."""
    order = np.lexsort((trees[:, 0], -trees[:, 4] * trees[:, 6]))
    for x, y, _, _, crown, _, height in trees[order[:3]].tolist():
        is_alone = (distance(trees[:, :2], (x, y)) < 2.5 * crown).sum() < 4
        if height > 3 and (is_alone or crown > 1.5 * np.median(trees[:, 4])):
            yield Subject("tree", (x, y), crown, height, 0.7)


def _of_models(models: list[Triangles]) -> Iterator[Subject]:
    for model in models:
        points = model.corners.reshape(-1, 3)
        width, depth, height = np.ptp(points, axis=0).tolist()
        if height > max(1, 0.2 * max(width, depth)):  # A flat one is a floor.
            at = (points.min(axis=0) + points.max(axis=0))[:2] / 2
            # The surface already passes over its top.
            radius = 0.9 * max(width / 2, depth / 2, height)
            yield Subject("model", tuple(at.tolist()), radius, 0.0, min(0.5 + height / 12, 1.2))


def _disc(footprint: Footprint) -> tuple[tuple[float, float], float]:
    low, high = footprint.shape.box
    return tuple(((low + high) / 2).tolist()), float((high - low).mean() / 2)
