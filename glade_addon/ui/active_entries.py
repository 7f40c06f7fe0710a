"""The feature and the layer whose settings the panels show, and the properties that view them."""

from collections.abc import Callable
from contextlib import suppress

import bpy
from bpy.props import IntProperty, StringProperty

from ...node_groups.group import title
from ..blender.typed import scene_of, view_layer_of
from ..errors import InputError
from ..rebuild import tags
from ..rebuild.handles import is_handle
from ..recipe import FEATURE_KINDS, Value, settings_of
from ..systems.layers.assets import ASSETS
from ..systems.layers.own_species import all_species
from ..systems.layers.rule_keys import STARTS
from ..systems.layers.settings import Layer
from . import tool_settings, values
from .entry_lists import LayerView, change_feature
from .layer_objects import layer_id_of, layer_objects
from .operators.base import enter_object_mode, select_only
from .roots import root_if_editable
from .rule_choices import names_for
from .views import declared_view, view

# On the root: the id of the layer that the panel shows.
_ACTIVE_LAYER = "glade_active_layer"


def is_listed(obj: bpy.types.Object) -> bool:
    """Whether an object is the handle of a feature, drawn or composed."""
    return tags.FEATURE in obj and tags.UNWANTED not in obj and not obj.library


def active_handle(scene: bpy.types.Scene) -> bpy.types.Object | None:
    """The active object, or the handle of the feature that made it."""
    active = active_object(scene)
    if active is None or is_listed(active):
        return active
    if (maker := active.get(tags.MADE_BY)) is None:
        return None
    found = [obj for obj in scene.objects if obj.get(tags.FEATURE) == maker and is_listed(obj)]
    # All composed handles have the same id. A part has its handle's step, or its kind in its key.
    kind, step = active.get(tags.KEY, "").partition("/")[0], active.get(tags.SYSTEM)
    own = (obj for obj in found if obj.get(tags.ROLE) == kind or obj.get(tags.SYSTEM) == step)
    return next(iter(found) if maker else own, None)


def active_layer(scene: bpy.types.Scene) -> Layer | None:
    """The layer whose copies are the active object, or else the one that was last chosen."""
    root, layers = root_if_editable(scene), values.read_layers(scene)
    number = layer_id_of(active_object(scene)) or (root and root.get(_ACTIVE_LAYER))
    return next((layer for layer in layers if layer.id == number), layers[-1] if layers else None)


def choose_layer(scene: bpy.types.Scene, number: int) -> None:
    """Show a layer in the panel. The selection and the brush follow, if they are on a layer."""
    if not (root := root_if_editable(scene)):
        return
    root[_ACTIVE_LAYER] = number
    if layer_id_of(active_object(scene)) not in (None, number):
        enter_object_mode(bpy.context)
        view_layer_of(bpy.context).objects.active = None
        select_only(bpy.context, [obj for each, obj in layer_objects(scene) if each == number])
    names = {layer.id: layer.name for layer in values.read_layers(scene)}
    if tool_settings.read(scene, "brush", "layer_name") in names.values():
        tool_settings.write(scene, "brush", "layer_name", names.get(number, ""))


def follow_selection(scene: bpy.types.Scene) -> None:
    """Keep a layer that was clicked as the chosen one, for when something else is clicked."""
    number, root = layer_id_of(active_object(scene)), root_if_editable(scene)
    if number and root and root.get(_ACTIVE_LAYER) != number:
        choose_layer(scene, number)


def active_object(scene: bpy.types.Scene) -> bpy.types.Object | None:
    view_layer = bpy.context.view_layer
    return view_layer.objects.active if view_layer and view_layer.id_data == scene else None


def feature_views(kind: str) -> dict[str, object]:
    """By key, a property for each setting of the active feature, while that is of this kind."""

    def handle(scene: bpy.types.Scene) -> bpy.types.Object | None:
        obj = active_handle(scene)
        return obj if obj and is_handle(obj) and obj.get(tags.ROLE) == kind else None

    def read(scene: bpy.types.Scene, key: str) -> object:
        stored = (obj := handle(scene)) and obj.get(tags.FEATURE_SETTINGS)
        return stored.to_dict().get(key) if stored and hasattr(stored, "to_dict") else None

    def write(scene: bpy.types.Scene, key: str, value: Value) -> None:
        change_feature(scene, handle(scene), {key: value})

    return entry_views(FEATURE_KINDS[kind].settings, read, write)


def layer_views() -> dict[str, object]:
    """By key, a property for each setting of the active layer."""

    def read(scene: bpy.types.Scene, key: str) -> object:
        with suppress(InputError):
            return getattr(active_layer(scene), key, None)

    def write(scene: bpy.types.Scene, key: str, value: Value) -> None:
        if not (layer := active_layer(scene)):
            raise InputError("Add a layer first.")
        LayerView(scene, layer.id).update({key: value})

    def searched(key: str) -> object:
        def choices(_group: object, context: bpy.types.Context, _typed: str) -> list[str]:
            if key == "asset":
                return [*asset_labels()]
            layer = active_layer(scene_of(context))
            return names_for(scene_of(context), layer, key) if layer else []

        declared = settings_of(Layer)[key]
        return view(
            StringProperty,
            lambda scene: read(scene, key) or "",
            lambda scene, name: write(scene, key, name or str(declared.default)),
            name=declared.label,
            description=declared.tooltip,
            search=choices,
            search_options={"SUGGESTION"},
        )

    named = ("asset", "biome", *(rule for rule, start in STARTS.items() if start == ""))
    return entry_views(Layer, read, write) | {key: searched(key) for key in named}


def asset_labels() -> dict[str, str]:
    """By the name that a layer gives it, what a menu calls each asset and species."""
    own = {species.name: species.name for species in all_species().values()}
    return {name: title(name) for name in ASSETS} | own


def feature_index_view() -> object:
    """The place of the active handle among the scene's objects, for the panel's list."""

    def read(scene: bpy.types.Scene) -> int:
        handle = active_handle(scene)
        return next((at for at, obj in enumerate(scene.objects) if obj == handle), -1)

    def write(scene: bpy.types.Scene, index: int) -> None:
        if bpy.context.mode == "OBJECT" and 0 <= index < len(scene.objects):
            select_only(bpy.context, [scene.objects[index]])

    return view(IntProperty, read, write, name="Feature", description="Click to select it")


def entry_views(
    declared: type,
    read: Callable[[bpy.types.Scene, str], object],
    write: Callable[[bpy.types.Scene, str, Value], None],
) -> dict[str, object]:
    def one(key: str) -> object:
        each = settings_of(declared)[key]

        def read_or_default(scene: bpy.types.Scene) -> Value:
            value = each.accept(read(scene, key))
            return each.default if value is None else value

        return declared_view(each, read_or_default, lambda scene, value: write(scene, key, value))

    return {key: one(key) for key in settings_of(declared)}
