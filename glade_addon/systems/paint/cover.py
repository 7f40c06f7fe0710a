"""What lies over the plants and the land: paint, trunks, keep-out zones, and shelter from snow.

These are attributes of their own, so that planting a tree or painting regrows no grass.
"""

from functools import cache, cached_property, partial
from itertools import filterfalse

import numpy as np
from bpy.types import Mesh, Object
from mathutils import Matrix

from ...blender.meshes import read_attribute, read_values, update_attribute
from ...blender.typed import mesh_data
from ...geometry.digests import digest
from ...geometry.holds import ASTRAY, HOLD
from ...geometry.maths import Array, transformed
from ...geometry.neighbours import in_any_disc
from ...place.fine_grid import Nodes
from ...place.footprints import Footprint
from ...place.ground import Ground
from ...place.keep_out import kept_out
from ...place.kinds import BARE, WATER, is_clear_of
from ...rebuild import tags
from ...rebuild.edits.mesh_parts import SOURCE, is_open
from ...rebuild.edits.records import load
from ...rebuild.placement import LAND, glade_matrix, plant_sources, with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import BUILT, step
from ..authored import all_trees, keep_out_zones
from ..build import Build
from ..grass.shapes import SPREAD
from ..ground_materials.weights import bare_ground
from ..layers.standing import woody_copies
from ..sward.extent import is_sward
from ..terrain.composition import composition_of
from ..terrain.drawn import reshaping_digest
from ..terrain.footprints import drawn_footprints
from ..terrain.ground import ground_of
from ..terrain.shapes import NODE, clear_of_water, open_to_sky
from ..windmill.settings import Windmill
from .brush import COLOUR
from .maps import load_map
from .patches import is_on_ground

# The roles of the meshes that rise with the snow.
_EARTH = (*LAND, "dirt", "flagstones", "boardwalk")


def map_name(obj: Object) -> str:
    """The map that holds a generated tile's paint."""
    return obj[tags.ROLE] if is_on_ground(obj) else f"level_{obj[tags.ROLE]}"


def write_paint(mesh: Mesh, paint: Array) -> None:
    update_attribute(mesh, "paint", paint[:, :3])
    update_attribute(mesh, "paint_colour", paint[:, COLOUR])


class Cover:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.trees = np.vstack([all_trees(build)[1], woody_copies(build)[:, :5]])

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.build)

    @cached_property
    def drawn(self) -> list[Footprint]:
        return drawn_footprints(self.build)

    @cached_property
    def openness(self) -> Array:
        return open_to_sky(self.ground, self.trees[:, [0, 1, 3]])

    @cached_property
    def bare_map(self) -> Array | None:
        return bare_ground(self.build)

    def trees_near(self, flat: Array) -> Array:
        """The trees that may block or shelter any of these points."""
        axis, centres = self.ground.axis, self.trees[:, :2]
        # Shelter is read between the ground's nodes, so the box reaches out to the next ones.
        ends = np.searchsorted(axis, (flat.min(axis=0), flat.max(axis=0))) + ((-1,), (1,))
        low, high = axis.take(ends, mode="clip")
        gaps = np.maximum(low - centres, centres - high).max(axis=1)
        return self.trees[gaps < self.trees[:, 2:4].max(axis=1) + SPREAD]

    def shelter(self, obj: Object, positions: Array) -> None:
        mesh, ground = mesh_data(obj), self.ground
        if NODE in mesh.attributes and not reshaping_digest(self.build, obj[tags.ROLE]):
            nodes = Nodes(ground.grid, read_attribute(mesh.attributes[NODE]))
            openness, shore = nodes.between(self.openness), ground.node_mask(WATER, nodes)
        else:
            flat = positions[:, :2]
            openness, shore = ground.sample(self.openness, flat), ground.mask_at(WATER, flat)
        update_attribute(mesh, "openness", np.minimum(openness, clear_of_water(ground, shore)))

    def lay_on(self, plants: Object, positions: Array) -> None:
        """Mark where plants are blocked or sheltered.

        `positions` are their points in glade space.
        """
        flat, on_ground = positions[:, :2], is_on_ground(plants)
        blocked = in_any_disc(flat, self.trees[:, :3], 0.99 * SPREAD)
        blocked |= kept_out(flat if on_ground else positions, keep_out_zones(self.build))
        if on_ground:
            composition = composition_of(self.build)
            blocked |= self.ground.distance(WATER, flat, 0.1) < 0.1
            near = np.flatnonzero(sum(self.ground.distance(n, flat, 0.2) < 0.2 for n in BARE))
            blocked[near] |= ~is_clear_of(self.drawn, flat[near], 0.1, BARE)
            if composition.windmill and self.build.recipe[Windmill].enabled:
                blocked |= composition.windmill.clearance(flat) < -0.3 * composition.windmill.radius
            if plants[tags.ROLE] == "grass":
                self.shelter(plants, positions)
        if holds := mesh_data(plants).attributes.get(HOLD):
            blocked |= read_attribute(holds)[:, ASTRAY] > 0
        update_attribute(mesh_data(plants), "blocked", np.maximum(blocked, self.bare(plants, flat)))

    def bare(self, plants: Object, flat: Array) -> Array:
        """The share that the ground's materials take at each point. Painted plants all stay."""
        bare = self.bare_map if is_on_ground(plants) and tags.PATCH not in plants else None
        return np.zeros(len(flat)) if bare is None else self.ground.sample(bare, flat)


def _covered_shapes(build: Build) -> object:
    """A value that changes when a step has written a covered mesh anew, or has moved some paint."""
    meshes = (mesh_data(obj) for obj in _covered(build) if tags.PATCH not in obj)
    written = sorted(load(mesh, tags.MESH_PARTS).get(SOURCE, "") for mesh in meshes)
    return written, build.root.get(BUILT, {}).get("patches")


@fact(compared_by=_covered_shapes)
def _covered(build: Build) -> list[Object]:
    land = [obj for obj in with_roles(build.scene, *_EARTH) if obj.type == "MESH"]
    return [*land, *filterfalse(is_sward, plant_sources(build.scene, "grass", "flowers"))]


@step("cover", Stage.GROWING)
def build_cover(build: Build) -> None:
    cover, paint_map = Cover(build), cache(partial(load_map, build.root))

    def lay(obj: Object, positions: Array) -> None:
        if obj[tags.ROLE] in _EARTH:
            cover.shelter(obj, positions)
            return
        cover.lay_on(obj, positions)
        if tags.PATCH not in obj:
            write_paint(mesh_data(obj), paint_map(map_name(obj)).nearest(positions))

    # A patch that the brush adds later must also give way to these.
    keep_out_zones(build)
    with in_parts(build) as run:
        for obj in _covered(build):
            if is_open(mesh := mesh_data(obj)):
                build.ledger.postponed = True
                continue
            positions = read_values(mesh.vertices, "co", 3)
            if (matrix := glade_matrix(build.root, obj)) != Matrix.Identity(4):
                positions = transformed(matrix, positions)
            if tags.ID not in obj or obj[tags.ROLE] in LAND or not is_on_ground(obj):
                lay(obj, positions)
                continue
            if not len(positions):
                continue
            # Read here, or each tile would depend on every feature.
            ground, _ = cover.ground, cover.drawn
            local = ground.digest_within(positions.min(axis=0)[:2], positions.max(axis=0)[:2])
            source, bare = (
                load(mesh, tags.MESH_PARTS).get(SOURCE),
                cover.bare(obj, positions[:, :2]),
            )
            inputs = digest(source, positions, cover.trees_near(positions[:, :2]), local, bare)
            run(obj[tags.KEY], inputs, partial(lay, obj, positions))
