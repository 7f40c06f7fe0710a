"""Grows the sward round the cameras and the viewport's focus, as tiles with a point per plant."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from math import floor

import numpy as np

from ...blender.typed import mesh_data
from ...geometry.digests import digest
from ...geometry.maths import Array
from ...place.tiles import Square, tiles_in
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from ...rebuild.placement import is_plant_source
from ...rebuild.reads import Stage, remembered
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import Build
from ..cameras.paths import all_cameras
from ..flowers.build import FLOWERS_IN_A_TILE
from ..grass.build import BLADES_IN_A_TILE
from ..grass.settings import Grass
from ..grass.tiles import build_tile, keep_tile, made_tiles, only_held
from ..paint.brush import CHANNELS
from ..paint.cover import Cover, write_paint
from ..paint.patches import seat_points
from ..viewport.thinning import focus_place
from .budget import BLADES_FOR_A_FLOWER, thrift_for
from .crops import Crop, crop_named, crops_of
from .extent import CELL, needs_sward
from .eyes import eyes_of
from .growing import Bed, Thrift
from .maps import Maps, Soil
from .reading import key_of, read_soil

# The viewport's focus counts as an eye this many metres above the ground.
_EYE_HEIGHT = 1.7
_IN_A_TILE = {"grass": 4 * BLADES_IN_A_TILE, "flowers": 4 * FLOWERS_IN_A_TILE}


@step("sward", Stage.SEATING)
def build_sward(build: Build) -> None:
    if not (needs_sward(build.recipe) and (crops := crops_of(build.recipe))):
        return
    soil, reach = read_soil(build), max(crop.zones[-1][0] for crop in crops)
    focus = soil.land.ground.above(np.add(focus_place(build), (0, 0, _EYE_HEIGHT)))
    eyes, cover = eyes_of(all_cameras(build), focus, reach), Cover(build)
    cells = [_Cell(soil, at) for at in sorted(eyes.cells(reach) & {*soil.cells()})]
    seen = [(maps := _maps(build, cell), eyes.away(maps, reach)) for cell in cells]
    made = {crop.name: _by_cell(made_tiles(build, key_of(crop), CELL)) for crop in crops}
    with in_parts(build) as run:
        for role, cost in (("grass", 1), ("flowers", BLADES_FOR_A_FLOWER)):
            own = (crop for crop in crops if crop.role == role)
            beds = [(Bed(crop, maps), away) for crop in own for maps, away in seen]
            thrift = thrift_for(beds, build.recipe[Grass].budget // cost)
            for bed, away in beds:
                crop, maps = bed.crop, bed.maps
                layers = maps.layers[[0, crop.layer, crop.layer + 1]]
                inputs = digest(layers, maps.base, away, bed.counts, thrift)
                earlier = made[crop.name].pop(maps.cell, {})
                work = partial(_build_bed, cover, bed, earlier, away, thrift)
                run(f"{crop.name} {maps.cell}", inputs, work)
    for crop in crops:
        for out_of_sight in made[crop.name].values():
            _keep_held(cover, crop, out_of_sight)


@dataclass(frozen=True)
class _Cell:
    soil: Soil
    at: tuple[int, int]

    @property
    def digest(self) -> str:
        return self.soil.digest_of(self.at)


@remembered(128)
def _maps(_: Build, cell: _Cell) -> Maps:
    return cell.soil.maps(cell.at)


def _by_cell(tiles: dict[str, Square]) -> dict[tuple[int, int], dict[str, Square]]:
    found = defaultdict(dict)
    for place, square in tiles.items():
        x, y = (floor((low + square.side / 2) / CELL) for low in square[:2])
        found[x, y][place] = square
    return found


def _keep_held(cover: Cover, crop: Crop, tiles: dict[str, Square]) -> list[Square]:
    """Keep those of the tiles that the artist has edited or deleted, and return their ground."""
    held = only_held(cover.build, key_of(crop), tiles)
    for place in held:
        _keep(cover.build, f"{key_of(crop)}/{place}", cover)
    return [*held.values()]


def _build_bed(
    cover: Cover, bed: Bed, earlier: dict[str, Square], away: Array, thrift: Thrift
) -> None:
    # Made anew, so that this part depends on the settings that its formulas hold.
    build, crop = cover.build, crop_named(cover.build.recipe, bed.crop.name)
    points = Bed(crop, bed.maps, _keep_held(cover, crop, earlier)).grown(away, thrift)
    name, most = f"{crop.kind} {crop.role}".strip().title(), _IN_A_TILE[crop.role]
    found = tiles_in(bed.maps.cell, CELL, points.positions[:, :2], most, 2 * crop.side)
    for place, tile in found.items():
        obj = build_tile(build, key_of(crop), name, place, tile, points.picked(tile.rows))
        if obj and crop.kind:
            obj[tags.KIND] = crop.kind
        if obj and not mesh_parts.is_open(mesh := mesh_data(obj)):
            # What a stroke has left on the points is in the maps by now.
            write_paint(mesh, np.zeros((len(mesh.vertices), CHANNELS), np.float32))


def _keep(build: Build, key: str, cover: Cover) -> None:
    """An edited tile keeps its plants, which still follow the ground and give way to features."""
    if not ((obj := keep_tile(build, key)) and is_plant_source(obj)):
        return
    if mesh_parts.is_open(mesh := mesh_data(obj)):
        build.ledger.postponed = True
    elif mesh.vertices:
        with mesh_parts.amending(mesh):
            flat = seat_points(build.root, obj, cover.ground)
        cover.lay_on(obj, cover.ground.seat(flat))
