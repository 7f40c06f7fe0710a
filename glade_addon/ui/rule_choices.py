"""What a rule that names something can name in a scene, and what a new rule starts from."""

import bpy
import numpy as np
from bpy.types import Collection, Scene

from .. import scene as glade
from ..errors import InputError
from ..rebuild import tags
from ..rebuild.handles import handles
from ..rebuild.links import linked
from ..rebuild.placement import with_roles
from ..rebuild.stored_biomes import read_biomes
from ..recipe import FEATURE_KINDS, Value, settings_of
from ..systems.layers.rule_keys import STARTS
from ..systems.layers.settings import FAR, Layer
from ..systems.terrain.ground import ground_of
from . import values
from .roots import root_of

# The layer's id and the name of each rule that the panel has shown. Its row stays while a drag
# takes its range through the one that excludes nothing.
drawn_rules: set[tuple[int, str]] = set()


def names_for(scene: Scene, layer: Layer, rule: str) -> list[str]:
    match rule:
        case "feature":
            drawn = sorted(handles(scene), key=lambda obj: obj.name)
            kinds = {obj.get(tags.ROLE) for obj in scene.objects if tags.FEATURE in obj}
            return [obj.name for obj in drawn] + [kind for kind in FEATURE_KINDS if kind in kinds]
        case "area":
            names = sorted(obj.name for obj in handles(scene) if obj.get(tags.ROLE) == "area")
            return [*names, "area"] if names else []
        case "vertex_group":
            return [*{group.name: None for obj in _floors(scene) for group in obj.vertex_groups}]
        case "image":
            pictures = (image for image in bpy.data.images if image.type in ("IMAGE", "UV_TEST"))
            return [image.name for image in pictures if tags.ID not in image]
        case "biome":
            root = root_of(scene)
            return [biome.name for biome in read_biomes(root)] if root else []
        case "near":
            return [each.name for each in values.read_layers(scene) if each.id != layer.id]
    return []


def first_value(scene: Scene, layer: Layer, rule: str) -> Value:
    """A value for a new rule that already shows what the rule does."""
    if rule == "height" and root_of(scene):
        ground = ground_of(glade.open_build(scene))
        return round(float(np.median(ground.heights[ground.square, ground.square])), 1), FAR
    if STARTS[rule] != "":
        return STARTS[rule]
    if not (names := names_for(scene, layer, rule)):
        raise InputError(f"{settings_of(Layer)[rule].label}: this scene has none to choose.")
    return names[0]


def _floors(scene: Scene) -> list[bpy.types.Object]:
    root = root_of(scene)
    level, ground = (root and linked(scene, root, name) for name in ("level", "ground"))
    members = level.all_objects if isinstance(level, Collection) else ()
    return [*filter(None, [ground]), *members, *with_roles(scene, "terrain")]
