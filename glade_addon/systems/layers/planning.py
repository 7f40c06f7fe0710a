"""Gathers each layer's plan from the scene, with only as much of it as lies near the layer."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from ...geometry.maths import Array
from ...geometry.painted_masks import PaintedMask
from ...geometry.triangles import Triangles
from ...place.cells import cells_over, layer_key
from ...place.far_distances import within_reach
from ...place.footprints import REACH, Footprint
from ...place.ground import Ground
from ...place.kinds import FENCE, PATH, WATER, mask_of
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.stored_masks import layer_mask
from ...recipe.biomes import biome_key
from ..areas.shapes import keeps_trees_out
from ..authored import all_trees, keep_out_zones, level_surfaces
from ..biomes.shares import biome_named, share_of
from ..build import Build
from ..cameras.planned_views import open_views
from ..grass.settings import Grass
from ..paint.masks import painted_mask
from ..terrain.composition import composition_of
from . import measures
from .asset import Asset
from .images import shades_of
from .listing import Listed
from .named_features import named_footprints
from .nearest import ToCopies
from .plan import Floors, Obstacles, Plan, box_of
from .rule_keys import rules_in_use
from .rules import AspectRule, DistanceRule, InBiome, Limits, Rule, Share, WeightRule, overlap
from .vertex_groups import vertex_weights

# Metres from the root beyond which no copy stands on a level.
FARTHEST = 2000
_NOWHERE = box_of(np.empty((0, 2)))
# The rules that say where on the map a layer is, and are quick to ask about whole cells.
_MAPPED = ("painted", "area", "water", "path", "feature", "vertex_group")
# The others, which are asked before those or after them, as they are quick or slow.
_QUICK = ("height", "slope", "aspect", "noise", "image")
_SLOW = ("hollow", "shade", "wetness", "near")


class Planner:
    """`copies_of` gives another layer's copies, as `standing_copies` does."""

    def __init__(self, build: Build, ground: Ground, copies_of: Callable[[Listed], Array]) -> None:
        self.build, self.ground, self._copies_of = build, ground, copies_of
        self._copies: dict[str, Array] = {}

    def plan(self, listed: Listed) -> Plan:
        layer, used, floors = listed.layer, rules_in_use(listed.layer), self._floors(listed)
        paint = painted_mask(self.build, layer_mask(layer.id))
        cells = everywhere = self._cells(floors)
        rules: list[Share] = [*self._biome(listed)]
        for rule in rules:
            cells = cells[rule.reaches(cells)]
        for name in (name for name in _MAPPED if name in used):
            rules.append(self._rule(listed, name, box_of(cells), paint))
            cells = cells[rules[-1].reaches(cells)]
        if paint and not layer.painted:
            # What the brush adds stands whatever the rules say.
            added = everywhere[overlap(everywhere, np.array(paint.bounds))]
            cells = np.unique(np.vstack([cells, added]), axis=0)
        box = box_of(cells)
        quick, slow = (
            [self._rule(listed, name, box, paint) for name in names if name in used]
            for names in (_QUICK, _SLOW)
        )
        sight = max(
            layer.hollow_size * ("hollow" in used), measures.CATCHMENT * ("wetness" in used)
        )
        return Plan(
            *(layer, listed.mix, layer_key(self.build.recipe.seed, str(layer.id)), self.ground),
            *(floors, cells, (*quick, *rules, *slow), paint, self._obstacles(listed, box), sight),
        )

    def _biome(self, listed: Listed) -> Iterator[Share]:
        if biome := listed.layer.biome and biome_named(self.build, biome_key(listed.layer.biome)):
            yield InBiome(share_of(self.build, biome.name), biome.rows)

    def _rule(self, listed: Listed, name: str, box: Array, paint: PaintedMask) -> Share:
        build, layer = self.build, listed.layer
        match name:
            case "aspect":
                return AspectRule(Limits.of(layer, name))
            case "water" | "path":
                limits, mask = Limits.of(layer, name), WATER if name == "water" else PATH
                found = [each for each in self.ground.footprints if mask_of(each) == mask]
                near = tuple(within_reach(found, box, limits.reach))
                return DistanceRule(measures.ToFeatures(near, is_solid=name == "path"), limits)
            case "feature" | "area":
                limits = Limits.of(layer, name, "distance")
                found = named_footprints(build, self.ground, listed, name)
                near = tuple(within_reach(found, box, limits.reach))
                if name == "area":
                    return DistanceRule(measures.IntoFeatures(near), limits)
                return DistanceRule(measures.ToFeatures(near, is_solid=True), limits)
            case "near":
                assert listed.near
                limits, feet = (
                    Limits.of(layer, name, "distance"),
                    self._standing(listed.near)[:, :2],
                )
                return DistanceRule(ToCopies(_touching(feet, limits.reach, box)), limits)
            case "painted":
                bounds = np.array(paint.bounds) if paint else _NOWHERE
                return WeightRule(measures.Painted(paint), Limits.of(layer, name, "range"), bounds)
            case "vertex_group":
                weights = vertex_weights(build, layer.vertex_group)
                bounds = _box_round(weights.triangles)
                return WeightRule(weights, Limits.of(layer, name, "range"), bounds)
            case "image":
                picture = shades_of(build, layer.image)
                return WeightRule(picture, Limits.of(layer, name, "range"), -_NOWHERE)
            case "noise":
                pattern = f"pattern {layer.noise_seed}" if layer.noise_seed else f"noise {layer.id}"
                measure = measures.Noise(layer_key(build.recipe.seed, pattern), layer.noise_size)
            case "shade":
                crowns = self._crowns(listed)
                measure = measures.Shade(
                    _touching(crowns, measures.SHADE_REACH * crowns[:, 2], box)
                )
            case "hollow":
                measure = measures.Hollow(layer.hollow_size)
            case _:
                plain = {"slope": measures.Slope, "height": measures.Height}
                measure = plain.get(name, measures.Wetness)()
        return Rule(measure, Limits.of(layer, name))

    def _floors(self, listed: Listed) -> Floors:
        layer, is_shown = listed.layer, self.build.recipe[Terrain].enabled
        if not self._level:
            return Floors(layer.on != "level", not is_shown and bool(self.ground.own))
        # Without its land, a glade that dresses a level has no ground but the artist's own.
        has_ground = layer.on != "level" and (is_shown or bool(self.ground.own))
        steepest = 90 if "slope" in rules_in_use(layer) else self.build.recipe[Grass].level_slope
        return Floors(has_ground, not is_shown, self._level, layer.on != "ground", steepest)

    def _cells(self, floors: Floors) -> Array:
        cells = self._square if floors.has_ground else self._square[:0]
        if not floors.has_level:
            return cells
        return np.unique(np.vstack([cells, self._level_cells]), axis=0)

    def _obstacles(self, listed: Listed, box: Array) -> Obstacles:
        layer, mix = listed.layer, listed.mix
        # The brush can make a copy larger than its layer's size.
        room = 4 * layer.size[1] * max(asset.radius for asset in mix.assets)
        solids = self._discs_of(listed.solid, lambda asset: asset.foot)
        treeless: list[Footprint] = []
        if any(asset.is_woody for asset in mix.assets):
            # A layer that asks to be in an area, or by a fence, may be.
            named = (name for name in ("area", "feature") if getattr(layer, name))
            asked = {
                f.key for n in named for f in named_footprints(self.build, self.ground, listed, n)
            }
            # A biome's share already thins its layers in a clearing.
            found = (
                each
                for each in self.ground.footprints
                if mask_of(each) == FENCE or (keeps_trees_out(each) and not layer.biome)
            )
            treeless = within_reach([f for f in found if f.key not in asked], box, REACH)
        discs = _touching(self._discs, self._discs[:, 2] + room, box)
        zones = keep_out_zones(self.build)
        is_bulky = any(asset.is_woody or asset.foot for asset in mix.assets)
        views = open_views(self.build) if is_bulky and not layer.painted else []
        return Obstacles(discs, _touching(solids, solids[:, 2], box), zones, treeless, views)

    def _crowns(self, listed: Listed) -> Array:
        """Rows of x, y and radius. A copy that was picked from the layer casts no shade on it."""
        objects, rows = all_trees(self.build)
        shades = [
            o[tags.ROLE] == "tree" and o.get(tags.LAYER) != listed.layer.name for o in objects
        ]
        others = self._discs_of(listed.shading, lambda a: a.extent[1] * (a.role == "tree"))
        return np.vstack([_sorted(rows[np.array(shades, bool)][:, [0, 1, 3]]), others])

    def _discs_of(self, layers: Sequence[Listed], radius_of: Callable[[Asset], float]) -> Array:
        found = [np.empty((0, 3))]
        for listed in layers:
            copies = self._standing(listed)
            radii = copies[:, 3] * listed.mix.each(radius_of, copies[:, 4].astype(int))
            found.append(np.c_[copies[:, :2], radii][radii > 0])
        return np.vstack(found)

    def _standing(self, listed: Listed) -> Array:
        if listed.key not in self._copies:
            self._copies[listed.key] = self._copies_of(listed)
        return self._copies[listed.key]

    @cached_property
    def _discs(self) -> Array:
        """Landmarks and trunks. A picked tree is none, or picking it would clear its neighbours."""
        objects, rows = all_trees(self.build)
        trunks = rows[np.array([tags.LAYER not in obj for obj in objects], bool), :3]
        landmarks = [(*disc.centre, disc.radius) for disc in composition_of(self.build).landmarks]
        return np.vstack([_sorted(trunks), *landmarks])

    @cached_property
    def _square(self) -> Array:
        half = self.ground.half_size
        return cells_over((-half, -half), (half, half))

    @cached_property
    def _level(self) -> Triangles | None:
        parts = [surface.triangles for surface in level_surfaces(self.build)]
        return Triangles.joined(parts) if parts else None

    @cached_property
    def _level_cells(self) -> Array:
        boxes = (_box_round(surface.triangles) for surface in level_surfaces(self.build))
        return np.vstack([cells_over(*box.clip(-FARTHEST, FARTHEST)) for box in boxes])


def _box_round(triangles: Triangles) -> Array:
    flat = triangles.corners.reshape(-1, 3)[:, :2]
    return np.array([flat.min(axis=0), flat.max(axis=0)]) if len(flat) else _NOWHERE


def _touching(rows: Array, reach: float | Array, box: Array) -> Array:
    """The rows whose x and y are within their reach of a box."""
    (west, south), (east, north), x, y = *box, rows[:, 0], rows[:, 1]
    return rows[(x + reach > west) & (x - reach < east) & (y + reach > south) & (y - reach < north)]


def _sorted(rows: Array) -> Array:
    return rows[np.lexsort(rows.T)]
