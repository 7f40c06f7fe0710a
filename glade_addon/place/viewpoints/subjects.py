"""What is worth a picture in any place, and from which side."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...geometry.distances import lengths_along
from ...geometry.maths import TAU, Array, distance, interpolated, polar, turns
from .scenery import Scenery, Subject

_MOST_SUMMITS = 3
# Metres between the points that stand for a line.
_STRIDE = 2.5


def points_along(lines: Iterable[Array], stride: float = _STRIDE, columns: int = 2) -> Array:
    """Evenly spaced points along polylines, with so many of their columns."""
    found = [np.empty((0, columns))]
    for line in lines:
        lengths = lengths_along(line)
        along = np.linspace(0, lengths[-1], int(lengths[-1] / stride) + 2)
        found.append(interpolated(along, lengths, line[:, :columns]))
    return np.vstack(found)


def posts(feet: Array, radius: float | Array, height: float | Array) -> Array:
    """Rows of `Scenery.bodies`, for things that are as wide at the foot as at the top."""
    sizes = np.broadcast_arrays(feet[:, 0], radius, radius, 0.0, height)[1:]
    return np.column_stack([feet, *sizes])


def with_summits(scenery: Scenery, worth: float) -> Scenery:
    """The scenery with its boldest hills as subjects, or with its middle if it has none at all."""
    nodes = np.stack(np.meshgrid(scenery.axis[2:-2:3], scenery.axis[2:-2:3]), -1).reshape(-1, 2)
    floor = float(np.median(scenery.heights))
    tops, away = scenery.surface(nodes), distance(nodes, 0)
    boldness = (tops - min(floor, float(scenery.surface(np.zeros(2))))) / (away + scenery.half_size)
    found = [*scenery.subjects]
    for _ in range(_MOST_SUMMITS):
        if boldness[row := boldness.argmax()] < 0.02:
            break
        at, radius = nodes[row], 0.2 * (away[row] + scenery.half_size)
        for step in radius * np.geomspace(0.4, 0.03, 8):  # Climb to the very top.
            tried = np.vstack([at, at + polar(turns(8), step)])
            at = tried[scenery.surface(tried).argmax()]
        if all(distance(at, each.at) > max(radius, each.radius) for each in found):
            bold = worth * min(0.5 + 3 * boldness[row], 1.2)
            found.append(Subject("summit", tuple(at.tolist()), float(radius), 0.0, float(bold)))
        boldness[distance(nodes, nodes[row]) < 3 * radius] = 0
    middle = Subject("middle", (0.0, 0.0), 0.2 * scenery.half_size)
    return replace(scenery, subjects=tuple(found) or (middle,))


def with_fronts(scenery: Scenery, buildings: Sequence[tuple[float, ...]]) -> Scenery:
    """The scenery with its subjects' best sides, given where the buildings stand."""
    subjects = (
        replace(each, fronts=_fronts(scenery, each, buildings)) for each in scenery.subjects
    )
    return replace(scenery, subjects=tuple(subjects))


def _fronts(
    scenery: Scenery, subject: Subject, buildings: Sequence[tuple[float, ...]]
) -> tuple[float, ...]:
    def toward(points: Array, least: float, most: float) -> list[float]:
        """The bearings of the points that are so far from the subject, the nearest first."""
        away = distance(points, subject.at)
        x, y = (points - subject.at)[[n for n in np.argsort(away) if least <= away[n] < most]].T
        return np.arctan2(y, x).tolist()

    streams, paths = (
        each[distance(each, subject.at) < 80] for each in (scenery.streams, scenery.paths)
    )
    if any(distance(np.array(at), subject.at) < 3 for at in buildings):
        # A mill shows its wheel, and a house its door. Both look best from a little to one side.
        fronts = toward(streams, 0, 10)[:1] or toward(paths, 0, 80)[:1]
        if subject.name == "windmill":  # From the side, its sails are a line.
            return tuple(toward(paths, 0, 80)[:1])
        return tuple(front + turn for front in fronts for turn in (-TAU / 10, TAU / 10))
    if subject.radius > 15 or not toward(streams, 0, 5):
        return ()
    along = np.array(toward(streams, 10, 20))
    if toward(paths, 0, 4) or not len(along):  # A bridge is seen from up or down its stream.
        return tuple(along.tolist())
    return (float(along[scenery.surface(subject.at + polar(along, 15)).argmin()]),)
