"""What a stream puts in the scene: its water, banks, stones and reeds, its falls and its rapids."""

import numpy as np

from ...geometry.maths import Array
from ...place.cells import layer_key
from ...place.crossings import NONE, Crossing
from ..build import CAMERA_ONLY, NO_SHADOW
from ..cliffs.stone import Stone
from ..features.notices import set_notice
from ..features.plots import Plot, builds_feature
from ..layers.stones import weathered
from ..look.settings import Look
from ..seasons.plants import seasonal
from ..water import models
from ..water.bank_paint import painted_bank
from . import following
from .blockages import blockage_notice
from .dressing import Dresser
from .falls import Fall, crags_of, mist_of, sheet_of, spray_of
from .ribbons import bank_mesh, water_mesh
from .runs import current_of
from .shapes import drops_of

__all__ = ["following"]


@builds_feature("stream")
def build_stream(plot: Plot) -> None:
    """Build a stream, and its crossings too, since their stones and foam mark its water."""
    stream, ground, look = plot.footprint, plot.ground, plot.build.recipe[Look]
    dresser = Dresser(stream, ground, layer_key(plot.build.recipe.seed, stream.key))
    stones, drops = [dresser.stones()], []
    plot.add("stones", "stones", models.stones(look, stones[0], ground), "stone")
    reeds = seasonal(plot.build.recipe, models.reeds(look, dresser.reeds()), "straw", many=True)
    plot.add("reeds", "reeds", reeds, "flowers", NO_SHADOW)
    for crossing in plot.crossings:
        if crossing.style == NONE:
            continue
        index, first, last = drops_of(stream, ground, crossing.rule)[crossing.number - 1]
        run = current_of(stream).runs[index]
        drops.append((crossing.rule, index, first, last))
        if crossing.rule == "waterfall":
            stones.append(
                _build_fall(plot, crossing, Fall(run, first, last, crossing.style), dresser)
            )
        else:
            stones.append(dresser.in_rapids(run, first, last))
            plot.add(crossing, "rapids", models.stones(look, stones[-1], ground), "stone")
    water = water_mesh(stream, ground, np.vstack(stones), drops)
    made = plot.add("water", "water", water, "stream", CAMERA_ONLY)
    set_notice(made, blockage_notice(stream, ground))
    assert plot.greens is not None
    plot.add(
        "banks",
        "banks",
        painted_bank(bank_mesh(stream, ground), ground, plot.greens),
        "bank",
        NO_SHADOW,
    )


def _build_fall(plot: Plot, crossing: Crossing, fall: Fall, dresser: Dresser) -> Array:
    """Build a waterfall, and return the rows of the boulders that stand in its water."""
    look = plot.build.recipe[Look]
    rocks, rng = dresser.round_fall(fall), plot.random(crossing.name)
    plot.add(crossing, "waterfall", sheet_of(fall), "waterfall", NO_SHADOW)
    plot.add(crossing, "spray", spray_of(fall, rng), "spray", CAMERA_ONLY)
    plot.add(crossing, "mist", mist_of(fall, rng), "mist", CAMERA_ONLY)
    crags = crags_of(fall, Stone(look, 0, int(rng.integers(2**30))))
    plot.add(crossing, "crags", weathered(crags, 1, 0.8), "stone")
    plot.add(crossing, "stones", models.stones(look, rocks, plot.ground), "stone")
    return rocks
