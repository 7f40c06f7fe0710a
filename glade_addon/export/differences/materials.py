"""What is lost of the artist's materials, besides the nodes that cannot be read."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bpy.types import Material, NodeTree, Object, Scene, World

from ....node_groups.shell import SKY_MIRROR, UNPAIRED
from ....node_groups.translate.nodes import is_curved
from ...blender.images import is_missing
from ...blender.keys import animated_paths
from ...blender.typed import image_size, present
from ...rebuild import tags
from ..sampling.curves import is_constant
from ..sampling.images import LARGEST
from ..sampling.keyed_nodes import is_followed, trees_of
from ..sampling.models import numeric_properties
from ..sampling.snapshot import Snapshot

# What the player and the kits lose, by the kind of a material's shader or its way of blending.
_PLAYED = {
    "bsdf": "The player and the kits light a plain material as Glade's master material is lit,"
    " with no metal, glass or reflections.",
    "mirror": "The player and the kits mirror the scene only in the nearest level surface that"
    " stands still. All others mirror the sky.",
    "blended": "The player and the kits give what is partly clear no shadow, and do not sort it by"
    " depth. The kits may blend it darker or lighter.",
}
_READ_SPACES = ("sRGB", "Linear Rec.709")
_KEYED_SETTING = "a node's setting is keyed, but stays as on the current frame"


def note_materials(snapshot: Snapshot) -> None:
    for material, users in snapshot.report.users.items():
        for loss in _losses(material, list(users), snapshot) if material else ():
            snapshot.note(f"In {material.name!r}, {loss}.", material)
    for value, rows in snapshot.keyed.rows().items():
        if not is_constant(rows):
            materials = [
                each for each in snapshot.keyed.users[value] if each in snapshot.report.users
            ]
            if materials:
                snapshot.note(
                    "The GLB has keyed colours and values as on the current frame.", *materials
                )


def note_played_materials(snapshot: Snapshot) -> None:
    shading, world = snapshot.shading, snapshot.scene.world
    if world:
        for loss in _world_losses(world, snapshot):
            snapshot.note(f"In {world.name!r}, {loss}.", world)
    for material in snapshot.report.users:
        if material and tags.KEY in material:
            continue
        kinds = {lobe.kind for lobe in shading.lobes(material, "EEVEE")[0]}
        kinds.add(shading.shaded(material)[1])
        for kind in sorted(kinds & _PLAYED.keys()):
            snapshot.note(_PLAYED[kind], material)


def _losses(material: Material, users: list[Object], snapshot: Snapshot) -> Iterator[str]:
    trees = trees_of(material)
    for tree in trees:
        if not all(map(is_followed, animated_paths(tree))):
            yield _KEYED_SETTING
        for node in _artists_nodes(tree):
            yield from _node_losses(node, users, snapshot)
    end = trees[0].get_output_node("EEVEE") if trees and tags.KEY not in material else None
    if end and end.inputs["Volume"].is_linked:
        yield "the volume is left out, but for the thickness of glass in the GLB"
    if end and end.inputs["Displacement"].is_linked:
        is_bump = material.displacement_method == "BUMP"
        yield f"the displacement is left out{'' if is_bump else ' of the GLB'}"


def _world_losses(world: World, snapshot: Snapshot) -> Iterator[str]:
    for tree in trees_of(world):
        if not all(map(is_followed, animated_paths(tree))):
            yield _KEYED_SETTING
        for node in filter(_has_artists_image, _artists_nodes(tree)):
            yield from (
                f"the image {node.image.name!r} {each}" for each in _source_losses(node, snapshot)
            )


def _artists_nodes(tree: NodeTree) -> list[Any]:
    """The artist's nodes that are in use in a tree. Glade's own groups are all read in full."""
    nodes = tree.nodes if tags.KEY not in tree else ()
    return [node for node in nodes if not node.mute and any(s.is_linked for s in node.outputs)]


def _has_artists_image(node: Any) -> bool:
    is_texture = node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT")
    return bool(is_texture and node.image and tags.KEY not in node.image)


def _node_losses(node: Any, users: list[Object], snapshot: Snapshot) -> Iterator[str]:
    def is_set(name: str, usual: float) -> bool:
        socket = node.inputs[name]
        value = socket.default_value
        return socket.is_linked or (value if socket.type == "VALUE" else min(value[:3])) != usual

    match node.type:
        case "TEX_IMAGE" | "TEX_ENVIRONMENT" if _has_artists_image(node):
            yield from (
                f"the image {node.image.name!r} {each}" for each in _image_losses(node, snapshot)
            )
        case "HOLDOUT":
            yield "the holdout is black, and cuts no hole in the picture"
        case "BSDF_TRANSPARENT" if is_set("Color", 1):
            yield "what is clear has no tint"
        case "BSDF_PRINCIPLED" if is_set("Subsurface Weight", 0):
            yield "subsurface scattering is left out"
        case "BSDF_PRINCIPLED" if is_set("Coat Weight", 0) and is_set("Coat Tint", 1):
            yield "the coat has no tint"
        case "TEX_COORD" if node.outputs["Object"].is_linked and _is_deformed(users, snapshot):
            yield "Object coordinates stick to a mesh that deforms, where in Blender they do not"
        case "NEW_GEOMETRY" if node.outputs["True Normal"].is_linked:
            yield "True Normal is the smooth normal"
        case "OBJECT_INFO" if node.outputs["Random"].is_linked:
            yield "Random has other values than in Blender"
        case "VALTORGB" if is_curved(node.color_ramp) and _has_keyed_stop(node):
            yield "a curved colour ramp is keyed, but stays as on the current frame"
        case "ATTRIBUTE" if node.attribute_name == SKY_MIRROR:
            pass  # A renderer has its own rule for which water mirrors the scene.
        case "ATTRIBUTE" if node.attribute_type in ("OBJECT", "INSTANCER"):
            name = node.attribute_name
            if any(f'["{name}"]' in animated_paths(obj) for obj in users):
                yield f"the attribute {name!r} is keyed, but stays as on the current frame"
            if not _is_shared(name, users):
                yield f"the attribute {name!r} is one value for a mesh and all its copies"
        case "ATTRIBUTE" if (
            node.attribute_type == "VIEW_LAYER" and node.attribute_name not in UNPAIRED
        ):
            name = node.attribute_name
            if name not in snapshot.shading.shared and _is_in_scene(name, snapshot.scene):
                yield f"the attribute {name!r} is 0, as only the scene's custom properties are read"


def _image_losses(node: Any, snapshot: Snapshot) -> Iterator[str]:
    image, largest = snapshot.shading.image_of(node), min(snapshot.profile.texture_size, LARGEST)
    space = present(image.colorspace_settings)
    yield from _source_losses(node, snapshot)
    if max(image_size(image)) > largest:
        yield f"is shrunk to {largest} pixels"
    if not (image.is_float or space.is_data or space.name in _READ_SPACES):
        yield f"is not converted from {space.name}"
    if node.interpolation in ("Cubic", "Smart"):
        yield "is filtered as Linear"


def _source_losses(node: Any, snapshot: Snapshot) -> Iterator[str]:
    if is_missing(snapshot.shading.image_of(node)):
        yield "is missing, and shows in magenta"
    elif node.image.source == "SEQUENCE":
        yield "stays as on the current frame"
    elif node.image.source == "MOVIE":
        yield "stands still, on one frame of the movie"
    if node.projection == "MIRROR_BALL":
        yield "is read as Equirectangular"


def _is_in_scene(path: str, scene: Scene) -> bool:
    """Whether Blender finds something where an Attribute node of the view layer looks."""
    for holder in filter(None, (scene.view_layers[0], scene, scene.world)):
        with suppress(ValueError):
            return path in holder or holder.path_resolve(path) is not None
    return False


def _is_deformed(users: list[Object], snapshot: Snapshot) -> bool:
    own = (placed for obj in users for placed in snapshot.inventory.own[obj])
    return any(placed.skin or not is_constant(snapshot.weights_of(placed)) for placed in own)


def _has_keyed_stop(node: Any) -> bool:
    own = f"{node.path_from_id()}.color_ramp"
    return any(path.startswith(own) for path in animated_paths(node.id_data))


def _is_shared(name: str, users: list[Object]) -> bool:
    """Whether all the users have this custom property, with the same value."""
    rows = [numeric_properties(obj).get(name) for obj in users]
    values = {None if row is None else row.tobytes() for row in rows}
    return len(values) == 1 and None not in values
