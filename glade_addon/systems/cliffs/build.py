"""Each cliff's rock and its grassy lip."""

from ..build import NO_SHADOW
from ..features.plots import Plot, builds_feature
from ..look.settings import Look
from .model import cliff_meshes
from .turf import grassed


@builds_feature("cliff")
def build_cliff(plot: Plot) -> None:
    assert plot.greens is not None
    key = int(plot.random("rock").integers(2**30))
    rock, turf = cliff_meshes(plot.footprint, plot.ground, plot.build.recipe[Look], key)
    plot.add("rock", "cliff_rock", rock, "stone")
    plot.add("lip", "cliff_lip", grassed(turf, plot.ground, plot.greens), "ground", NO_SHADOW)
