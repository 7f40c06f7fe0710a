"""The scatter tables: grass, flowers, and every still instance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ....node_groups.translate.lighting import MOST_WIDENING
from ...geometry.maths import Array
from ...rebuild import tags
from ..impostors.levels import FEWEST_COPIES, FarLevels, Levels
from ..packing.blocks import Blocks
from ..profiles import Foliage
from ..sampling.inventory import FOLIAGE_ROLES, PLANT_ROLES, Placed
from ..sampling.models import Model
from ..sampling.patches import Patch, kindred
from ..sampling.small_plants import is_small_plant
from ..sampling.snapshot import Snapshot
from ..sampling.stands import stands
from .designs import with_fewer_designs
from .feeds import PatchFeed
from .frame_cost import Entry
from .meshes import Meshes
from .ranges import is_large, ranges_of
from .rows import SWARD, tabulated
from .shaders import Drawing
from .sights import Boxes
from .soft_crowns import without_margins
from .streamed import Streamed
from .uniforms import Uniforms

# Blades hide one another, so less than the whole of the width that leaves has to be made up.
GRASS_WIDENING = 0.6
# How far the wind may carry a tree's crown, as a share of its height.
_SWAY = 0.15
# Metres. Further off, a card's leaves blur out to its edges.
_TRIMMED_WITHIN = 60
# The artist's other instances keep their shape at any distance.
_PROPS = Foliage(50, {0: 0})
# With fewer of its flakes, a crown's shadow would be paler than in Blender.
_STAND_INS = Foliage(50, {0: 0})
# In a large land's woods, a headset's shadow map takes hundreds of trees.
_COARSE_CASTERS = Foliage(50, {2: 0}, mesh_triangles=160)


class Scatters:
    def __init__(
        self,
        snapshot: Snapshot,
        meshes: Meshes,
        uniforms: Uniforms,
        blocks: Blocks,
        may_stream: bool = True,
    ) -> None:
        self._uniforms = uniforms
        self._snapshot, self._meshes, self._blocks = snapshot, meshes, blocks
        self._models: dict[object, int] = {}
        self.listed: list[dict[str, Any]] = []
        self.boxes: list[Boxes] = []
        # By their place in `listed`, those whose rows go into the export's cells.
        self.streamed: dict[int, Streamed] = {}
        self._far_levels = FarLevels(snapshot)
        self._is_large = may_stream and is_large(snapshot)

    def counts(self) -> dict[str, int]:
        found = Counter[str]()
        for scatter in self.listed:
            found[scatter["counted_as"]] += scatter["count"]
        return {key: found[key] for key in ("blades", "flowers", *PLANT_ROLES.values())}

    def add_patches(self, patches: Iterable[Patch]) -> None:
        profile = self._snapshot.profile
        for patch in kindred(patches):
            is_grass = patch.counted_as == "blades"
            foliage, feed = profile.grass if is_grass else profile.flowers, PatchFeed(patch)
            drawing = Drawing(feed, foliage.zones, GRASS_WIDENING * is_grass)
            about: dict[str, Any] = {
                "name": "Grass" if is_grass else patch.model.name,
                "role": patch.owner.get(tags.ROLE, ""),
                "model": self._model(patch.model, foliage, drawing),
                "shadow_model": None,
                "counted_as": patch.counted_as,
                "casts_shadow": patch.owner.visible_shadow,
                "in_mirror": not patch.owner.hide_probe_plane,
                "shown": self._uniforms.shown(self._snapshot.shown([patch.owner])),
            }
            reach = _box(patch.model) * (MOST_WIDENING if is_grass else 1, 1, 1)
            about["sway"] = np.linalg.norm(patch.axes[:, 2], axis=1).max() * reach[1, 2]
            self._add(about, foliage, patch.origins, patch.axes, feed.packed(), reach, None)

    def add_instances(self, instances: Iterable[Placed]) -> None:
        alike: dict[tuple[Any, ...], list[Placed]] = defaultdict(list)
        feet: dict[tuple[Any, ...], list[Array]] = defaultdict(list)
        profile, found = self._snapshot.profile, stands(instances)
        if profile.frame:
            found = with_fewer_designs(found, profile.frame.models)
        ranges = ranges_of(found, profile.streaming) if self._is_large else [None] * len(found)
        for stand, shown_to in zip(found, ranges, strict=True):
            for at, placed in enumerate(stand.parts):
                counted_as = None if at else PLANT_ROLES.get(placed.kind)
                seen = placed.casts_shadow, placed.in_mirror, shown_to
                key = (placed.model, placed.stand_in, placed.role, counted_as, *seen)
                alike[key].append(placed)
                feet[key].append(stand.origins)
        for key, group in alike.items():
            model, stand_in, role, counted_as, casts_shadow, in_mirror, shown_to = key
            drawing = Drawing(range=shown_to)
            foliage = profile.woods if role == "woods" else profile.trees
            if group[0].kind not in FOLIAGE_ROLES:
                foliage = profile.layers if role == "layer" else _PROPS
            if role == "layer" and any(map(is_small_plant, model.surfaces)):
                foliage = profile.small_plants
            matrices = np.vstack([placed.matrices for placed in group])[:, :3].swapaxes(1, 2)
            caster = stand_in and (stand_in, _STAND_INS)
            if shown_to and casts_shadow and profile.frame:
                caster = model, _COARSE_CASTERS
            number = self._model(model, foliage, drawing, matrices[:, :3])
            shadow_model = caster and self._model(caster[0], caster[1], drawing)
            if casts_shadow and group[0].hides_twigs and not profile.frame:
                # The coarsest mesh has the trunk and the boughs.
                shadow_model = self._meshes.level_alone(number, max(foliage.lods.values()))
            about: dict[str, Any] = {
                "name": model.name,
                "role": role,
                "model": number,
                "shadow_model": shadow_model,
                "counted_as": counted_as,
                "casts_shadow": casts_shadow,
                "in_mirror": in_mirror,
                "shown": None,
            }
            tints = np.rint(np.array([placed.tint for placed in group]).clip(0, 1) * 255)
            tints = tints.repeat([len(placed.matrices) for placed in group], axis=0)
            reach = _box(model)
            about["sway"] = _SWAY * reach[1, 2] * np.linalg.norm(matrices[:, 2], axis=1).max()
            reach += np.outer((-1, 1), (1, 1, 0.3)) * _SWAY * reach[1, 2]
            tiers = shown_to and (shown_to.tiers_of(np.vstack(feet[key])), shown_to.whole)
            self._add(about, foliage, matrices[:, 3], matrices[:, :3], tints, reach, tiers)

    def _model(
        self, model: Model, foliage: Foliage, drawing: Drawing, axes: Array | None = None
    ) -> int:
        """A model's place in the index. Given the `axes` of many copies, it gets far levels."""
        is_many = axes is not None and len(axes) >= FEWEST_COPIES
        key = (model, id(foliage), drawing, is_many)
        if key not in self._models:
            lods = {
                at: self._snapshot.surfaces(model, level, foliage.mesh_triangles)
                for level, at in foliage.lods.items()
            }
            for at in (at for at in lods if at < _TRIMMED_WITHIN):
                lods[at] = [without_margins(each, self._snapshot) for each in lods[at]]
            levels = Levels(lods, {})
            if axes is not None and is_many:
                scale = float(np.quantile(np.linalg.norm(axes, axis=2).max(axis=1), 0.9))
                levels = self._far_levels.added(model, lods, foliage, scale)
            self._models[key] = number = self._meshes.add(model.name, levels.meshes, drawing)
            self._meshes.add_impostors(number, levels.impostors, drawing)
        return self._models[key]

    def _add(
        self,
        about: dict[str, Any],
        foliage: Foliage,
        origins: Array,
        axes: Array,
        values: Array,
        reach: Array,
        tiers: tuple[Array, float] | None,
    ) -> None:
        """`tiers` has each single plant's tier, and the range of the first."""
        tile = foliage.tile_for(len(origins), np.ptp(origins[:, 0]) * np.ptp(origins[:, 1]))
        plants, number, zones = (origins, axes, values), len(self.listed), foliage.zones
        if tiers:
            self.streamed[number] = Streamed(*plants, reach, *tiers, None)
        elif zones and self._is_large:
            one_tier = np.zeros(len(origins), np.int8)
            self.streamed[number] = Streamed(*plants, reach, one_tier, zones[-1][0], tile)
        table, tiles = [], []
        if number not in self.streamed:
            block, tiles = tabulated(*plants, tile, reach, bool(zones) and len(origins) > SWARD)
            table = self._blocks.table(block)
        listing = {
            "table": table,
            "file": None,
            "count": len(origins),
            "zones": foliage.zones,
            "tiles": tiles,
        }
        self.listed.append(about | listing)
        if zones and self._snapshot.profile.frame:
            self.boxes.append(_tile_boxes(tiles or self.streamed[number].as_one()[1]))
        elif self._snapshot.profile.frame:
            untils = self.streamed[number].untils(1) if tiers else None
            self.boxes.append(replace(_plant_boxes(origins, axes, reach), untils=untils))


def _tile_boxes(tiles: Sequence[Entry]) -> Boxes:
    low, high, counts = (np.array([t[key] for t in tiles]) for key in ("low", "high", "count"))
    return Boxes((high + low)[:, :2] / 2, (high - low)[:, :2] / 2, counts)


def _plant_boxes(origins: Array, axes: Array, reach: Array) -> Boxes:
    extents = np.abs(reach).max(axis=0) @ np.abs(axes)
    return Boxes(origins[:, :2], extents[:, :2], np.ones(len(origins)))


def _box(model: Model) -> Array:
    """A box round a model at any level of detail, since cards grow as they thin."""
    points = np.vstack([s.positions for s in (*model.surfaces, *model.at_level(2, 10**9))])
    return np.stack([points.min(axis=0), points.max(axis=0)]).astype(float)
