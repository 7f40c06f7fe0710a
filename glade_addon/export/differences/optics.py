"""What is lost of cameras, and of the artist's lamps."""

from collections.abc import Iterator
from typing import Any, cast

from bpy.types import Camera, Object

from ...blender.keys import animated_paths
from ...blender.typed import present
from ...rebuild import tags
from ..sampling.curves import is_constant
from ..sampling.snapshot import Snapshot

_PLAYED = "The player and the kits"
_LAMP_SHAPE = {"shadow_soft_size", "cutoff_distance", "spot_size", "spot_blend", "size", "size_y"}


def note_optics(snapshot: Snapshot) -> None:
    inventory = snapshot.inventory

    def lineage(obj: Object) -> tuple[Object, ...]:
        return inventory.lineages.get(obj, (obj,))

    for camera in inventory.of_type("CAMERA"):
        for text in _camera_losses(cast(Camera, camera.data)):
            snapshot.note(text, *lineage(camera))
        if lineage(camera)[-1] in snapshot.motion.lenses:
            snapshot.note("The GLB has a keyed lens as on the current frame.", *lineage(camera))
    for lamp in (each for each in inventory.of_type("LIGHT") if tags.ROLE not in each):
        for text in _lamp_losses(lineage(lamp)[-1], lamp == snapshot.key_light):
            snapshot.note(text, *lineage(lamp))
        if not is_constant(snapshot.through_time(lamp)):
            snapshot.note("The GLB has a lamp's light as on the current frame.", *lineage(lamp))


def _camera_losses(camera: Camera) -> Iterator[str]:
    keyed = animated_paths(camera)
    if camera.type == "ORTHO":
        yield f"{_PLAYED} show an orthographic camera in perspective."
        if "ortho_scale" in keyed:
            yield "The GLB has a keyed lens as on the current frame."
    elif camera.type != "PERSP":
        yield "A panoramic camera becomes a perspective one."
    if camera.shift_x or camera.shift_y or keyed & {"shift_x", "shift_y"}:
        yield "A camera's shift is left out."
    if present(camera.dof).use_dof or "dof.use_dof" in keyed:
        yield "Depth of field is left out."


def _lamp_losses(lamp: Any, is_key: bool) -> Iterator[str]:
    light = lamp.data
    if light.type == "SPOT":
        yield f"{_PLAYED} light a spot lamp as a point lamp."
    if light.type == "AREA":
        yield "An area lamp becomes a point lamp."
    if light.energy < 0:
        yield "A lamp of negative power is left out."
    if light.use_shadow and not is_key:
        yield f"{_PLAYED} cast shadows only from the sun or the moon."
    if lamp.light_linking.receiver_collection or lamp.light_linking.blocker_collection:
        yield "Light linking is left out."
    if animated_paths(light) & _LAMP_SHAPE:
        yield "A lamp's size, reach and cone stay as on the current frame."
