"""The zoo's layout, and the pen in which each exhibit is built. A pen is seen from above."""

from dataclasses import dataclass

import bmesh
import bpy
import numpy as np
from artist import add_box, add_mesh, add_plane, new_image
from exports import tiny
from glades import look_from

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree

EXHIBITS = {}
# The file is saved on the first. Keys run from frame 1 to frame 7.
FRAMES = (2, 7)
COLUMNS = 13
# A pen's side in metres and in pixels.
SIDE, PIXELS = 3, 30
CAMERA_HEIGHT = 2000


@dataclass(frozen=True)
class Exhibit:
    """`glb` and `player` are words of the report, if that one cannot match Blender.

    `khronos` says whether Blender's own exporter carries it. `shows` is "colour" or "shape" if a
    picture can be compared by that.
    """

    build: object
    glb: str | None = None
    player: str | None = None
    khronos: bool = True
    shows: str | None = "shape"
    # False where Blender's own exporter differs from EEVEE, and the GLB follows the exporter.
    like_eevee: bool = True


def exhibit(both=None, **about):
    def add(build):
        EXHIBITS[build.__name__] = Exhibit(build, **{"glb": both, "player": both} | about)

    return add


class Zoo:
    """If it `glows`, colours feed Emission shaders, which EEVEE and the player draw alike."""

    def __init__(self, glows, only=EXHIBITS):
        self.scene = scene = tiny(look__enabled=False, timeline__enabled=False)
        self.glows, self.names = glows, list(EXHIBITS)
        scene.view_settings.view_transform, scene.render.filter_size = "Standard", 0.01
        self.columns = COLUMNS
        self.rows = -(-len(self.names) // self.columns)
        self.size = (self.columns * PIXELS, self.rows * PIXELS)
        middle = np.array([self.columns - 1, 1 - self.rows, 0]) * SIDE / 2
        lens = 36 * CAMERA_HEIGHT / (max(self.columns, self.rows) * SIDE)
        camera = look_from(scene, middle + (0, 0, CAMERA_HEIGHT), middle, lens)
        camera.rotation_euler = (0, 0, 0)
        # It backs away as it zooms in, so the pens stay in place only if its lens is followed.
        for frame, times in zip(FRAMES, (1, 1.25), strict=True):
            height = camera.location.z = CAMERA_HEIGHT * times
            camera.keyframe_insert("location", frame=frame)
            keyed = {"lens": lens * times, "clip_start": height - 20, "clip_end": height + 20}
            for path, value in keyed.items():
                setattr(camera.data, path, value)
                camera.data.keyframe_insert(path, frame=frame)
        scene.world = bpy.data.worlds.new("Black")
        shader_tree(scene.world).nodes["Background"].inputs["Strength"].default_value = 0
        self.root, self.plain = glade.find_root(scene), None
        for name in only:
            EXHIBITS[name].build(Pen(self, name))
        scene.frame_set(FRAMES[0])

    def centre(self, name):
        row, column = divmod(self.names.index(name), self.columns)
        return np.array([column * SIDE, -row * SIDE, 0.0])

    def crop(self, picture, name):
        row, column = divmod(self.names.index(name), self.columns)
        return picture[row * PIXELS :, column * PIXELS :][:PIXELS, :PIXELS]


class Pen:
    """The first object that it makes has the exhibit's name."""

    def __init__(self, zoo, name):
        self.zoo, self.name, self.scene, self.at = zoo, name, zoo.scene, zoo.centre(name)
        self._material = None

    def add(self, data, at=(0, 0, 0), **settings):
        obj = bpy.data.objects.new(self.name, data)
        self.scene.collection.objects.link(obj)
        obj.location = self.at + at
        for name, value in settings.items():
            setattr(obj, name, value)
        return obj

    def shaped(self, obj):
        """With a one-sided material, which shows the normal if the zoo glows."""
        if not self.zoo.plain:
            pen = Pen(self.zoo, self.name)
            normal = pen.node("NewGeometry").outputs["Normal"]
            shown = pen.node("VectorMath", normal, (0.5,) * 3, (0.5,) * 3, operation="MULTIPLY_ADD")
            pen.shade(shown if self.zoo.glows else (0.8, 0.8, 0.8, 1))
            self.zoo.plain, pen.material.use_backface_culling = pen.material, True
        obj.data.materials.append(self.zoo.plain)
        return obj

    def box(self, at=(0, 0, 0), **settings):
        """Tipped, so that three faces show."""
        placed = {"location": self.at + at, "rotation_euler": (0.5, 0.6, 0.2)}
        return self.shaped(add_box(self.name, **placed | settings))

    def sheet(self, cuts=6, half=0.8, **settings):
        return self.shaped(add_plane(self.name, half, cuts, **{"location": self.at} | settings))

    def ball(self):
        def make(shape):
            bmesh.ops.create_icosphere(shape, subdivisions=3, radius=1.1)

        obj = add_mesh(self.name, make, location=self.at)
        obj.data.shade_smooth()
        return obj

    def card(self, colour=None, **inputs):
        """A square in the pen's own material."""
        obj = add_plane(self.name, 1.2, location=self.at)
        obj.data.materials.append(self.material)
        if colour is not None:
            self.shade(colour, **inputs)
        return obj

    @property
    def material(self):
        if not self._material:
            self._material = bpy.data.materials.new(self.name)
            self.tree = shader_tree(self._material)
            self.tree.nodes.remove(self.tree.nodes["Principled BSDF"])
        return self._material

    def node(self, kind, *given, tree=None, inputs=None, **settings):
        """`given` feeds its inputs in order, and `inputs` by name."""
        tree = tree or self.material.node_tree
        node = tree.nodes.new(f"ShaderNode{kind}")
        for name, value in settings.items():
            setattr(node, name, value)
        usable = [socket for socket in node.inputs if socket.enabled]
        fed = [
            *zip(usable, given, strict=False),
            *((node.inputs[n], v) for n, v in (inputs or {}).items()),
        ]
        for socket, value in fed:
            if isinstance(value, bpy.types.Node):
                value = next(each for each in value.outputs if each.enabled)
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, socket)
            elif value is not None:
                socket.default_value = value
        return node

    def shade(self, colour, alpha=None, **inputs):
        """Returns the shader whose first input is the colour."""
        if self.zoo.glows:
            shader = end = self.node("Emission", colour)
            if alpha is not None:
                end = self.node("MixShader", alpha, self.node("BsdfTransparent"), shader)
        else:
            named = {name.replace("_", " "): value for name, value in inputs.items()}
            shader = end = self.node("BsdfPrincipled", colour, inputs={"Alpha": alpha} | named)
        self.output(end)
        return shader

    def output(self, shader, socket="Surface"):
        end = self.material.node_tree.get_output_node("ALL")
        self.tree.links.new(shader.outputs[0], end.inputs[socket])

    def image(self, vector=None, seed=0, size=4, data=False, pixels=None, **settings):
        """Of random colours, unless it is given `pixels`."""
        if pixels is None:
            pixels = np.random.default_rng(seed).random((size, size, 4))
            pixels[..., 3] = 1
        image = new_image(pixels, self.name)
        if data:
            image.colorspace_settings.name = "Non-Color"
        settings = {"image": image, "interpolation": "Closest"} | settings
        return self.node("TexImage", vector, **settings)

    def mapped(self, location=(0, 0, 0), turn=0, scale=(1, 1, 1), source="UV"):
        coordinates = self.node("TexCoord").outputs[source]
        return self.node("Mapping", coordinates, location, (0, 0, turn), scale)

    def multiplied(self, first, second):
        return self.node("Mix", 1.0, first, second, data_type="RGBA", blend_type="MULTIPLY")

    def rig(self, bones=1, **settings):
        """A chain along X, whose last bone is keyed to turn and rise."""
        rig = self.add(bpy.data.armatures.new(self.name), **settings)
        bpy.context.view_layer.objects.active = rig
        bpy.ops.object.mode_set(mode="EDIT")
        bone = None
        for number in range(bones):
            before, bone = bone, rig.data.edit_bones.new(f"Bone{number}.L")
            bone.head, bone.tail, bone.parent = (
                (number / bones, 0, 0),
                ((number + 1) / bones, 0, 0),
                before,
            )
        bpy.ops.object.mode_set(mode="OBJECT")
        pose = rig.pose.bones[-1]
        pose.rotation_mode = "XYZ"
        key(pose, "rotation_euler", (0, 0, 0), (0.3, 0.4, 0.8))
        key(pose, "location", (0, 0, 0), (0.1, 0.25, 0))
        return rig

    def skin(self, obj, rig):
        """Each vertex follows all bones, the later ones more the further along X it is."""
        for number, bone in enumerate(rig.data.bones):
            group = obj.vertex_groups.new(name=bone.name)
            for vertex in obj.data.vertices:
                group.add(
                    [vertex.index], 0.9 if number == 0 else np.clip(vertex.co.x + 0.6, 0, 1), "ADD"
                )
        return modify(obj, "ARMATURE", object=rig)


def key(holder, path, first, last):
    for frame, value in ((1, first), (FRAMES[1], last)):
        setattr(holder, path, value)
        holder.keyframe_insert(path, frame=frame)


def modify(obj, kind, **settings):
    modifier = obj.modifiers.new(kind, kind)
    for name, value in settings.items():
        setattr(modifier, name, value)
    return modifier


def geometry_nodes(obj, build):
    """`build(tree, geometry)` gives the socket that the group puts out."""
    tree = bpy.data.node_groups.new(obj.name, "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    start, end = (tree.nodes.new(f"NodeGroup{way}") for way in ("Input", "Output"))
    tree.links.new(build(tree, start.outputs[0]), end.inputs[0])
    modify(obj, "NODES", node_group=tree)


def collected(pen, *objects):
    """Moves them out of the scene, into a collection that an empty in the pen instances."""
    collection = bpy.data.collections.new(pen.name)
    collection.instance_offset = pen.at
    for obj in objects:
        pen.scene.collection.objects.unlink(obj)
        collection.objects.link(obj)
    return pen.add(None, instance_type="COLLECTION", instance_collection=collection)
