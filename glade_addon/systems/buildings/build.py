"""The step that gives each building's handle its model, and hangs its moving parts on it."""

from functools import partial

import bpy

from ...geometry.digests import digest
from ...place.kinds import PATH, WATER, mask_of
from ...place.spots import Spot, spot_of
from ...rebuild import tags
from ...rebuild.edits.finding import is_edited_at_all
from ...rebuild.feet import foot_of, frame_of
from ...rebuild.handle_spots import face, stands_at_spot
from ...rebuild.handles import feature_id, handles
from ...rebuild.reads import Stage, fact
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import Build
from ..features.notices import set_notice
from ..features.plots import Plot
from ..terrain.footprints import drawn_footprints
from ..terrain.ground import ground_of
from .kinds import BUILDERS
from .parts import Parts, pivot_key
from .yards import Yard

# Metres by which a building may reach over something else before the artist is told.
OVERLAP = 0.3


@step("buildings", Stage.PROPS)
def build_buildings(build: Build) -> None:
    by_id = _handles(build)
    buildings = [each for each in drawn_footprints(build) if isinstance(each.shape, Spot)]
    _forget_deleted(build, {each.key for each in buildings})
    with in_parts(build) as run:
        if not buildings:
            return
        ground, copied = ground_of(build), _with_copied_parts(build)
        for footprint in buildings:
            handle, plot = by_id[footprint.id], Plot(build, footprint, ground)
            parts = Parts(plot, Yard(footprint, ground), handle, handle in copied)
            inputs = digest(plot.digest, _needs(build, handle), handle in copied)
            run(footprint.key, inputs, partial(_build, parts))
            _give_model(build, handle, build.ledger.blocks["meshes", footprint.key])
            face(handle, spot_of(footprint).facing)


def _build(parts: Parts) -> None:
    ledger, footprint = parts.plot.build.ledger, parts.plot.footprint
    start = len(ledger.asked)
    BUILDERS[footprint.kind](parts)
    set_notice(parts.handle, _objection(parts.plot))
    for address in ledger.asked[start:]:
        if isinstance(part := ledger.blocks[address], bpy.types.Object):
            # A click passes through a part to the building, which is what the artist moves.
            parts.plot.build.set(part, hide_select=True)
            part[tags.MADE_BY] = footprint.id


def _objection(plot: Plot) -> str:
    """What is wrong with the place where a building stands, or nothing."""
    building, places = plot.footprint, {WATER: "in water", PATH: "on a path"}
    floor = spot_of(building).samples()
    for other in plot.ground.neighbours(building):
        where = (
            "in another building" if isinstance(other.shape, Spot) else places.get(mask_of(other))
        )
        is_meant = building.kind in ("jetty", "water_mill") and mask_of(other) == WATER
        if where and not is_meant and other.shape.distance(floor).min() < -OVERLAP:
            return f"This {building.kind.replace('_', ' ')} stands {where}. Move it aside."
    return ""


def _give_model(build: Build, handle: bpy.types.Object, model: bpy.types.Mesh) -> None:
    if handle.data != model and (old := _spare_mesh(build, handle)):
        handle.data = model
        if not (old.users or tags.ID in old):
            bpy.data.meshes.remove(old)


def _spare_mesh(build: Build, handle: bpy.types.Object) -> bpy.types.Mesh | None:
    """Its mesh, if that holds no work: a new handle's empty one, or another building's unedited."""
    mesh, ledger = handle.data, build.ledger
    if not isinstance(mesh, bpy.types.Mesh) or handle.mode != "OBJECT":
        return None
    if mesh != ledger.blocks.get(("meshes", mesh.get(tags.KEY, ""))):
        return None if mesh.vertices else mesh
    is_own = mesh[tags.KEY] == _key(handle)
    return None if is_own or is_edited_at_all(ledger, mesh) else mesh


def _key(handle: bpy.types.Object) -> str:
    return f"{handle.get(tags.ROLE)}/{feature_id(handle)}"


def _needs(build: Build, handle: bpy.types.Object) -> object:
    """What the parts of a building depend on, besides its footprint and the ground."""
    pivot = build.ledger.blocks.get(("objects", pivot_key(_key(handle))))
    is_adrift = bool(pivot and not pivot.parent)
    return handle.type, is_adrift, foot_of(handle)[:], frame_of(handle).tolist()


def _states(build: Build) -> object:
    copied = _with_copied_parts(build)
    return [
        (number, _needs(build, obj), bool(_spare_mesh(build, obj)), obj in copied)
        for number, obj in _handles(build).items()
    ]


@fact(compared_by=_states)
def _handles(build: Build) -> dict[int, bpy.types.Object]:
    return {feature_id(obj): obj for obj in handles(build.scene) if stands_at_spot(obj)}


def _with_copied_parts(build: Build) -> set[bpy.types.Object | None]:
    return {obj.parent for obj in build.scene.objects if tags.COPIED_PART in obj}


def _forget_deleted(build: Build, standing: set[str]) -> None:
    """Parts that were deleted with their building are no edit, and a new building gets its own."""
    ledger = build.ledger
    for key in ledger.deleted():
        if ledger.made[key] == ledger.system and "/".join(key.split("/")[:2]) not in standing:
            del ledger.made[key]
