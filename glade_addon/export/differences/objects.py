"""What is lost of an object: by its type, its settings, or keys that no table holds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from bpy.types import FCurve, Modifier, NodesModifier, Object

from ...blender.keys import animated_paths, keyed_curves
from ...rebuild import tags
from ..sampling.models import triangle_count
from ..sampling.shown import in_renders, is_seen, is_volume, with_members
from ..sampling.snapshot import Snapshot

_FACELESS = {
    "CURVES": "Hair curves are left out. Turn them into a mesh to export them.",
    "GREASEPENCIL": "Grease Pencil is left out. Turn it into a mesh to export it.",
    "POINTCLOUD": "Point clouds are left out. Instance a mesh on the points to export them.",
    "VOLUME": "Volumes are left out.",
}
_SIMULATIONS = ("CLOTH", "SOFT_BODY", "FLUID", "DYNAMIC_PAINT")
_SIMULATED = "A simulation stands still, as on the current frame. Keyframes would be followed."
# By data path, the settings whose keys are not followed.
_HELD = {
    "visible_shadow": "shadow",
    "is_holdout": "holdout",
    "hide_probe_plane": "reflection",
    "show_only_shape_key": "Show Only Shape Key",
}


def note_objects(snapshot: Snapshot) -> None:
    inventory, note = snapshot.inventory, snapshot.note
    for obj in inventory.places:
        for text in _losses(obj, inventory.faceless.get(obj, set())):
            note(text, obj)
    most = snapshot.profile.mesh_triangles
    for placed in (each for each in inventory.placed if each.role == "" or each.member):
        if (
            not (placed.skin or placed.model.shapes)
            and triangle_count(placed.model.surfaces) > most
        ):
            note(f"The profile simplifies a mesh to {most:,} triangles.", placed.owner)
        sizes = np.linalg.det(snapshot.path_of_part(placed))
        if sizes.min() < -1e-9 and sizes.max() > 1e-9:
            note("Its scale changes sign, so it is inside out on some frames.", placed.owner)
    for patch in inventory.patches:
        if patch.owner in snapshot.motion.matrices:
            note("Grass and flowers stay where they are on the current frame.", patch.owner)
        if patch.owner in snapshot.motion.shown:
            note("The GLB shows grass and flowers on every frame.", patch.owner)


def note_unseen(snapshot: Snapshot) -> None:
    """Note what takes part in a render though the camera sees no surface of it."""
    for obj in with_members(in_renders(snapshot.scene)):
        if is_volume(obj):
            snapshot.note(_FACELESS["VOLUME"], obj)
        elif not is_seen(obj) and obj.visible_shadow and tags.ROLE not in obj:
            snapshot.note("What the camera does not see is left out, with its shadow.", obj)


def _losses(obj: Object, shows: set[str]) -> Iterator[str]:
    """Yield what an export loses of an object. `shows` has the types of its faceless instances."""
    yield from (text for kind, text in _FACELESS.items() if kind in (obj.type, *shows))
    if "LIGHT" in shows:
        yield "Lamps that particles or Geometry Nodes instance are left out."
    if obj.type == "LIGHT_PROBE" and tags.ROLE not in obj:
        yield "Light probes are left out."
    modifiers: list[Any] = [modifier for modifier in obj.modifiers if modifier.show_render]
    particles = [m.particle_system.settings for m in modifiers if m.type == "PARTICLE_SYSTEM"]
    if any(each.render_type in ("PATH", "HALO", "LINE") for each in particles):
        yield "Particles that render as hair or as halos are left out."
    is_falling = obj.rigid_body and obj.rigid_body.type == "ACTIVE" and not obj.rigid_body.kinematic
    is_emitting = any(each.type == "EMITTER" for each in particles)
    if is_falling or is_emitting or any(map(_simulates, modifiers)):
        yield _SIMULATED
    for path in sorted(animated_paths(obj) & _HELD.keys()):
        yield f"Its {_HELD[path]} is keyed on and off, but stays as on the current frame."
    if any(_switches_modifier(curve) for curve in keyed_curves(obj)):
        yield "A modifier is keyed on and off, but stays as on the current frame."


def _simulates(modifier: Modifier) -> bool:
    if isinstance(modifier, NodesModifier):
        return any(bake.node and bake.node.type == "SIMULATION_OUTPUT" for bake in modifier.bakes)
    return modifier.type in _SIMULATIONS


def _switches_modifier(curve: FCurve) -> bool:
    path = curve.data_path
    return path.startswith("modifiers[") and path.endswith((".show_render", ".show_viewport"))
