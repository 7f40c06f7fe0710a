"""Which objects a render shows, on any frame."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bpy.types import Collection, LayerCollection, NodesModifier, Object, Scene

from ...blender.compat import modifier_input
from ...rebuild import tags
from ...rebuild.modifiers import input_identifiers
from .keys import has_keyed_visibility


def rendered_objects(scene: Scene) -> list[Object]:
    """What the camera sees in the scene's first view layer, and the cameras and lamps."""
    found = [obj for obj in in_renders(scene) if is_seen(obj)]
    camera = [scene.camera] if scene.camera in _in_view_layer(scene) else []
    return [
        obj
        for obj in dict.fromkeys([*found, *camera])
        if obj and obj.get(tags.ROLE) != "root" and tags.PARKED not in obj
    ]


def in_renders(scene: Scene) -> list[Object]:
    """All that takes part in a render, even if only by its shadow or its fog."""
    return list(filter(_renders, _in_view_layer(scene)))


def is_seen(obj: Object) -> bool:
    is_direct = obj.visible_camera or obj.type in ("LIGHT", "CAMERA") or has_keyed_visibility(obj)
    return is_direct and not is_volume(obj)


def is_volume(obj: Object) -> bool:
    """Whether an object only bounds some fog, and has no surface."""
    trees: list[Any] = [slot.material and slot.material.node_tree for slot in obj.material_slots]
    ends = [tree and tree.get_output_node("EEVEE") for tree in trees]
    return bool(ends) and all(
        end and end.inputs["Volume"].is_linked and not end.inputs["Surface"].is_linked
        for end in ends
    )


def holdouts(scene: Scene) -> set[Object]:
    """The objects of the collections that the view layer holds out."""
    layers = _layer_collections(scene.view_layers[0].layer_collection)
    return {obj for layer in layers if layer.holdout for obj in layer.collection.all_objects}


def members_of(obj: Object) -> list[Object]:
    """The rendered objects of the artist's collection that an object instances, if it does."""
    collection = obj.instance_collection if obj.instance_type == "COLLECTION" else None
    if not collection or any(tags.ROLE in member for member in collection.all_objects):
        return []
    return list(filter(_renders, dict.fromkeys(_within(collection))))


def with_members(objects: Iterable[Object]) -> list[Object]:
    """The objects, and all that they instance of the artist's collections, however deeply."""
    found = dict.fromkeys(objects)
    waiting = list(found)
    while waiting:
        new = [member for member in members_of(waiting.pop()) if member not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return list(found)


def with_dependants(scene: Scene, objects: Sequence[Object]) -> list[Object]:
    """The objects, the rendered objects under them, and the canopies that fill them."""

    def fills_one(obj: Object) -> bool:
        grown = (m for m in obj.modifiers if isinstance(m, NodesModifier) and m.node_group)
        given = (
            modifier_input(m, i) for m in grown for i in input_identifiers(m.node_group).values()
        )
        return obj.get(tags.ROLE) == "canopy" and any(value in objects for value in given)

    shown = set(rendered_objects(scene))
    below = (child for obj in objects for child in obj.children_recursive if child in shown)
    own = (obj for obj in objects if obj.get(tags.ROLE) not in ("envelope", "shell"))
    found = dict.fromkeys([*own, *below, *filter(fills_one, scene.objects)])
    return [obj for obj in found if tags.PARKED not in obj]


def _renders(obj: Object) -> bool:
    return tags.PARKED not in obj and (not obj.hide_render or has_keyed_visibility(obj))


def _in_view_layer(scene: Scene) -> list[Object]:
    layers = _layer_collections(scene.view_layers[0].layer_collection)
    own = [obj for layer in layers for obj in layer.collection.objects]
    behind = _in_view_layer(scene.background_set) if scene.background_set else []
    return list(dict.fromkeys([*own, *behind]))


def _layer_collections(layer: LayerCollection) -> Iterator[LayerCollection]:
    if not (layer.exclude or layer.collection.hide_render):
        yield layer
        for child in layer.children:
            yield from _layer_collections(child)


def _within(collection: Collection) -> Iterator[Object]:
    if not collection.hide_render:
        yield from collection.objects
        for child in collection.children:
            yield from _within(child)
