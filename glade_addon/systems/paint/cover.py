"""What lies over the plants and the land: paint, trunks, keep-out zones, and shelter from snow.

These are attributes of their own, so that planting a tree or painting regrows no meadow.
"""

from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from ...blender.meshes import read_attribute, read_values, update_attribute
from ...geometry.holds import ASTRAY, HOLD
from ...geometry.maths import Array, transformed
from ...place.keep_out import kept_out
from ...rebuild import tags
from ...rebuild.edits.layers import is_open
from ...rebuild.placement import LAND, glade_matrix, plant_sources, standing_trees, with_roles
from ..build import Build
from ..grass.shapes import SPREAD, inside_any
from ..terrain.shapes import open_to_sky
from ..windmill.settings import Windmill
from .brush import COLOUR
from .maps import load_map
from .patches import is_on_ground


def map_name(obj: Any) -> str:
    """The map that holds a generated tile's paint."""
    return obj[tags.ROLE] if is_on_ground(obj) else f"level_{obj[tags.ROLE]}"


def write_paint(mesh: Any, paint: Array) -> None:
    update_attribute(mesh, "paint", paint[:, :3])
    update_attribute(mesh, "paint_colour", paint[:, COLOUR])


class Cover:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.trees = standing_trees(build.scene)[1]

    @cached_property
    def openness(self) -> Array:
        return open_to_sky(self.build.plan.ground, self.trees[:, [0, 1, 3]])

    def shelter(self, obj: Any, positions: Array) -> None:
        ground = self.build.plan.ground
        update_attribute(obj.data, "openness", ground.sample(self.openness, positions[:, :2]))

    def lay_on(self, plants: Any, positions: Array) -> None:
        """`positions` are its points, in glade space."""
        flat, on_ground = positions[:, :2], is_on_ground(plants)
        blocked = inside_any(flat, self.trees[:, :3], 0.99 * SPREAD)
        blocked |= kept_out(flat if on_ground else positions, self.build.authored.keep_out)
        if on_ground:
            layout = self.build.plan.layout
            blocked |= layout.pond_clearance(*flat.T) < 0.1
            if layout.windmill and self.build.recipe[Windmill].enabled:
                blocked |= layout.windmill.clearance(flat) < -0.3 * layout.windmill.radius
            if plants[tags.ROLE] == "grass":
                self.shelter(plants, positions)
        if holds := plants.data.attributes.get(HOLD):
            blocked |= read_attribute(holds)[:, ASTRAY] > 0
        update_attribute(plants.data, "blocked", blocked.astype(np.float32))


def build_cover(build: Build) -> None:
    cover, paint_map = Cover(build), cache(partial(load_map, build.root))
    land = [obj for obj in with_roles(build.scene, *LAND) if obj.type == "MESH"]
    for obj in (*land, *plant_sources(build.scene, "grass", "flowers")):
        if is_open(obj.data):
            build.ledger.postponed = True
            continue
        local = read_values(obj.data.vertices, "co", 3)
        positions = transformed(glade_matrix(build.root, obj), local)
        if obj in land:
            cover.shelter(obj, positions)
            continue
        cover.lay_on(obj, positions)
        if tags.PATCH not in obj:
            write_paint(obj.data, paint_map(map_name(obj)).nearest(positions))
