"""Each fence and wall, and each gate in one."""

import numpy as np

from ...geometry.mesh import Mesh
from ...place.crossings import Crossing
from ..build import NO_SHADOW
from ..features.plots import Plot, builds_crossing, builds_feature
from ..look.settings import Look
from .gates import gate_meshes, gateway_of
from .model import bound_meshes


@builds_feature("fence", "wall")
def build_bound(plot: Plot) -> None:
    bound, key = plot.footprint, int(plot.random("pieces").integers(2**30))
    body, leaves = bound_meshes(bound, plot.ground, plot.crossings, plot.build.recipe[Look], key)
    make = "stones" if bound.kind == "wall" else "hedge" if leaves else "timber"
    plot.add(make, "hedge" if leaves else f"{bound.kind}_{make}", _marked(body, leaves), "props")
    if leaves:
        plot.add("leaves", "hedge_leaves", leaves, "leaves_hedge", NO_SHADOW)


@builds_crossing("gate")
def build_gate(plot: Plot, crossing: Crossing) -> None:
    gateway = gateway_of(crossing, plot.ground, int(plot.random(crossing.name).integers(2**30)))
    body, leaves = gate_meshes(gateway, crossing.style, plot.ground, plot.build.recipe[Look])
    plot.add(crossing, "gate", _marked(body, leaves), "props")
    if leaves:
        plot.add(crossing, "hedge_leaves", leaves, "leaves_hedge", NO_SHADOW)


def _marked(body: Mesh, leaves: Mesh | None) -> Mesh:
    """A body whose green, if it has leaves, turns with them in autumn."""
    return body.given(foliage=np.ones(len(body.positions))) if leaves else body
