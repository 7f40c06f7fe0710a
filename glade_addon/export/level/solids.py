"""What stops a walker and what carries one, as prisms and triangles in the export's cells."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from ...geometry.maths import Array, lifted, transformed
from ...geometry.neighbours import in_any_disc
from ...geometry.solids.fitting import Fit, fitted
from ...geometry.solids.pillars import STOUT, stone_prisms, trunk_prisms
from ...geometry.solids.prisms import (
    COLUMNS,
    DEPTH,
    HALVES,
    MIDDLE,
    NONE,
    TOP,
    TURN,
    placed_copies,
    tops_at,
)
from ...geometry.solids.shells import simplified, welded
from ...geometry.triangles import Triangles
from ...rebuild import tags
from ...rebuild.links import linked
from ..packing.blocks import Block, Blocks
from ..packing.cells import Cells, squares_of
from ..sampling.inventory import Placed
from ..sampling.land import Land
from ..sampling.models import Model
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface, is_ink
from .footings import FOOTINGS, REACH, heights_at
from .maps import WATER_MATERIALS, material_key
from .owners import BUILDINGS, owner_of

_HOUSE, _DECK = Fit(0.2, 0.12), Fit(0.14, 0.03, is_way=True)
# By role: how a built thing is fitted, and what it is made of unless it says so itself.
_BUILT = {
    "bridge": (_DECK, "wood"),
    "jetty": (_DECK, "wood"),
    "boardwalk": (_DECK, "wood"),
    # Loose enough to make a ramp of the treads, which any character can climb.
    "steps": (Fit(0.14, 0.085, is_way=True), "stone"),
    "fence_timber": (Fit(0.2, 0.3), "wood"),
    "gate": (Fit(0.15, 0.3), "wood"),
    "wall_stones": (Fit(0.25, 0.2), "stone"),
    "hedge": (Fit(0.3, 0.3), "other"),
}
_STONE_ROLES = ("stones", "rapids", "stepping_stones", "circle")
# By role, the material of what stays triangles.
_CLIFFS = {"cliff_rock": "rock", "cliff_lip": "grass", "crags": "rock"}
# Metres: a cliff's finest detail, and the least height and width of a stone that is in the way.
_CRAG, _LOWEST, _NARROWEST = 0.5, 0.15, 0.2
# Metres past the edge of the land that Glade's own solids go on for.
_BEYOND = 3.0
_ELBOW_ROOM = 0.5
# Metres: a gate's post is this near to its foot, and its leaves are lower than its lintel.
_POST, _LINTEL = 0.3, 1.7
# The most triangles of a cliff or of one of the artist's meshes, and of all copies of an instance.
MOST_TRIANGLES = 30_000
# A piece holds what has its middle in one square of this side, in metres.
SQUARE = 64.0
_PRISM_STEPS = (*[1 / 128] * 5, 1 / 256, 1 / 128, 1 / 128, 1 / 32, 1, 1)
_VERTEX_STEP = 1 / 128


class Solids:
    """`prisms` has rows that end in their material, by the key of their owner."""

    def __init__(self, snapshot: Snapshot, land: Land | None) -> None:
        self._snapshot, self._land = snapshot, land
        self.prisms: dict[str | None, list[Array]] = defaultdict(list)
        self._shells: dict[tuple[str | None, str], list[Array]] = defaultdict(list)
        # The prisms that paths lead over.
        self._ways: list[Array] = []
        alike: dict[tuple[object, ...], list[Placed]] = defaultdict(list)
        for placed in filter(self._stays, snapshot.inventory.placed):
            owner = owner_of(placed.owner)
            alike[owner and owner.key, placed.model, placed.kind].append(placed)
        for group in alike.values():
            self._add(group)

    def write(self, blocks: Blocks, cells: Cells) -> None:
        none = dict.fromkeys(["prism_table", "vertex_table", "triangle_table", "material"])
        for owner, found in self.prisms.items():
            rows = np.vstack(found)
            rows[:, TURN] %= np.pi
            for own in _by_square(rows, rows[:, MIDDLE]):
                table = blocks.table(Block.of(own, _PRISM_STEPS))
                reach = np.linalg.norm(own[:, HALVES], axis=1, keepdims=True)
                ends = (own[:, MIDDLE] - reach).min(axis=0), (own[:, MIDDLE] + reach).max(axis=0)
                _add_piece(cells, none | {"owner": owner, "prism_table": table}, *ends)
        for (owner, material), found in self._shells.items():
            corners = np.concatenate(found)
            for own in _by_square(corners, corners.mean(axis=1)):
                vertices, triangles = welded(own, _VERTEX_STEP)
                if not len(triangles):
                    continue
                tables = {
                    "vertex_table": blocks.table(Block.of(vertices, _VERTEX_STEP)),
                    "triangle_table": blocks.table(Block.of(triangles.astype(np.int32), 1)),
                }
                piece = none | tables | {"owner": owner, "material": FOOTINGS.index(material)}
                _add_piece(cells, piece, vertices.min(axis=0), vertices.max(axis=0))

    @property
    def middle(self) -> Array:
        """Of the land, seen from above."""
        return (self._land.low + self._land.high)[:2] / 2 if self._land else np.zeros(2)

    def is_near(self, points: Array, beyond: float = _BEYOND) -> Array:
        """Whether each point is on the land or up to `beyond` metres off it, or there is none."""
        if not self._land:
            return np.ones(len(points), bool)
        low, high = self._land.low[:2] - beyond, self._land.high[:2] + beyond
        return np.asarray(((points[:, :2] > low) & (points[:, :2] < high)).all(axis=1))

    def floor(self, points: Array) -> Array:
        """The height at 2D points of the land, the artist's own ground, or a bridge or steps."""
        heights = heights_at(self._land, points)
        ground = linked(self._snapshot.scene, self._snapshot.root, "ground")
        own = ground and owner_of(ground)
        for (owner, _), shells in self._shells.items():
            if (own and owner == own.key) or not self._land:
                for corners in shells:
                    tops = Triangles(corners, corners).near(points).span(points)[1]
                    heights = np.fmax(heights, tops)
        for rows in self._ways:
            heights = np.fmax(heights, tops_at(rows, points))
        return np.nan_to_num(heights)

    def is_free(self, points: Array) -> Array:
        """Whether one can stand at each 2D point, with nothing solid close by or overhead."""
        rows = np.vstack([NONE, *(r[:, :COLUMNS] for own in self.prisms.values() for r in own)])
        rows[:, HALVES] += _ELBOW_ROOM
        tops = tops_at(rows, points)
        for corners in (each for shells in self._shells.values() for each in shells):
            tops = np.fmax(tops, Triangles(corners, corners).near(points).span(points)[1])
        return ~(tops > self.floor(points) + 0.3)

    def _stays(self, placed: Placed) -> bool:
        snapshot = self._snapshot
        is_shown = snapshot.shown(placed.lineage).all()
        return bool(is_shown and not (placed.skin or placed.is_crown or snapshot.moves(placed)))

    def _add(self, group: Sequence[Placed]) -> None:
        """Add the copies of one model that have one owner."""
        first, owner = group[0], owner_of(group[0].owner)
        kind, key = first.kind, owner and owner.key
        matrices = np.vstack([placed.matrices for placed in group]).astype(float)
        is_built = kind in _BUILT or (owner and owner.group == BUILDINGS and kind != "circle")
        if not (is_built or kind in ("", "tree", "woods", "prop", *_STONE_ROLES, *_CLIFFS)):
            return
        if not (surfaces := self._solid_surfaces(first.model)):
            return
        shape = _as_one(surfaces)
        is_rock = material_key(surfaces[0]) == "stone"
        if kind in ("tree", "woods"):
            self._add_prisms(key, self._standing(trunk_prisms(*shape), matrices), "wood")
        elif kind in _CLIFFS or (not kind and len(shape[1]) * (len(matrices) - 1) < MOST_TRIANGLES):
            for matrix in matrices:
                corners = transformed(matrix, shape[0])[shape[1]]
                if len(corners := corners[self.is_near(corners[:, 0])] if kind else corners):
                    corners = simplified(corners, MOST_TRIANGLES, _CRAG * bool(kind))
                    self._shells[key, _CLIFFS.get(kind, "other")].append(corners)
        elif is_built:
            fit, material = _BUILT.get(kind, (_HOUSE, "stone"))
            for matrix in matrices:
                corners = transformed(matrix, shape[0])[shape[1]]
                if not len(corners := corners[self.is_near(corners[:, 0])]):
                    continue
                corners = self._without_leaves(corners) if kind == "gate" else corners
                turn = float(np.arctan2(matrix[1, 0], matrix[0, 0]))
                rows = fitted(corners, partial(heights_at, self._land), fit, turn)
                self._add_prisms(key, rows, first.owner.get(tags.MADE_OF, material))
                self._ways += [rows] * fit.is_way
        else:
            is_way = kind == "stepping_stones"
            rows = stone_prisms(*shape, 0 if is_rock or is_way else STOUT)
            rows = placed_copies(rows, matrices) if is_way else self._standing(rows, matrices, True)
            is_ours = bool(material_key(surfaces[0]))
            material = "rock" if is_rock or is_way else "wood" if is_ours else "other"
            self._add_prisms(key, rows, material)
            self._ways += [rows] * is_way

    def _without_leaves(self, corners: Array) -> Array:
        """A gate's posts and arch. Its leaves are only ajar, and would bar the path."""
        points = corners.reshape(-1, 3)
        above = points[:, 2] - heights_at(self._land, points[:, :2])
        above = np.where(np.isnan(above), points[:, 2] - points[:, 2].min(), above)
        feet = lifted(points[above <= max(above.min(), 0) + 0.02, :2], _POST)
        is_kept = (above > _LINTEL) | in_any_disc(points[:, :2], feet, np.zeros(len(points)))
        return corners[is_kept.reshape(-1, 3).all(axis=1)]

    def _solid_surfaces(self, model: Model) -> list[Surface]:
        """All but leaves, plants that sway, water, outlines and what shows through."""

        def is_solid(surface: Surface) -> bool:
            if is_ink(surface.material) or material_key(surface) in (*WATER_MATERIALS, "flowers"):
                return False
            blend = self._snapshot.shading.shaded(surface.material)[1]
            return blend == "opaque" or (blend == "blended" and not material_key(surface))

        return [*filter(is_solid, model.surfaces)]

    def _standing(self, rows: Array, matrices: Array, drops_small: bool = False) -> Array:
        """The copies' prisms that are on the land, if there is any, and stand out of it."""
        if drops_small:  # First by the largest copy, since a layer may have a million pebbles.
            scale = np.linalg.norm(matrices[:, :3, :3], axis=1).max()
            sizes = np.c_[2 * rows[:, HALVES], rows[:, DEPTH]]
            rows = rows[np.median(sizes, axis=1) * scale >= _LOWEST]
        rows = placed_copies(rows, matrices)
        heights = rows[:, TOP] - heights_at(self._land, rows[:, MIDDLE])
        is_kept = heights > _LOWEST if self._land else rows[:, DEPTH] > _LOWEST
        if drops_small:
            is_kept &= 2 * rows[:, HALVES].min(axis=1) >= _NARROWEST
        return rows[is_kept]

    def _add_prisms(self, owner: str | None, rows: Array, material: str) -> None:
        if len(rows):
            self.prisms[owner].append(np.c_[rows, np.full(len(rows), FOOTINGS.index(material))])


def _as_one(surfaces: Sequence[Surface]) -> tuple[Array, Array]:
    """A mesh's own vertices, which the surfaces have split at their seams, and its triangles."""
    positions = np.zeros((max(each.points.max() for each in surfaces) + 1, 3))
    for surface in surfaces:
        positions[surface.points] = surface.positions
    return positions, np.vstack([each.points[each.triangles] for each in surfaces])


def _by_square(rows: Array, places: Array) -> Iterator[Array]:
    """The rows of each square, in strips from south to north, in which they pack well."""
    if len(rows):
        codes = squares_of(places + SQUARE / 2, SQUARE) @ np.array([1, 2**20], np.int64)
        order = np.lexsort((places[:, 0], places[:, 1] // 4, codes))
        yield from np.split(rows[order], np.flatnonzero(np.diff(codes[order])) + 1)


def _add_piece(cells: Cells, piece: Mapping[str, object], low: Array, high: Array) -> None:
    box = {"low": np.floor(low[:2]).tolist(), "high": np.ceil(high[:2]).tolist()}
    cells.add({"kind": "solids", **box, **piece}, low, high, REACH)
