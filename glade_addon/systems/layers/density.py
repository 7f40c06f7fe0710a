"""A layer's density, for a heat map."""

from dataclasses import replace

from ...geometry.maths import Array
from ..build import Build
from ..terrain.ground import ground_of
from .listing import listed_layers
from .placing import density_on
from .planning import Planner
from .settings import Layer
from .standing import standing_copies


def density_at(build: Build, layer: Layer, points: Array) -> Array:
    """The copies per m² at each 2D point of a glade that is built, on all floors together."""
    listed = next(each for each in listed_layers(build) if each.layer.id == layer.id)
    planner = Planner(build, ground_of(build), lambda other: standing_copies(build, other.key))
    return density_on(planner.plan(replace(listed, layer=layer)), points)
