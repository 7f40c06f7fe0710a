"""Bakes the nodes that cannot be translated, such as Noise Texture, into images.

Only that node's output is baked. What follows it is still translated, so a colour ramp stays sharp
and a keyed colour still moves. The meshes of one material share an image, with a tile each.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from math import ceil, floor, log2, sqrt
from typing import Any

import bpy
import numpy as np
from bpy.types import Image, Material, Node, NodeSocket, Object, Scene

from ....node_groups.translate import inputs
from ....node_groups.translate.expressions import Expression, Sampler, in_order, primitive
from ....node_groups.translate.inputs import Attribute
from ....node_groups.translate.material import MaterialReader, is_bakeable
from ...blender.compat import shader_tree
from ...blender.meshes import read_attribute, read_values, write_attribute
from ...blender.typed import floats, mesh_data, present, set_pixels
from ...geometry.maths import Array
from ..scratch import Scratch
from . import atlas
from .images import LARGEST, bled, read_pixels
from .inventory import Inventory, Placed
from .keyed_nodes import trees_of
from .models import Model, numeric_properties
from .motion import Motion, may_move
from .surfaces import UNDEFORMED

_OF_PLACE = (inputs.POSITION, inputs.MESH_NORMAL, inputs.ORIGIN, *inputs.AXES)
_SMALLEST_TILE = 32
# Where texels differ from their neighbours by this share of the spread, the pattern is finer still.
_GRAINY = 0.5


@dataclass(frozen=True)
class _Tiles:
    """How a material's meshes share its images. `side` is one tile's, in texels."""

    count: int
    side: int

    @property
    def shape(self) -> Array:
        """The number of columns and of rows of tiles."""
        columns = ceil(sqrt(self.count))
        return np.array([columns, ceil(self.count / columns)])

    def corner(self, number: int) -> Array:
        return np.array(divmod(number, self.shape[0])[::-1])


class Bakery:
    """Lays out the atlases at once, and bakes an image when a reader first asks for it."""

    def __init__(
        self,
        scene: Scene,
        inventory: Inventory,
        scratch: Scratch,
        motion: Motion,
        varies: Callable[[Placed], bool],
        note: Callable[..., None],
    ) -> None:
        """Lay out the atlases. `varies` says whether a mesh moves or deforms."""
        self._scene, self._scratch, self._note = scene, scratch, note
        self._motion, self._sampled = motion, inventory.places
        self._to_world = np.linalg.pinv(inventory.from_world)
        self._users: dict[Material | None, dict[Model, Placed]] = defaultdict(dict)
        # The materials of meshes that are in more than one place, at once or in turn.
        self._displaced: set[Material | None] = set()
        # The materials of objects whose colour changes.
        self._recoloured: set[Material | None] = set()
        self._images: dict[tuple[object, ...], Image] = {}
        for placed in inventory.placed:
            for material in {surface.material for surface in placed.model.surfaces}:
                is_first = self._users[material].setdefault(placed.model, placed) is placed
                if not is_first or len(placed.matrices) > 1 or varies(placed):
                    self._displaced.add(material)
                if placed.owner in motion.tints:
                    self._recoloured.add(material)
        # Blades and flowers have levels of detail of their own, which would have no atlas.
        grown = {material for patch in inventory.patches for material in patch.model.materials}
        wanted = (m for m in self._users if m and m not in grown and _has_bakeable_node(m))
        has_cycles = hasattr(scene, "cycles")
        self._tiles = {m: tiles for m in wanted if has_cycles and (tiles := self._lay_out(m))}

    def baked(
        self, material: Material, reader: MaterialReader, socket: NodeSocket
    ) -> Expression | None:
        """A lookup that gives what this output does, or None if the material has no atlas."""
        if material not in self._tiles:
            return None
        key = (material, *reader.path(), socket)
        if key not in self._images:
            self._images[key] = self._bake(material, reader.path(), socket)
            self._note_losses(material, reader, socket)
        sampler = Sampler(self._images[key], "Linear", "EXTEND")
        texel = Expression("lookup", "texel", [Attribute(inputs.BAKED_UV, "uv").leaf()], sampler)
        return (
            primitive("x", texel)
            if socket.type == "VALUE"
            else primitive("rgb", texel, kind="vector")
        )

    def _lay_out(self, material: Material) -> _Tiles | None:
        """Give a material's faces their UVs in an atlas, or return None if they do not fit."""
        users = self._users[material]
        meshes = [_triangles(placed, material) for placed in users.values()]
        columns = _Tiles(len(users), 0).shape[0]
        room = max(2 ** floor(log2(atlas.LARGEST / columns)), _SMALLEST_TILE)
        side = min(max(atlas.side_for(corners) for _, corners, *_ in meshes), room)
        laid = [found for mesh in meshes if (found := atlas.laid_out(*mesh[1:], side))]
        tiles = _Tiles(len(users), max((needed for _, needed in laid), default=side))
        if len(laid) < len(users) or columns * tiles.side > LARGEST:
            return None
        for number, model in enumerate(users):
            held = model.mesh.attributes.get(inputs.BAKED_UV)
            rows = read_attribute(held) if held else np.zeros((len(model.mesh.loops), 2))
            rows[meshes[number][0]] = (laid[number][0] + tiles.corner(number)) / tiles.shape
            write_attribute(model.mesh, inputs.BAKED_UV, rows, "CORNER")
            model.reread()
        return tiles

    def _bake(self, material: Material, path: Sequence[Node], socket: NodeSocket) -> Image:
        """Bake one output into an image.

        It goes mesh by mesh, since Blender goes over the whole of an image for each.
        """
        scratch, tiles = self._scratch, self._tiles[material]
        tile, (width, height) = self._blank("", tiles.side, tiles.side), tiles.shape * tiles.side
        showing = _baking_into(self._showing(material, path, socket), tile)
        # Blender bakes every face, so those of other materials need somewhere to go.
        other = _baking_into(
            scratch.add(bpy.data.materials.new("Glade Export")), self._blank("", 1, 1)
        )
        bench: Any = scratch.add(bpy.data.scenes.new("Glade Export"))
        bench.render.engine, bench.frame_current = "CYCLES", self._scene.frame_current
        bench.cycles.samples, bench.cycles.use_denoising = 1, False
        for name, row in numeric_properties(self._scene).items():
            bench[name] = row.squeeze().tolist()
        pixels = np.ones((height, width, 4), np.float32)
        for number, (model, placed) in enumerate(self._users[material].items()):
            holder, corner = self._holder(model, placed), tiles.corner(number)
            uvs = (
                read_attribute(mesh_data(holder).attributes[inputs.BAKED_UV]) * tiles.shape - corner
            )
            write_attribute(mesh_data(holder), inputs.BAKED_UV, uvs, "CORNER")
            for at, slot in enumerate(holder.material_slots):
                is_own = model.materials[min(at, len(model.materials) - 1)] == material
                slot.link, slot.material = "OBJECT", showing if is_own else other
            baked, (left, bottom) = _baked(bench, holder, tile), corner * tiles.side
            pixels[bottom:, left:][: tiles.side, : tiles.side, :3] = bled(baked)[..., :3]
            if _is_grainy(baked):
                text = (
                    f"The node {present(socket.node).name!r} has detail that is too fine to bake."
                )
                self._note(text, placed.owner)
        image = self._blank(f"{material.name} {present(socket.node).name}", int(width), int(height))
        set_pixels(image, pixels)
        return image

    def _holder(self, model: Model, placed: Placed) -> Object:
        """An object with a copy of the mesh, which stands where the first of its kind does."""
        mesh = self._scratch.add(model.mesh.copy())
        holder = self._scratch.add(bpy.data.objects.new("Glade Export", mesh))
        holder.matrix_world = (self._to_world @ placed.matrix).T.tolist()
        holder.color = placed.tint.tolist()
        for name, row in model.properties.items():
            holder[name] = row.squeeze().tolist()
        while len(mesh.materials) < len(model.materials):
            mesh.materials.append(None)
        if UNDEFORMED in mesh.attributes:
            # Generated coordinates are those of the basis, whatever shape keys make of it.
            shapes = [read_attribute(mesh.attributes[n]) for n in (UNDEFORMED, "position")]
            write_attribute(mesh, "position", shapes[0])
            for points in shapes:
                key = holder.shape_key_add(from_mix=False)
                key.data.foreach_set("co", points.ravel())
                key.value = 1
        return holder

    def _blank(self, name: str, width: int, height: int) -> Image:
        options = {"alpha": True, "float_buffer": True, "is_data": True}
        return self._scratch.add(bpy.data.images.new(name, width, height, **options))

    def _showing(self, material: Material, path: Sequence[Any], socket: NodeSocket) -> Material:
        """A copy of the material that emits this output. `path` has the group nodes round it."""
        copy: Any = self._scratch.add(material.copy())
        tree, callers = copy.node_tree, []
        for node in path:
            callers.append(caller := tree.nodes[node.name])
            caller.node_tree = tree = self._scratch.add(node.node_tree.copy())
        output = tree.nodes[present(socket.node).name].outputs[
            present(socket.node).outputs[:].index(socket)
        ]
        for caller in reversed(callers):
            tree.interface.new_socket("Baked", in_out="OUTPUT", socket_type="NodeSocketColor")
            end = next(n for n in tree.nodes if n.type == "GROUP_OUTPUT" and n.is_active_output)
            tree.links.new(output, end.inputs[-2])  # The last is the blank one, for a new link.
            tree, output = caller.id_data, caller.outputs[-1]
        for end in [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]:
            tree.nodes.remove(end)
        tree.links.new(output, tree.nodes.new("ShaderNodeOutputMaterial").inputs["Surface"])
        return copy

    def _note_losses(self, material: Material, reader: MaterialReader, socket: NodeSocket) -> None:
        parts, name = reader.behind(socket), present(socket.node).label or present(socket.node).name
        about = f"In {material.name!r}, the node {name!r} is baked"
        unread = (part.detail for part in parts if part.operation == "unread")
        # The objects whose coordinates it reads.
        anchors = [node.object for node in unread if node.type == "TEX_COORD"]
        is_tinted = inputs.TINT in parts or inputs.TINT_ALPHA in parts
        if (
            _has_uniform(parts)
            or any(map(self._moves, anchors))
            or (is_tinted and material in self._recoloured)
        ):
            self._note(f"{about} as it is on the current frame.", material)
        if inputs.EYE in parts:
            self._note(f"{about}, and does not follow the view.", material)
        is_placed = anchors or is_tinted or any(part in _OF_PLACE for part in parts)
        if inputs.ORIGIN in parts or (is_placed and material in self._displaced):
            self._note(
                f"{about} once for a mesh, wherever that stands and whatever its Random.", material
            )

    def _moves(self, obj: Object) -> bool:
        return obj in self._motion.matrices if obj in self._sampled else may_move(obj)


def _has_uniform(parts: list[Expression]) -> bool:
    """Whether the parts read a uniform, even inside a group that they call, as a swatch is."""
    called = {part.detail for part in parts if part.operation == "call"}
    bodies = (in_order([result for _, result in function.results]) for function in called)
    return any(part.operation == "uniform" for part in parts) or any(map(_has_uniform, bodies))


def _has_bakeable_node(material: Material) -> bool:
    nodes = (node for tree in trees_of(material) for node in tree.nodes if is_bakeable(node))
    return any(socket.is_linked for node in nodes for socket in node.outputs)


def _triangles(placed: Placed, material: Material) -> tuple[Array, Array, Array, Array]:
    """A material's triangles: their corners, the corners' places and points, and their faces."""
    mesh, materials = placed.model.mesh, placed.model.materials
    loops = read_values(mesh.loop_triangles, "loops", 3, np.int32)
    faces = read_values(mesh.loop_triangle_polygons, "value", 1, np.int32)
    slots = read_values(mesh.loop_triangles, "material_index", 1, np.int32)
    is_own = np.array([each == material for each in materials]).take(slots, mode="clip")
    points = read_attribute(mesh.attributes[".corner_vert"])[loops[is_own]]
    places = read_attribute(mesh.attributes["position"]) * np.linalg.norm(
        placed.matrix[:3, :3], axis=0
    ).clip(1e-6)
    return loops[is_own], places[points], points, faces[is_own]


def _baked(bench: Scene, holder: Object, image: Image) -> Array:
    """Bake what an object emits, with an alpha of 0 where it has no faces."""
    context: Any = bpy.context
    bench.collection.objects.link(holder)
    set_pixels(image, np.zeros(len(floats(image.pixels)), np.float32))
    chosen = {"selected_objects": [holder], "active_object": holder, "object": holder}
    on_bench = context.temp_override(scene=bench, view_layer=bench.view_layers[0], **chosen)
    # Blender would tell the user to save the image.
    with on_bench, redirect_stdout(StringIO()):
        bpy.ops.object.bake(
            type="EMIT",
            uv_layer=inputs.BAKED_UV,
            margin=atlas.MARGIN - 1,
            margin_type="EXTEND",
            use_clear=False,
        )
    bench.collection.objects.unlink(holder)
    return read_pixels(image)


def _is_grainy(pixels: Array) -> bool:
    is_inside = (pixels[1:, :, 3] > 0) & (pixels[:-1, :, 3] > 0)
    here, above = pixels[:-1][is_inside], pixels[1:][is_inside]
    return (
        bool(len(here)) and np.abs(here - above).mean() > _GRAINY * here.std(axis=0).mean() + 1e-3
    )


def _baking_into(material: Material, image: Image) -> Material:
    nodes: Any = shader_tree(material).nodes
    nodes.active = target = nodes.new("ShaderNodeTexImage")
    target.image, target.select = image, True
    return material
