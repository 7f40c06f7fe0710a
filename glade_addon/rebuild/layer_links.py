"""Keeps a layer's rules on the features that they name, when the artist renames one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import bpy

from ..recipe import FEATURE_KINDS, LayerEntry
from ..recipe.declaration import as_text
from . import tags
from .handles import feature_id, handles
from .stored_layers import store_layers

# The keys of a layer that name a feature.
_NAMING = ("feature", "area")
# On the root: by a layer's id and key, the name that it gave and the feature that then had it.
_LINKS = "glade_layer_links"


def named_handles(scene: bpy.types.Scene) -> dict[str, str]:
    """By the name of each of the artist's handles, its feature's kind and id, as in "area/7"."""
    return {as_text(obj.name): f"{obj.get(tags.ROLE)}/{feature_id(obj)}" for obj in handles(scene)}


def linked_handles(root: bpy.types.Object) -> dict[str, str]:
    """Like `named_handles`, for all that rules have named, which includes those since deleted."""
    return {link["name"]: link["feature"] for link in root.get(_LINKS, {}).values()}


def handle_named(names: Collection[str], name: str) -> str | None:
    """The handle that a name means. A kind's name in small letters means the whole kind.

    Blender adds a number to a handle's name if any other object has it.
    """
    if name in FEATURE_KINDS:
        return None
    alike = (each for each in sorted(names) if tags.stem(each).lower() == name.lower())
    return name if name in names else next(alike, None)


def follow_renames(
    scene: bpy.types.Scene, root: bpy.types.Object, layers: Sequence[LayerEntry]
) -> bool:
    """Store the layers with each feature's present name. Return whether any had changed."""
    before = root[_LINKS].to_dict() if _LINKS in root else {}
    if not (before or any(getattr(layer, key) for layer in layers for key in _NAMING)):
        return False
    keys = named_handles(scene)
    names, links, followed = {key: name for name, key in keys.items()}, {}, []
    for layer in layers:
        for key in (key for key in _NAMING if getattr(layer, key)):
            at, given = f"{layer.id}/{key}", getattr(layer, key)
            link = before.get(at, {})
            known = names.get(link["feature"]) if link.get("name") == given else None
            if name := known or handle_named(keys, given):
                links[at] = {"name": name, "feature": keys[name]}
                layer = replace(layer, **{key: name})
            elif link.get("name") == given:
                links[at] = link
        followed.append(layer)
    if links != before:
        root[_LINKS] = links
    if has_changed := followed != [*layers]:
        store_layers(root, followed)
    return has_changed
