"""Make Canopy: any mesh becomes the envelope of a crown."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.types import Collection, Object
from mathutils import Vector

from ..blender.typed import mesh_data, present
from ..errors import InputError
from ..rebuild import tags
from ..rebuild.ledger import SHARED
from ..rebuild.modifiers import add_modifiers
from ..rebuild.surfaces import surface_of
from ..systems.build import Build
from ..systems.trees.parts import canopy_stack, shell_stack
from ..systems.trees.species import SPECIES

# A card's size as a share of the square root of the crown's area, so any crown takes as many.
CARD_SHARE = 0.055
# A crown of one lobe needs more cards, as it has no other lobes behind it to fill its gaps.
LONE_COVER = 2.2


def checked_envelope(envelope: Object) -> float:
    """An envelope's area. Raises InputError if the object cannot become an envelope."""
    if envelope.library:
        raise InputError(f"{envelope.name!r} is linked from another file. Make it local first.")
    if role := envelope.get(tags.ROLE):
        raise InputError(f"{envelope.name!r} is part of the glade already, as its {role}.")
    return checked_area(envelope)


def checked_area(model: Object) -> float:
    evaluated = model.evaluated_get(bpy.context.evaluated_depsgraph_get())
    has_faces = bool(mesh_data(evaluated).polygons)
    faces = surface_of(evaluated, evaluated.matrix_world).triangles if has_faces else None
    if not faces or faces.areas.sum() < 1e-8:
        raise InputError(f"{model.name!r} has no faces.")
    return float(faces.areas.sum())


def make_canopy(build: Build, envelope: Object, area: float, leaves: str) -> Object:
    """Grow a crown that follows the envelope, which from now on is drawn only as wires."""
    # The foot is found in the world, whatever axes and scale the envelope came with.
    corners = [envelope.matrix_world @ Vector(corner) for corner in envelope.bound_box]
    foot: Any = sum(corners[1:], corners[0]) / 8
    foot.z = min(corner.z for corner in corners)
    shell, crown = grow_crown(build, envelope, area, leaves, envelope.users_collection[0])
    for part in (shell, crown):
        part.parent, part.location = envelope, foot
        part.matrix_parent_inverse = envelope.matrix_world.inverted_safe()
    if shell.name in present(bpy.context.view_layer).objects:
        shell.hide_set(True)
    return crown


def grow_crown(
    build: Build, envelope: Object, area: float, leaves: str, home: Collection
) -> list[Object]:
    """Make and return two objects: the shell that lends its normals, and the crown."""
    usual = next(species for species in SPECIES.values() if species.leaves == leaves)
    card_size = usual.card_size / SPECIES["thick"].card_size * CARD_SHARE * area**0.5
    species = replace(usual, card_size=card_size, cover=LONE_COVER * usual.cover, open_below=0)

    def part(role: str) -> Object:
        name = f"{envelope.name} {role.title()}"
        made = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        made[tags.ROLE] = role
        home.objects.link(made)
        return made

    shell, crown = part("shell"), part("canopy")
    with build.ledger.working_for(SHARED):
        add_modifiers(shell, shell_stack(build, envelope, species))
        add_modifiers(crown, canopy_stack(build, envelope, shell, species))
    envelope[tags.ROLE] = "envelope"
    for guide in (envelope, shell):
        guide.hide_render, guide.display_type = True, "WIRE"
    return [shell, crown]
