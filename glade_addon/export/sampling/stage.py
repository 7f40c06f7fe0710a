"""A temporary scene that shows what a render shows, with every creature at rest.

Python can only evaluate a scene as the viewport does. On a stage of its own the export can undo
viewport hiding and thinning, without touching the artist's scene.
"""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np
from bpy.types import ID, Depsgraph, NodeTree, Object, Scene

from ....node_groups.systems.layers import far_copies
from ...blender.keys import animated_paths
from ...blender.typed import depsgraph_of, present
from ...geometry.maths import Array
from ...rebuild import tags
from ..scratch import Scratch, evaluate
from .keys import hold
from .mirrors import late_mirrors
from .shown import members_of
from .skins import deformers

# The types of object that Blender turns into a mesh, which they show as an instance.
MESHED_TYPES = ("CURVE", "FONT", "SURFACE", "META")
_SHOWN = {"hide_viewport": False, "hide_render": False, "visible_camera": True}
# The render's counterpart of each viewport setting of modifiers, curves, metaballs and particles.
_RENDERED = {
    "levels": "render_levels",
    "steps": "render_steps",
    "viewport_resolution": "resolution",
    "resolution_u": "render_resolution_u",
    "resolution_v": "render_resolution_v",
    "resolution": "render_resolution",
    "child_percent": "rendered_child_count",
}


class Stage:
    def __init__(
        self,
        scene: Scene,
        root: Object,
        scratch: Scratch,
        objects: Iterable[Object],
        posed: bool = False,
    ) -> None:
        """Put the objects on a new stage. If `posed`, armatures go on deforming their meshes."""
        self.scratch = scratch
        self.root = root
        self.scene = scratch.empty_copy(scene)
        self._posed = posed
        self._rendered_groups: dict[NodeTree, NodeTree] = {}
        # The artist's object that each object on the stage stands for.
        self.cast: dict[Object, Object] = {}
        # Metaballs join by their names, so their copies are made in the order of those.
        for obj in sorted(objects, key=lambda obj: obj.name if obj.type == "META" else ""):
            self.cast[self.enter(obj)] = obj
        actors = {obj: actor for actor, obj in self.cast.items()}
        for actor in filter(is_instanced_by_parent, self.cast):
            inverse = actor.matrix_parent_inverse.copy()
            actor.parent = actors.get(present(actor.parent), actor.parent)
            actor.matrix_parent_inverse = inverse

    def enter(self, obj: Object) -> Object:
        """Put on the stage the object, or a copy if it has anything to change."""
        if _may_render_otherwise(obj):
            obj = self._copy_as_rendered(obj)
        if obj not in self.cast:
            self.scene.collection.objects.link(obj)
        return obj

    def evaluate(self) -> Depsgraph:
        return evaluate(self.scene)

    def shown(self) -> Iterator[tuple[Object, Any]]:
        """Yield each rendered object or instance, with the artist's object that it comes from.

        An instance is valid only until the next one is asked for.
        """
        for instance in cast(Iterable[Any], depsgraph_of(self.scene).object_instances):
            owner = instance.parent if instance.is_instance else instance.object
            is_hidden = instance.object.hide_render or tags.PARKED in instance.object
            if owner.original in self.cast and not (
                is_hidden and instance.object.original != owner.original
            ):
                yield self.cast[owner.original], instance

    def _copy_as_rendered(self, obj: Any) -> Object:
        obj.update_from_editmode()
        copy = self.scratch.add(obj.copy())
        hold(copy, **_SHOWN)
        copy.show_instancer_for_viewport = obj.show_instancer_for_render
        if members_of(obj):
            # The inventory places the members itself, so that each can move.
            copy.instance_type = "NONE"
        if obj.type == "MESH" and obj.data.is_editmode:
            # What modifiers make of a mesh in Edit mode has no attributes to read.
            copy.data = self.scratch.add(obj.data.copy())
        elif obj.type in MESHED_TYPES and for_render(obj.data):
            copy.data = self._changed(obj.data, for_render(obj.data))
        for system in copy.particle_systems:
            whole = {"display_percentage": 100, "display_method": "RENDER"}
            system.settings = self._changed(system.settings, whole | for_render(system.settings))
        posing = [] if self._posed else deformers(copy)
        for mirror in late_mirrors(copy) if posing else ():
            copy.add_rest_position_attribute, mirror.use_mirror_vertex_groups = True, False
        for modifier in copy.modifiers:
            modifier.show_viewport = modifier.show_render and modifier not in posing
            for name, value in for_render(modifier).items():
                setattr(modifier, name, value)
            group = getattr(modifier, "node_group", None)
            if group and group.get(tags.KEY) == far_copies.key:
                modifier.show_viewport = False  # A runtime's eye goes anywhere.
            if group and (rendered := self._as_rendered(group)) != group:
                modifier.node_group = rendered
        return copy

    def _changed(self, block: ID, values: dict[str, object]) -> Any:
        copy = self.scratch.add(block.copy())
        for name, value in values.items():
            setattr(copy, name, value)
        return copy

    def _as_rendered(self, group: Any) -> NodeTree:
        """The group, or a copy in which Is Viewport is false."""
        if group not in self._rendered_groups:
            inner = {
                node.name: self._as_rendered(node.node_tree)
                for node in group.nodes
                if node.type == "GROUP" and node.node_tree
            }
            changed = {n: tree for n, tree in inner.items() if tree != group.nodes[n].node_tree}
            asking = [node.name for node in group.nodes if node.type == "IS_VIEWPORT"]
            copy = self.scratch.add(group.copy()) if changed or asking else group
            for name, tree in changed.items():
                copy.nodes[name].node_tree = tree
            for name in asking:
                false = copy.nodes.new("FunctionNodeInputBool").outputs[0]
                for target in [link.to_socket for link in copy.nodes[name].outputs[0].links]:
                    copy.links.new(false, target)
            self._rendered_groups[group] = copy
        return self._rendered_groups[group]


def is_instanced_by_parent(obj: Object) -> bool:
    return obj.parent is not None and obj.parent.instance_type in ("VERTS", "FACES")


def _may_render_otherwise(obj: Object) -> bool:
    return bool(
        obj.hide_viewport
        or obj.modifiers
        or obj.type in MESHED_TYPES
        or obj.instance_type in ("VERTS", "FACES")
        or is_instanced_by_parent(obj)
        or members_of(obj)
        or animated_paths(obj) & _SHOWN.keys()
    )


def for_render(settings: object) -> dict[str, object]:
    """The values that make the viewport show what a render does."""
    return {
        viewport: getattr(settings, render)
        for viewport, render in _RENDERED.items()
        if hasattr(settings, viewport) and hasattr(settings, render)
        # A curve with a render resolution of 0 renders at the viewport's.
        if getattr(settings, render) or not viewport.startswith("resolution_")
    }


def to_glade(root: Object, depsgraph: Depsgraph) -> Array:
    return np.array(root.evaluated_get(depsgraph).matrix_world.inverted_safe())
