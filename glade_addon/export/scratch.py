"""Blender data that an export makes for itself, and takes away again."""

from typing import Any, Self, TypeVar

import bpy
import numpy as np

from ...node_groups.group import Group, title
from ..blender.compat import compositor, stop_compositor
from ..geometry.textures import TEXTURES
from ..rebuild import tags

B = TypeVar("B")


class Scratch:
    """Also the node builder's library: it gives the glade's own data, or makes what that lacks."""

    def __init__(self, root: bpy.types.Object) -> None:
        self._made: list[Any] = []
        self._shared: dict[tuple[str, str], list[Any]] = {}
        for kind in ("node_groups", "images"):
            for block in getattr(bpy.data, kind):
                if block.get(tags.ID) == root[tags.ID]:
                    self._shared.setdefault((kind, block[tags.KEY]), []).append(block)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        bpy.data.batch_remove(self._made)

    def add(self, block: B) -> B:
        self._made.append(block)
        return block

    def empty_copy(self, scene: Any) -> Any:
        """A scene with no objects, but the same frame, and the drivers that feed the materials."""
        copy = self.add(scene.copy())
        copy.render.use_simplify, copy.camera, copy.background_set = False, None, None
        copy.timeline_markers.clear()
        if compositor(copy):
            # It names the artist's scene, which would then be evaluated too.
            stop_compositor(copy)
        for members in (copy.collection.children, copy.collection.objects):
            for member in list(members):
                members.unlink(member)
        return copy

    def group(self, group: Group[..., Any]) -> Any:
        address = ("node_groups", group.key)
        if address not in self._shared:
            tree_type: Any = group.tree_type
            tree = self.add(bpy.data.node_groups.new(group.name, tree_type))
            tree[tags.KEY] = group.key
            self._shared[address] = [tree]
            group.write(tree, self)
        return tags.original(self._shared[address])

    def image(self, key: str) -> Any:
        address, texture = ("images", key), TEXTURES[key]
        if address not in self._shared:
            pixels = texture.paint()
            options = {"alpha": True, "float_buffer": texture.precise, "is_data": True}
            name, (height, width, _) = f"Glade {title(key)}", pixels.shape
            image: Any = self.add(bpy.data.images.new(name, width, height, **options))
            image[tags.KEY] = key
            image.pixels.foreach_set(pixels.astype(np.float32).ravel())
            self._shared[address] = [image]
        return tags.original(self._shared[address])


def evaluate(scene: Any, frame: float | None = None) -> Any:
    """Bring a scratch scene up to date, on this frame or else on its own. Return its depsgraph."""
    whole, part = divmod(scene.frame_current_final if frame is None else frame, 1)
    # Unlike `view_layer.update`, this writes no animated value back to the artist's objects.
    scene.frame_set(int(whole), subframe=part)
    return scene.view_layers[0].depsgraph
