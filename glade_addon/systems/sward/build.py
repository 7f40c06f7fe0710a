"""Grows the sward round the cameras and the viewport's focus, as tiles with a point per plant."""

from dataclasses import replace
from functools import partial

import numpy as np

from ...blender.typed import mesh_data
from ...geometry.digests import digest
from ...geometry.maths import Array
from ...place.tiles import tiles_in
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from ...rebuild.placement import is_plant_source
from ...rebuild.reads import Stage
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import Build
from ..cameras.paths import all_cameras
from ..flowers.build import FLOWERS_IN_A_TILE
from ..grass.build import BLADES_IN_A_TILE
from ..grass.settings import Grass
from ..grass.tiles import build_tile, keep_tile
from ..paint.brush import CHANNELS
from ..paint.cover import Cover, write_paint
from ..paint.patches import seat_points
from ..viewport.thinning import focus_place
from .budget import BLADES_FOR_A_FLOWER, thrift_for
from .crops import crop_named, crops_of
from .extent import CELL, is_large
from .eyes import eyes_of
from .growing import Bed, Thrift
from .reading import key_of, read_sward

# The viewport's focus counts as an eye this many metres above the ground.
_EYE_HEIGHT = 1.7
_IN_A_TILE = {"grass": 4 * BLADES_IN_A_TILE, "flowers": 4 * FLOWERS_IN_A_TILE}


@step("sward", Stage.SEATING)
def build_sward(build: Build) -> None:
    if not (is_large(build.recipe) and (crops := crops_of(build.recipe))):
        return
    sward, reach = read_sward(build, crops), max(crop.zones[-1][0] for crop in crops)
    ground = sward.soil.land.ground
    focus = ground.above(np.add(focus_place(build), (0, 0, _EYE_HEIGHT)))
    eyes = eyes_of(all_cameras(build), focus, reach)
    cells = [sward.soil.maps(cell) for cell in sorted(eyes.cells(reach) & {*sward.soil.cells()})]
    seen = [(maps, eyes.away(maps, reach)) for maps in cells]
    with in_parts(build) as run:
        for role, cost in (("grass", 1), ("flowers", BLADES_FOR_A_FLOWER)):
            own = (crop for crop in crops if crop.role == role)
            beds = [(sward.bed(crop, maps), away) for crop in own for maps, away in seen]
            thrift = thrift_for(beds, build.recipe[Grass].budget // cost)
            for bed, away in beds:
                crop, maps = bed.crop, bed.maps
                layers = maps.layers[[0, crop.layer, crop.layer + 1]]
                inputs = digest(layers, maps.base, away, bed.counts, thrift)
                work = partial(_build_bed, build, bed, away, thrift)
                run(f"{crop.name} {maps.cell}", inputs, work)
    cover = Cover(build)
    for crop in crops:
        for place in sward.held[crop.name]:
            _keep(build, f"{key_of(crop)}/{place}", cover)


def _build_bed(build: Build, bed: Bed, away: Array, thrift: Thrift) -> None:
    # Made anew, so that this part depends on the settings that its formulas hold.
    crop = crop_named(build.recipe, bed.crop.name)
    points = replace(bed, crop=crop).grown(away, thrift)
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
