"""What the brush works on, and the properties by which the panel chooses it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import Scene

from ..authoring.painting.masking import modes_for
from ..authoring.painting.subjects import Subject, subject_named, subjects
from ..blender.typed import scene_of
from ..errors import InputError
from ..rebuild.stored_masks import BIOME, GROUND, LAYER
from ..recipe import settings_of
from ..recipe.brush import Brush
from . import icons, tool_settings, values
from .active_entries import active_layer, choose_layer
from .biome_list import choosable_biomes
from .views import choice_view, lasting_items, view

_DECLARED = settings_of(Brush)
_TARGETS = {
    **_DECLARED["layer"].choices,
    LAYER: "One of the glade's layers",
    GROUND: "What the ground is made of: dirt, sand, rock, moss or leaf litter",
    BIOME: "A kind of country, with its plants and its ground",
}


def all_subjects(scene: Scene) -> list[Subject]:
    return subjects(values.read_layers(scene), choosable_biomes(scene))


def chosen_subject(scene: Scene) -> Subject | None:
    """What `brush.layer_name` names, or None if that is empty."""
    name = str(tool_settings.read(scene, "brush", "layer_name"))
    return subject_named(name, all_subjects(scene)) if name else None


def choose_subject(scene: Scene, subject: Subject) -> None:
    tool_settings.write(scene, "brush", "layer_name", subject.name)
    if tool_settings.read(scene, "brush", "mode") not in modes_for(subject.family):
        tool_settings.write(scene, "brush", "mode", "add")
    for layer in values.read_layers(scene):
        if layer.name == subject.name:
            choose_layer(scene, layer.id)


def brush_views() -> dict[str, Any]:
    """The brush's properties that do more than store a value."""
    layer, name = _DECLARED["layer"], _DECLARED["layer_name"]
    return {
        "layer": choice_view(
            layer.choices,
            lambda scene: tool_settings.read(scene, "brush", "layer"),
            _choose_target,
            name=layer.label,
            description=layer.tooltip,
        ),
        "layer_name": view(
            StringProperty,
            lambda scene: tool_settings.read(scene, "brush", "layer_name"),
            lambda scene, text: tool_settings.write(scene, "brush", "layer_name", text),
            name=name.label,
            description=name.tooltip,
        ),
        "target": choice_view(
            _TARGETS, _target, _choose_target, name="Paints", description=layer.tooltip
        ),
        "subject": view(
            EnumProperty,
            _subject_index,
            lambda scene, index: choose_subject(scene, _alike(scene)[index]),
            items=_subject_items,
            name="Brush Subject",
            description="Which one the brush paints",
        ),
    }


def _known_subject(scene: Scene) -> Subject | None:
    with suppress(InputError):
        return chosen_subject(scene)


def _target(scene: Scene) -> str:
    if not tool_settings.read(scene, "brush", "layer_name"):
        return str(tool_settings.read(scene, "brush", "layer"))
    return subject.family if (subject := _known_subject(scene)) else LAYER


def _choose_target(scene: Scene, target: str) -> None:
    if target in _DECLARED["layer"].choices:
        tool_settings.write(scene, "brush", "layer", target)
        tool_settings.write(scene, "brush", "layer_name", "")
        return
    if not (choices := [each for each in all_subjects(scene) if each.family == target]):
        raise InputError(f"There is no {target} to paint. Add one first.")
    active = [each for each in choices if each.name == getattr(active_layer(scene), "name", "")]
    choose_subject(scene, (active or choices)[0])


def _alike(scene: Scene) -> Sequence[Subject]:
    """The subjects of the same family as the chosen one."""
    target = _target(scene)
    with suppress(InputError):
        return [each for each in all_subjects(scene) if each.family == target]
    return []


def _subject_index(scene: Scene) -> int:
    subject, alike = _known_subject(scene), _alike(scene)
    return alike.index(subject) if subject in alike else -1


def _subject_items(group: bpy.types.PropertyGroup, context: Any) -> Any:
    scene = group.id_data if isinstance(group.id_data, Scene) else scene_of(context)
    layers = {layer.name: icons.layer_picture(layer) for layer in values.read_layers(scene)}
    return lasting_items(
        *(
            (each.name, each.label, "", layers.get(each.name) or icons.thumbnail(each.name), at)
            for at, each in enumerate(_alike(scene))
        )
    )
