"""Shape keys, kept as attributes of a model's mesh so that they follow its vertices."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from bpy.types import Key, Object

from ...blender.meshes import read_attribute, read_values, write_attribute
from ...blender.typed import mesh_data
from ...geometry.maths import Array
from ...rebuild import tags
from ..scratch import Scratch
from .models import Model
from .stage import Stage
from .surfaces import Surface, unit_or_up


def shape_keys(obj: Object) -> Key | None:
    """The object's shape keys, if they are of the kind that adds up."""
    keys: Key | None = getattr(obj.data, "shape_keys", None) if obj.type == "MESH" else None
    if not (keys and keys.use_relative and len(keys.key_blocks) > 1):
        return None
    return keys if keys.animation_data or tags.ROLE not in obj else None


def store_shapes(
    model: Model, obj: Object, scratch: Scratch, staged: Callable[[Object], Stage]
) -> None:
    """Store an object's shape keys in its model, unless one changes how many vertices its modifiers
    make.
    """
    holder: Any = scratch.add(obj.copy())
    holder.data = scratch.add(holder.data.copy())
    holder.data.shape_keys.animation_data_clear()
    stage = staged(holder)
    keys, (actor,) = holder.data.shape_keys.key_blocks[1:], stage.cast
    for key in keys:
        # Mute goes into a key's weight. Show Only Shape Key takes no notice of weights.
        key.mute = key.mute and holder.show_only_shape_key

    def shaped_by(chosen: object) -> tuple[Array, Array]:
        for key in keys:
            key.slider_min, key.slider_max, key.value = 0, 1, key == chosen
        mesh = mesh_data(actor.evaluated_get(stage.evaluate()))
        normals = read_values(mesh.corner_normals, "vector", 3)
        return read_attribute(mesh.attributes["position"]), normals

    shapes, sizes = [*map(shaped_by, [None, *keys])], (model.mesh.vertices, model.mesh.loops)
    if all([*map(len, shape)] == [*map(len, sizes)] for shape in shapes):
        for number, (positions, normals) in enumerate(shapes):
            write_attribute(model.mesh, _name(number, "position"), positions)
            write_attribute(model.mesh, _name(number, "normal"), normals, "CORNER")
        model.shapes = [key.name for key in keys]
        model.reread()


def at_rest(surface: Surface) -> Surface:
    """A surface with every shape key at 0."""
    positions, normals = _shape(surface, 0)
    return replace(surface, positions=positions, normals=normals)


def offsets(surface: Surface, count: int) -> Array:
    """What each key adds to the position and the normal, indexed [key, vertex, 6]."""
    shapes = np.array([np.hstack(_shape(surface, number)) for number in range(count + 1)])
    return shapes[1:] - shapes[0]


def _shape(surface: Surface, number: int) -> tuple[Array, Array]:
    positions, normals = (surface.attributes[_name(number, p)] for p in ("position", "normal"))
    return positions, unit_or_up(normals)


def _name(number: int, part: str) -> str:
    return f"glade_shape_{number}_{part}"
