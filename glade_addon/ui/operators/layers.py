"""Adds, removes and arranges layers and their rules."""
# pyright: reportInvalidTypeForm=false

from dataclasses import replace
from math import pi
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Operator, Scene

from ...blender.typed import scene_of
from ...errors import InputError
from ...rebuild.stepwise import Work, finished
from ...rebuild.stored_masks import layer_mask, load_mask, save_mask
from ...recipe import settings_of
from ...recipe.biomes import biome_key
from ...recipe.entries import free_id
from ...recipe.mixes import mix_of, mix_text
from ...recipe.model import suggestion
from ...systems.layers.assets import ASSETS
from ...systems.layers.own_species import species_as_assets
from ...systems.layers.rule_keys import STARTS, starting_values, without_rule
from ...systems.layers.settings import Layer
from .. import active_entries, rebuilds, values
from ..entry_lists import LayerList, LayerView
from ..progress import Reports
from ..roots import glade_properties, root_of
from ..rule_choices import drawn_rules, first_value
from .base import Status, carry_out, prepare_change, reporting

# Of the most copies that a layer may have, the share that a new one starts with at most.
_STARTING_SHARE = 0.1
# The copies that a dab should hold on average, and the widest brush that Paint makes for that.
_IN_A_DAB, _WIDEST = 2, 10


def add_chosen_layer(scene: Scene, asset: str) -> None:
    """Add a layer of the asset that the artist has chosen in the panel, and grow it."""
    work = _grow_or_remove(scene, _add_layer(scene, asset, is_suited=True))
    if root_of(scene) and not bpy.app.background:
        rebuilds.start(scene, work)
    else:
        finished(work)


def _add_layer(scene: Scene, asset: str, is_suited: bool) -> LayerView:
    """Add a layer. One that `is_suited` starts from values that suit its asset."""
    layer = LayerList(scene).add(mix_text({asset: 1}) if asset in species_as_assets() else asset)
    if is_suited and (found := (ASSETS | species_as_assets()).get(asset)):
        start = starting_values(found)
        size = glade_properties(scene).terrain.size
        most = float(f"{_STARTING_SHARE * found.most / size**2:.1g}")
        layer.update(start | {"density": min(found.density, most)})
    return layer


def _grow_or_remove(scene: Scene, layer: LayerView) -> Work[Reports]:
    if root_of(scene):
        try:
            yield from rebuilds.rebuild_now.in_steps(scene)
        except InputError:
            layer.delete()
            raise
    active_entries.choose_layer(scene, layer.id)
    return ()


class GLADE_OT_add_layer(Operator):
    bl_idname = "glade.add_layer"
    bl_label = "Add Layer"
    bl_description = "Scatter copies of this asset over the land, by rules"
    bl_options = {"UNDO"}

    asset: props.StringProperty(
        name="Asset", description="A built-in asset, or one of your species", options={"SKIP_SAVE"}
    )
    suited: props.BoolProperty(
        description="Start from a density and options that suit the asset, as the panel does",
        options={"SKIP_SAVE"},
    )

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        layer = _add_layer(scene_of(context), self.asset, self.suited)
        return carry_out(self, context, _grow_or_remove(scene_of(context), layer))


class _OnLayer(Operator):
    bl_options = {"UNDO"}

    name: props.StringProperty(
        description="A layer's name. Without one, the active layer", options={"SKIP_SAVE"}
    )

    def act(self, scene: Scene, layer: Layer) -> None: ...

    def layer_in(self, scene: Scene) -> Layer:
        layers = {layer.name: layer for layer in values.read_layers(scene)}
        if not self.name and (active := active_entries.active_layer(scene)):
            return active
        if self.name not in layers:
            raise InputError(f"There is no layer {self.name!r}.{suggestion(self.name, layers)}")
        return layers[self.name]

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        self.act(scene_of(context), self.layer_in(scene_of(context)))
        rebuilds.after_tool(scene_of(context))
        return {"FINISHED"}


class GLADE_OT_choose_layer(_OnLayer):
    bl_idname = "glade.choose_layer"
    bl_label = "Choose Layer"
    bl_description = "Show this layer's settings. The number is how many copies it has"
    bl_options = {"UNDO", "INTERNAL"}

    @reporting
    def execute(self, context: Context) -> Status:
        active_entries.choose_layer(scene_of(context), self.layer_in(scene_of(context)).id)
        return {"FINISHED"}


class GLADE_OT_remove_layer(_OnLayer):
    bl_idname = "glade.remove_layer"
    bl_label = "Remove Layer"
    bl_description = "Remove this layer, with its copies and its paint"

    def act(self, scene: Scene, layer: Layer) -> None:
        if near := [each.name for each in values.read_layers(scene) if each.near == layer.name]:
            raise InputError(
                f"{near[0]!r} grows near {layer.name!r}. Remove that layer, or its rule, first."
            )
        drawn_rules.clear()
        LayerView(scene, layer.id).delete()


class GLADE_OT_duplicate_layer(_OnLayer):
    bl_idname = "glade.duplicate_layer"
    bl_label = "Duplicate Layer"
    bl_description = "Add a layer with the same settings and paint, and copies in other places"

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        layer = self.layer_in(scene := scene_of(context))
        layers = [*values.read_layers(scene)]
        twin = replace(layer, id=free_id(layer.name, {each.id for each in layers}), picked="")
        layers.insert(layers.index(layer) + 1, twin)
        values.write_layers(scene, layers)
        return carry_out(self, context, _grow_twin(scene, layer.id, twin.id))


def _grow_twin(scene: Scene, original: int, twin: int) -> Work[Reports]:
    if root := root_of(scene):
        save_mask(root, layer_mask(twin), load_mask(root, layer_mask(original)))
    return (yield from _grow_or_remove(scene, LayerView(scene, twin)))


class GLADE_OT_move_layer(_OnLayer):
    bl_idname = "glade.move_layer"
    bl_label = "Move Layer"
    bl_description = "Move this layer in the list. A layer can give way to those above it"

    direction: props.EnumProperty(items=[("UP", "Up", ""), ("DOWN", "Down", "")])

    def act(self, scene: Scene, layer: Layer) -> None:
        layers, biome = [*values.read_layers(scene)], biome_key(layer.biome)
        # The list shows each biome's layers together.
        places = [at for at, each in enumerate(layers) if biome_key(each.biome) == biome]
        wanted = places.index(layers.index(layer)) + (-1 if self.direction == "UP" else 1)
        if 0 <= wanted < len(places):
            layers.remove(layer)
            layers.insert(places[wanted], layer)
            values.write_layers(scene, layers)
            active_entries.choose_layer(scene, layer.id)


class GLADE_OT_hide_layer(_OnLayer):
    bl_idname = "glade.hide_layer"
    bl_label = "Hide Layer"
    bl_description = settings_of(Layer)["hidden"].tooltip

    def act(self, scene: Scene, layer: Layer) -> None:
        LayerView(scene, layer.id).update({"hidden": not layer.hidden})


class GLADE_OT_solo_layer(_OnLayer):
    bl_idname = "glade.solo_layer"
    bl_label = "Solo Layer"
    bl_description = settings_of(Layer)["solo"].tooltip

    def act(self, scene: Scene, layer: Layer) -> None:
        LayerView(scene, layer.id).update({"solo": not layer.solo})


class GLADE_OT_mix_in(_OnLayer):
    bl_idname = "glade.mix_in"
    bl_label = "Mix In"
    bl_description = "Scatter this asset too. To change its share, edit the layer's Asset"
    bl_options = {"UNDO", "INTERNAL"}

    asset: props.StringProperty(options={"SKIP_SAVE"})

    def act(self, scene: Scene, layer: Layer) -> None:
        mix = mix_of(layer.asset)
        mix[self.asset] = mix.get(self.asset, 0) + 1
        LayerView(scene, layer.id).update({"asset": mix_text(mix)})


class GLADE_OT_restore_picked(_OnLayer):
    bl_idname = "glade.restore_picked"
    bl_label = "Bring Back Picked"
    bl_description = "Grow the copies that Pick took out again. The objects that it made stay"

    def act(self, scene: Scene, layer: Layer) -> None:
        LayerView(scene, layer.id).update({"picked": ""})


_RULES: Any = [(rule, settings_of(Layer)[rule].label, "") for rule in STARTS]


class GLADE_OT_add_rule(_OnLayer):
    bl_idname = "glade.add_rule"
    bl_label = "Add Rule"
    bl_description = "Limit where the layer grows"

    rule: props.EnumProperty(items=_RULES, name="Rule")

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return settings_of(Layer)[properties.rule].tooltip

    def act(self, scene: Scene, layer: Layer) -> None:
        LayerView(scene, layer.id).update({self.rule: first_value(scene, layer, self.rule)})


class GLADE_OT_remove_rule(_OnLayer):
    bl_idname = "glade.remove_rule"
    bl_label = "Remove Rule"
    bl_description = "Take this rule off the layer"

    rule: props.EnumProperty(items=_RULES, name="Rule")

    def act(self, scene: Scene, layer: Layer) -> None:
        drawn_rules.discard((layer.id, self.rule))
        LayerView(scene, layer.id).update(without_rule(self.rule))


class GLADE_OT_paint_layer(_OnLayer):
    bl_idname = "glade.paint_layer"
    bl_label = "Paint Layer"
    bl_description = (
        "Take the brush, to add this layer's copies, or with Ctrl to erase them. "
        "To have them only where you paint, add the rule Painted"
    )

    def act(self, scene: Scene, layer: Layer) -> None:
        brush = glade_properties(scene).brush
        brush.layer_name, brush.mode = layer.name, "add"
        wide_enough = (_IN_A_DAB / pi / max(layer.density, 1e-6)) ** 0.5
        brush.radius = max(brush.radius, min(round(wide_enough, 1), _WIDEST))
        if bpy.context.area:
            bpy.ops.wm.tool_set_by_id(name="glade.brush")
