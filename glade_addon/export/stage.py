"""A temporary scene that shows what a render shows of the glade, and nothing else.

Python can only evaluate a scene as the viewport does. On a stage of its own the export can undo
viewport hiding and thinning, without touching the artist's scene.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...node_groups.shell import scene_property
from ..compat import compositor, stop_compositor
from ..scene import tags
from ..shapes.maths import Array
from .scratch import Scratch

# Roles whose materials give them their shape, so that plain shading cannot show them.
SHADER_DRAWN = ("firefly", "precipitation", "dome")


class Stage:
    def __init__(self, scene: Any, root: Any, scratch: Scratch) -> None:
        self.scratch = scratch
        self.root = root
        # A copy keeps the frame, and the drivers that feed the materials.
        self.scene = scratch.add(scene.copy())
        self.scene.render.use_simplify = False
        if compositor(self.scene):
            # It names the artist's scene, which would then be evaluated too.
            stop_compositor(self.scene)
        for members in (self.scene.collection.children, self.scene.collection.objects):
            for member in list(members):
                members.unlink(member)
        # By object on the stage, the artist's object that it stands for.
        self.cast: dict[Any, Any] = {}
        for obj in dict.fromkeys(_glade_objects(scene.view_layers[0].layer_collection, root)):
            self._enter(self._copy_as_rendered(obj) if _needs_copy(obj) else obj, obj)

    @property
    def depsgraph(self) -> Any:
        return self.scene.view_layers[0].depsgraph

    def evaluate(self) -> None:
        # Unlike `view_layer.update`, this writes no animated value back to the artist's objects.
        self.scene.frame_set(self.scene.frame_current, subframe=self.scene.frame_subframe)

    def shown(self) -> Iterator[tuple[Any, Any]]:
        """Each rendered object or instance, after the artist's object that it comes from.

        An instance is valid only until the next one is asked for.
        """
        for instance in self.depsgraph.object_instances:
            owner = instance.parent if instance.is_instance else instance.object
            if owner.original in self.cast and not (
                owner.hide_render or instance.object.hide_render
            ):
                yield self.cast[owner.original], instance

    def world_to_glade(self) -> Array:
        return np.array(self.root.evaluated_get(self.depsgraph).matrix_world.inverted_safe())

    def uniform(self, name: str) -> float | list[float]:
        value = self.depsgraph.scene_eval.get(scene_property(name), 0.0)
        return np.array(value, float).round(6).tolist()

    def _enter(self, actor: Any, original: Any) -> None:
        self.scene.collection.objects.link(actor)
        self.cast[actor] = original

    def _copy_as_rendered(self, obj: Any) -> Any:
        obj.update_from_editmode()
        copy = self.scratch.add(obj.copy())
        copy.hide_viewport = False
        for modifier in copy.modifiers:
            modifier.show_viewport = modifier.show_render
            if hasattr(modifier, "render_levels"):
                modifier.levels = modifier.render_levels
        return copy


def _glade_objects(layer: Any, root: Any, in_glade: bool = False) -> Iterator[Any]:
    """What Glade made, and what the artist put in its collection or under its root."""
    collection = layer.collection
    if layer.exclude or collection.hide_render:
        return
    in_glade = in_glade or collection.get(tags.ID) == root[tags.ID]
    for obj in collection.objects:
        is_plain = obj != root and obj.get(tags.ROLE) not in SHADER_DRAWN
        if is_plain and (in_glade or _is_of_glade(obj, root)):
            yield obj
    for child in layer.children:
        yield from _glade_objects(child, root, in_glade)


def _is_of_glade(obj: Any, root: Any) -> bool:
    return bool(obj) and (obj.get(tags.ID) == root[tags.ID] or _is_of_glade(obj.parent, root))


def _needs_copy(obj: Any) -> bool:
    """Whether the viewport shows it unlike a render, or the export is going to change it."""
    differs = any(
        modifier.show_viewport != modifier.show_render or hasattr(modifier, "render_levels")
        for modifier in obj.modifiers
    )
    return differs or obj.hide_viewport or obj.get(tags.ROLE) == "grass"
