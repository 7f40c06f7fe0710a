"""Makes the tiles that hold the source points of grass and flowers."""

import bpy
import numpy as np

from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...place.settings import Terrain
from ...place.tiles import Square, Tile, square_named, tiles, widest_side
from ...rebuild.disposal import holds_work
from ...rebuild.reads import remembered
from ..build import CAMERA_ONLY, Build
from ..paint.patches import SEAT
from .shapes import SPREAD

# On a tile: the x, y and side of its ground.
SQUARE = "glade_square"


def build_tiles(
    build: Build, key: str, name: str, points: Mesh, most: int, planned: Array | None = None
) -> list[bpy.types.Object]:
    """Split source points into tiles, and build an object for each.

    Their role is the first word of `key`, and a later step gives them their modifiers.

    No tile holds more than `most` of the `planned` 2D points, or without those of `points`.
    """
    flat = points.positions[:, :2]
    found = split(build, key, flat, flat if planned is None else planned, most).items()
    made = (build_tile(build, key, name, at, tile, points.picked(tile.rows)) for at, tile in found)
    return [*filter(None, made)]


def build_tile(
    build: Build, key: str, name: str, place: str, tile: Tile, points: Mesh
) -> bpy.types.Object | None:
    role, key, name = key.partition("/")[0], f"{key}/{place}", f"{name} {place}"
    mesh = build.mesh(key, name, points.given(**{SEAT: points.positions[:, 2]}))
    folder = build.folder(role.title())
    if made := build.object(key, name, role, folder, mesh, modifiers=None, seen_by=CAMERA_ONLY):
        made[SQUARE] = tile.square
    return made


@remembered(8)
def _tiles(
    _: Build, flat: Array, planned: Array, most: int, pinned: dict[str, Square]
) -> dict[str, Tile]:
    return tiles(flat, planned, most, pinned)


def split(build: Build, key: str, flat: Array, planned: Array, most: int) -> dict[str, Tile]:
    """Share points out among tiles. One that the artist has edited or deleted keeps its ground."""
    if not len(planned):
        return {}
    ledger, widest = build.ledger, widest_side(planned)
    earlier: dict[str, tuple[Square, bpy.types.Object | None]] = {}
    for prefix, _, place in (each.rpartition("/") for each in ledger.made.keys()):  # noqa: SIM118
        if prefix == key:
            tile = ledger.blocks.get(("objects", f"{key}/{place}"))
            noted = tile and tile.get(SQUARE)
            earlier[place] = Square(*noted) if noted else square_named(place, widest), tile
    pinned: dict[str, Square] = {}
    while True:
        found = _tiles(build, flat, planned, most, pinned)
        # Looking for edits is slow, so only the tiles that would lose their ground are looked at.
        losing = [p for p, (was, _) in earlier.items() if p not in found or found[p].square != was]
        lost = {place: earlier.pop(place) for place in losing}
        kept = {p: was for p, (was, tile) in lost.items() if not tile or holds_work(ledger, tile)}
        if not kept:
            return found
        pinned |= kept


def held_tiles(build: Build, key: str, widest: float) -> dict[str, Square]:
    """By place, the ground of each tile that the artist has edited or deleted."""
    ledger, found = build.ledger, {}
    for prefix, _, place in (each.rpartition("/") for each in ledger.made.keys()):  # noqa: SIM118
        if prefix == key:
            tile = ledger.blocks.get(("objects", f"{key}/{place}"))
            if not tile or holds_work(ledger, tile):
                noted = tile and tile.get(SQUARE)
                found[place] = Square(*noted) if noted else square_named(place, widest)
    return found


def widest_counted(build: Build) -> float:
    """The side of the widest tile of a counted meadow on this land."""
    return widest_side(np.full((1, 2), build.recipe[Terrain].size / 2 - SPREAD))


def keep_held_tiles(build: Build, key: str) -> None:
    """Keep only the counted tiles that the artist has edited. The sward grows round them."""
    for place in held_tiles(build, key, widest_counted(build)):
        keep_tile(build, f"{key}/{place}")


def keep_tile(build: Build, key: str) -> bpy.types.Object | None:
    if ("meshes", key) in build.ledger.blocks:
        build.ledger.keep("meshes", key)
    return build.ledger.keep("objects", key) if ("objects", key) in build.ledger.blocks else None
