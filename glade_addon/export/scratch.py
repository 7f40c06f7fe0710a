"""Blender data that an export makes for itself, and takes away again."""

from typing import Any, Self, TypeVar, cast

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Image, NodeTree, Scene

from ...node_groups.group import Group, title
from ..blender.compat import compositor, stop_compositor
from ..blender.typed import depsgraph_of, set_pixels
from ..geometry.textures import TEXTURES
from ..rebuild import tags

_Block = TypeVar("_Block", bound=ID)


class Scratch:
    """Holds temporary blocks, and deletes them on exit.

    It is also the node builder's library: it gives the glade's own data, or makes what that lacks.
    """

    def __init__(self, root: bpy.types.Object) -> None:
        self._made: list[ID] = []
        self._shared: dict[tuple[str, str], list[Any]] = {}
        for kind in ("node_groups", "images"):
            for block in getattr(bpy.data, kind):
                if block.get(tags.ID) == root[tags.ID]:
                    self._shared.setdefault((kind, block[tags.KEY]), []).append(block)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        bpy.data.batch_remove(self._made)

    def add(self, block: _Block) -> _Block:
        self._made.append(block)
        return block

    def empty_copy(self, scene: Scene) -> Scene:
        """A scene with no objects, but the same frame, and the drivers that feed the materials."""
        copy = self.add(scene.copy())
        copy.render.use_simplify, copy.camera, copy.background_set = False, None, None
        copy.timeline_markers.clear()
        if compositor(copy):
            # It names the artist's scene, which would then be evaluated too.
            stop_compositor(copy)
        for members in cast(Any, (copy.collection.children, copy.collection.objects)):
            for member in list(members):
                members.unlink(member)
        return copy

    def has(self, group: Group[..., Any]) -> bool:
        return ("node_groups", group.key) in self._shared

    def group(self, group: Group[..., Any]) -> NodeTree:
        address = ("node_groups", group.key)
        if address not in self._shared:
            tree_type: Any = group.tree_type
            tree = self.add(bpy.data.node_groups.new(group.name, tree_type))
            tree[tags.KEY] = group.key
            self._shared[address] = [tree]
            group.write(tree, self)
        return tags.original(self._shared[address])

    def image(self, key: str) -> Image:
        address, texture = ("images", key), TEXTURES[key]
        if address not in self._shared:
            pixels = texture.paint()
            options = {"alpha": True, "float_buffer": texture.precise, "is_data": True}
            name, (height, width, _) = f"Glade {title(key)}", pixels.shape
            image = self.add(bpy.data.images.new(name, width, height, **options))
            image[tags.KEY] = key
            set_pixels(image, pixels.astype(np.float32))
            self._shared[address] = [image]
        return tags.original(self._shared[address])


def evaluate(scene: Scene, frame: float | None = None) -> Depsgraph:
    """Bring a scratch scene up to date, on this frame or else on its own. Return its depsgraph."""
    whole, part = divmod(scene.frame_current_final if frame is None else frame, 1)
    # Unlike `view_layer.update`, this writes no animated value back to the artist's objects.
    scene.frame_set(int(whole), subframe=part)
    return depsgraph_of(scene)
