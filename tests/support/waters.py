"""Land, streams and ponds in plain arrays, for the tests of water."""

import numpy as np

from glade.glade_addon.geometry.curves import Spline, flattened, round_outline, rounded
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.footprints import Course, Footprint, Outline
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.systems import import_from_each
from glade.glade_addon.systems.cliffs.settings import CliffFeature
from glade.glade_addon.systems.streams.settings import StreamFeature
from glade.glade_addon.systems.water.settings import PondFeature

import_from_each("shapes")


def land(shape, nodes=129, solid=False):
    """An 80 m square, whose heights are a function of x and y."""
    axis = np.linspace(-40, 40, nodes)
    heights = shape(axis[None], axis[:, None]) + np.zeros((nodes, nodes))
    return Ground(axis, 0, heights, 0 * heights, np.ones_like(heights, bool) if solid else None)


def hills(seed, nodes=129, height=4.0, solid=False):
    return land(lambda x, _: height * grid_noise(seed, "test", x[0] / 25, 3), nodes, solid)


def stream(number, *lines, **values):
    settings = StreamFeature(**values)
    course = Course.along([flattened(Spline(rounded(line))) for line in lines], settings.width)
    return Footprint(number, "stream", settings, course)


def pond(number, centre, radius, **values):
    ring = flattened(round_outline(np.random.default_rng(number), centre, radius))[:-1]
    return Footprint(number, "pond", PondFeature(**values), Outline.through([ring]))


def cliff(number, points, **values):
    settings = CliffFeature(**values)
    course = Course.along([flattened(Spline(rounded(points)))], settings.width)
    return Footprint(number, "cliff", settings, course)


def winding(rng):
    """Points from one side of the land to the other, in any direction."""
    turn = rng.uniform(0, 2 * np.pi)
    points = np.c_[np.linspace(-27, 27, 5), rng.uniform(-7, 7, 5)]
    return points @ np.array([(np.cos(turn), np.sin(turn)), (-np.sin(turn), np.cos(turn))])


def laid(ground, number):
    return next(each for each in ground.footprints if each.id == number)
