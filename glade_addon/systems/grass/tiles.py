"""Makes the tiles that hold the source points of grass and flowers."""

import bpy

from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...place.tiles import WIDEST, Square, Tile, square_named, tiles, widest_side
from ...rebuild.disposal import holds_work
from ...rebuild.reads import remembered
from ..build import CAMERA_ONLY, Build
from ..paint.patches import SEAT

# On a tile: the x, y and side of its ground.
SQUARE = "glade_square"
# On the root, by the first words of their keys: the side of the widest tiles at the last split.
# With it, a deleted tile's name still gives its ground.
WIDEST_SIDES = "glade_widest_tiles"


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
    widest = widest_side(planned)
    note_widest(build.root, key, float(widest))
    earlier, pinned = made_tiles(build, key, widest), dict[str, Square]()
    while True:
        found = _tiles(build, flat, planned, most, pinned)
        losing = [p for p, was in earlier.items() if p not in found or found[p].square != was]
        if not (kept := only_held(build, key, {place: earlier.pop(place) for place in losing})):
            return found
        pinned |= kept


def made_tiles(build: Build, key: str, widest: float) -> dict[str, Square]:
    """By place, the ground of each tile that was made, even if the artist has deleted it."""
    ledger, found = build.ledger, {}
    for prefix, _, place in (each.rpartition("/") for each in ledger.made.keys()):  # noqa: SIM118
        if prefix == key:
            tile = ledger.blocks.get(("objects", f"{key}/{place}"))
            noted = tile and tile.get(SQUARE)
            found[place] = Square(*noted) if noted else square_named(place, widest)
    return found


def only_held(build: Build, key: str, made: dict[str, Square]) -> dict[str, Square]:
    """Those of the tiles that the artist has edited or deleted. Looking for edits is slow."""
    blocks = {place: build.ledger.blocks.get(("objects", f"{key}/{place}")) for place in made}
    return {
        at: made[at] for at, tile in blocks.items() if not tile or holds_work(build.ledger, tile)
    }


def held_tiles(build: Build, key: str, widest: float) -> dict[str, Square]:
    """By place, the ground of each tile that the artist has edited or deleted."""
    return only_held(build, key, made_tiles(build, key, widest))


def held_counted(build: Build, key: str) -> dict[str, Square]:
    """The same of a counted meadow, which may have been split while the land was smaller."""
    return held_tiles(build, key, build.root.get(WIDEST_SIDES, {}).get(key, WIDEST))


def note_widest(root: bpy.types.Object, key: str, side: float) -> None:
    if (sides := dict(root.get(WIDEST_SIDES, {}))).get(key) != side:
        root[WIDEST_SIDES] = sides | {key: side}


def keep_held_tiles(build: Build, key: str) -> None:
    """Keep only the counted tiles that the artist has edited. The sward grows round them."""
    for place in held_counted(build, key):
        keep_tile(build, f"{key}/{place}")


def keep_tile(build: Build, key: str) -> bpy.types.Object | None:
    if ("meshes", key) in build.ledger.blocks:
        build.ledger.keep("meshes", key)
    return build.ledger.keep("objects", key) if ("objects", key) in build.ledger.blocks else None
