"""A layer whose sites a composer gives. Its copies are few, so each is an object to pick."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
from mathutils import Quaternion, Vector

from ...geometry.maths import UP, Array
from ...place.cells import hashed, layer_key
from ...rebuild import tags
from ...rebuild.disposal import dispose
from ...recipe import Range
from ..build import Build, Place
from ..terrain.footprints import is_clear_of_drawn
from ..terrain.ground import ground_of
from ..terrain.strays import keep_strays
from .asset import Prop
from .mix import Mix
from .models import prop_mesh, seen_by
from .posing import posed, sizes_of
from .sites import GroundSites


class ComposedLayer(NamedTuple):
    """A layer whose 2D `sites` the composer gives.

    Each site has a number, by which a copy is known from one build to the next.
    """

    key: str
    asset: Prop
    size: Range
    # How many were asked for. There may have been room for fewer.
    asked: int
    sites: Array
    numbers: Array


def build_copies(build: Build, layer: ComposedLayer) -> None:
    if not layer.asked or _keeps_merged_mesh(build, layer.key):
        return
    asset, name = layer.asset, layer.key.title()
    ids = hashed(layer_key(build.recipe.seed, layer.key), layer.numbers)
    sites = GroundSites(ground_of(build), layer.sites)
    copies = posed(sites, ids, sizes_of(layer.size, ids), Mix((asset,)))
    up, yaw, size, variant = (copies.attributes[n] for n in ("up", "yaw", "size", "variant"))
    mesh_of, feet = cache(partial(prop_mesh, build, asset)), sites.ground.seat(layer.sites)
    for row in np.flatnonzero(is_clear_of_drawn(build, layer.sites, asset.radius * size)).tolist():
        tilt = Vector(UP.tolist()).rotation_difference(Vector(up[row]))
        turn = (tilt @ Quaternion(UP.tolist(), yaw[row])).to_euler()
        if copy := build.object(
            f"{layer.key}/{layer.numbers[row]}",
            f"{name.removesuffix('s')} {layer.numbers[row]}",
            asset.role,
            build.folder("Dressing"),
            mesh_of(int(variant[row])),
            place=Place(feet[row], turn[:], float(size[row])),
            seen_by=seen_by(asset),
        ):
            copy[tags.LAYER], copy[tags.RANK] = name, row
    keep_strays(build, {layer.key: layer.asked})


def _keeps_merged_mesh(build: Build, key: str) -> bool:
    """Whether the one mesh that held a layer's copies in Glade 0.1.0 stays in their place.

    It gives way unless it is the artist's.
    """
    ledger, address = build.ledger, ("objects", key)
    if address in ledger.blocks:
        dispose(ledger, {ledger.blocks[address]})
    if address in ledger.blocks:
        ledger.keep(*address)
        return True
    return build.was_deleted(key)
