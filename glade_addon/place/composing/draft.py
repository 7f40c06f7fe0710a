"""The sheet on which a composer plans a place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.curves import flattened
from ...geometry.distances import is_inside, outside_ribbon
from ...geometry.grids import grades
from ...geometry.maths import Array, lifted, smoothstep, stream
from ...geometry.noise import grid_noise
from ...recipe import FEATURE_KINDS, Feature, LayerEntry
from ...recipe.biome_files import built_in_biomes
from ...recipe.biomes import Biome
from ...recipe.entries import free_id
from ...recipe.lists import checked_biome, checked_feature, checked_layer
from ..settings import Terrain
from .patchwork import FarFields
from .survey import NODES, Survey

# The least metres to which the maps measure distances.
FAR = 30.0
# Metres from its middle that a building of size 1 takes up.
BUILDING_RADIUS = 3.6
# Of a flattened curve's rows, the maps measure from every so many, which is about every 2 m.
_STRIDE = 10


@dataclass(frozen=True)
class Sight:
    """Something worth a picture. It stands at the 2D `point`, and its size is in metres."""

    name: str
    point: Array
    height: float
    radius: float
    # How much it is worth, beside the others. The place's one large idea has the most.
    worth: float = 1.0


@dataclass(frozen=True)
class LoneTree:
    """A tree that must stand at one 2D `point`, which no layer can promise."""

    name: str
    species: str
    point: Array
    size: float


class Draft:
    """A plan in the making, with maps of all that it has so far.

    A name must be one of a kind. By it, the artist's edits stay with a feature or a layer when the
    seed changes. The maps are on the survey's square, and each new feature brings them up to date.
    """

    def __init__(self, seed: int, terrain: Terrain, survey: Survey) -> None:
        self.seed, self.terrain, self.survey = seed, terrain, survey
        # Metres past which the maps measure no distance. They must reach past a wide land's cells.
        self.far = max(FAR, 3 * survey.spacing)
        self.features: list[Feature] = []
        self.layers: list[LayerEntry] = []
        self.biomes: list[Biome] = []
        self.sights: list[Sight] = []
        self.trees: list[LoneTree] = []
        # The fields that colour the land beyond the square, if it is farmed.
        self.far_fields: FarFields | None = None
        # By a feature's name, rows of x, y and half its width: its line, first outline or spot.
        self.lines: dict[str, Array] = {}
        # The survey's heights, with about what cliffs add.
        self.heights = survey.heights.copy()
        # Metres outside the nearest water, still water, path, building, cliff, and fence or wall.
        self.to_water, self.to_lake, self.to_path = np.full((3, NODES, NODES), self.far)
        self.to_building, self.to_cliff, self.to_fence = np.full((3, NODES, NODES), self.far)
        # From 0 to 1, how much of the sky crowns cover. Add to it for a layer of trees.
        self.woods = np.zeros((NODES, NODES))
        # Three species of its woods, the commonest first, for the far woods and the maps.
        self.wood_species: tuple[str, ...] = ()
        # The species and the size of a tree that stands at the side of each camera's picture.
        self.wing_tree: tuple[str, float] | None = None
        # The middle of the open ground for the fairy, the dragon and magic. See `sites.keep_stage`.
        self.stage: Array | None = None

    @property
    def grades(self) -> Array:
        """A map of the metres that the land rises in a metre."""
        return grades(self.heights, self.survey.axis)

    @property
    def length(self) -> float:
        """The metres of all its features' curves."""
        return sum(each.rough_length() for feature in self.features for each in feature.splines)

    def random(self, use: str) -> np.random.Generator:
        return stream(self.seed, f"{self.terrain.landform}/{use}")

    def noise(self, use: str, size: float, octaves: int = 2) -> Array:
        """A map mostly within ±0.7, in patches about `size` metres wide."""
        name = f"{self.terrain.landform}/{use}"
        return grid_noise(self.seed, name, self.survey.axis / size, octaves)

    def add(self, kind: str, name: str, points: ArrayLike, **keys: object) -> Feature:
        """Add a feature along 2D points, or at one. `keys` are those of a recipe's [[feature]]."""
        way = "at" if np.ndim(points) == 1 else "points"
        return self._added(kind, name, {way: np.round(np.asarray(points, float), 2), **keys})

    def add_outlines(self, kind: str, name: str, rings: Sequence[Array], **keys: object) -> Feature:
        """Add a pond or an area of several rings. One inside another is an island."""
        curve = keys.pop("curve", "bezier")
        splines = [{"points": np.round(ring, 2).tolist(), "curve": curve} for ring in rings]
        return self._added(kind, name, {"spline": splines, **keys})

    def layer(self, name: str, asset: str, density: float, **keys: object) -> None:
        """Add a layer. `keys` are those of a recipe's [[layer]]."""
        table = _plain({"name": name, "asset": asset, "density": density, **keys})
        layer = checked_layer(self._where(name), table)
        self.layers.append(replace(layer, id=self._free_id(name, self.layers)))

    def biome(self, name: str, **keys: object) -> None:
        """Add a biome, with the keys of [[biome]]. A built-in one that is only named needs none."""
        known = {key: whole.ground for key, whole in built_in_biomes().items()}
        self.biomes.append(checked_biome(self._where(name), _plain({"name": name, **keys}), known))

    def tree(self, name: str, species: str, point: Array, size: float) -> None:
        """Add one tree, which becomes an object of its own."""
        self.trees.append(LoneTree(name, species, np.array(point[:2], float), float(size)))

    def sight(
        self, name: str, point: Array, height: float, radius: float, worth: float = 1.0
    ) -> None:
        self.sights.append(Sight(name, np.array(point[:2], float), height, radius, worth))

    def _added(self, kind: str, name: str, table: Mapping[str, object]) -> Feature:
        assert name not in self.lines, f"Two features are called {name!r}"
        feature = checked_feature(self._where(name), _plain({"kind": kind, "name": name, **table}))
        feature = replace(feature, id=self._free_id(name, self.features))
        self.features.append(feature)
        form = FEATURE_KINDS[kind].form
        (self._map_spot if form == "spot" else self._map_curves)(feature)
        return feature

    def _map_spot(self, building: Feature) -> None:
        radius = BUILDING_RADIUS * abs(building.size[0])
        self.lines[building.name] = np.array([[*building.at, radius]])
        away = self.survey.away_from(np.array(building.at)) - radius
        np.minimum(self.to_building, away, out=self.to_building)

    def _map_curves(self, feature: Feature) -> None:
        if feature.kind == "area":  # It is on no map, so its own points are near enough.
            ring = feature.outlined()[0].points
            self.lines[feature.name] = lifted(np.array([*ring, ring[0]]), 0.0)
            return
        half = getattr(feature.settings, "width", 0) / 2
        whole = [flattened(spline) * (1, 1, half) for spline in feature.outlined()]
        lines = [
            np.vstack([each[: -1 : min(_STRIDE, len(each) // 8 + 1)], each[-1:]]) for each in whole
        ]
        self.lines[feature.name] = lines[0]
        maps = {
            "stream": [self.to_water],
            "pond": [self.to_water, self.to_lake],
            "path": [self.to_path],
            "cliff": [self.to_cliff],
            "fence": [self.to_fence],
            "wall": [self.to_fence],
        }.get(feature.kind)
        if not maps:
            return
        points = self.survey.points
        away = np.min([outside_ribbon(line, points, self.far)[0] for line in lines], axis=0)
        if FEATURE_KINDS[feature.kind].closed:
            away = np.where(is_inside(lines, points), -away, away)
        for each in maps:
            np.minimum(each, away.reshape(each.shape), out=each)
        if feature.kind == "cliff":
            self.heights += _shelf(feature, lines[0], points).reshape(NODES, NODES)

    def _where(self, name: str) -> str:
        return f"The {self.terrain.landform}'s {name!r}"

    def _free_id(self, name: str, others: Sequence[Feature | LayerEntry]) -> int:
        return free_id((self.terrain.landform, name), {each.id for each in others})


def _shelf(cliff: Feature, line: Array, points: Array) -> Array:
    """About how far a cliff along a line raises each 2D point."""
    settings, steps = cliff.settings, np.diff(line[:, :2], axis=0)
    depth = max(settings.depth, 3 * settings.height)
    away, along = outside_ribbon(lifted(line[:, :2], 0), points, depth)
    if cliff.splines[0].closed and not settings.flip:
        return settings.height * is_inside([line], points)
    ends = np.cumsum(np.hypot(*steps.T))
    step = np.searchsorted(ends, along).clip(max=len(steps) - 1)
    (x, y), (east, north) = (points - line[step, :2]).T, steps[step].T
    is_behind = (east * y > north * x) != settings.flip
    heights = settings.height * 2 * line[step, 2] / settings.width
    if cliff.splines[0].closed:
        is_behind = ~is_inside([line], points)
    else:
        taper = min(0.45 * ends[-1], 3 * settings.height)
        heights *= smoothstep(0, taper, np.minimum(along, ends[-1] - along))
    return heights * is_behind * smoothstep(depth, 0.15 * depth, away)


def _plain(table: Mapping[str, object]) -> dict[str, object]:
    """A table as TOML would give it, with none of numpy's types."""
    numeric = np.ndarray | np.generic | tuple | float
    return {k: np.round(v, 4).tolist() if isinstance(v, numeric) else v for k, v in table.items()}  # pyright: ignore
