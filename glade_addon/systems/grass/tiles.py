"""Makes the tiles that hold the source points of grass and flowers."""

import bpy

from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...place.tiles import Square, Tile, square_named, tiles, widest_side
from ...rebuild.disposal import holds_work
from ..build import CAMERA_ONLY, Build
from ..paint.patches import SEAT

# On a tile: the x, y and side of its ground.
SQUARE = "glade_square"


def build_tiles(
    build: Build, key: str, name: str, points: Mesh, most: int, planned: Array | None = None
) -> list[bpy.types.Object]:
    """Their role is the first word of `key`. A later step gives them their modifiers.

    No tile holds more than `most` of the `planned` 2D points, or without those of `points`.
    """
    role, flat, made = key.partition("/")[0], points.positions[:, :2], []
    planned = flat if planned is None else planned
    for place, (square, rows) in _split(build, key, flat, planned, most).items():
        tile_key, tile_name = f"{key}/{place}", f"{name} {place}"
        folder, own = build.folder(role.title()), points.picked(rows)
        mesh = build.mesh(tile_key, tile_name, own.given(**{SEAT: own.positions[:, 2]}))
        if tile := build.object(
            tile_key, tile_name, role, folder, mesh, modifiers=None, seen_by=CAMERA_ONLY
        ):
            tile[SQUARE] = square
            made.append(tile)
    return made


def _split(build: Build, key: str, flat: Array, planned: Array, most: int) -> dict[str, Tile]:
    """A tile that the artist has edited or deleted keeps its ground, however the rest is split."""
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
        found = tiles(flat, planned, most, pinned)
        # Looking for edits is slow, so only the tiles that would lose their ground are looked at.
        losing = [p for p, (was, _) in earlier.items() if p not in found or found[p].square != was]
        lost = {place: earlier.pop(place) for place in losing}
        kept = {p: was for p, (was, tile) in lost.items() if not tile or holds_work(ledger, tile)}
        if not kept:
            return found
        pinned |= kept
