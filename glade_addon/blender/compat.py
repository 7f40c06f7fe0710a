"""Every difference between Blender versions, and nothing else.

The stubs describe only the newest Blender, so what must also reach an older one is typed `Any`.
"""

import re
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.types import (
    ID,
    Action,
    AnimData,
    FCurve,
    Material,
    NlaStrip,
    Node,
    NodeSocket,
    NodeTree,
    Property,
    Scene,
    ShaderNodeTree,
    World,
)
from gpu_extras.presets import draw_texture_2d

from .typed import animation_of, present

if TYPE_CHECKING:  # Blender 4.3 has none of these.
    from bpy.types import ActionChannelbagFCurves, StripsTopLevel, TextStrip

EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0, 0) else "BLENDER_EEVEE_NEXT"
# The nodes whose colour EEVEE turns into a number by its mean, and not by its luminance.
AVERAGED_COLOURS = ("ATTRIBUTE", "VERTEX_COLOR") if bpy.app.version >= (5, 2, 0) else ("ATTRIBUTE",)
# Whether Solid shading by Attribute suits a glade. An older Blender draws a mesh with no colour
# attribute white, and one from Geometry Nodes black.
SOLID_SHOWS_ATTRIBUTES = bpy.app.version >= (5, 2, 0)
# The built-in shader that draws a linear texture in a 3D view. Where the new one exists, "IMAGE"
# expects sRGB.
LINEAR_IMAGE: Any = (
    "IMAGE_SCENE_LINEAR_TO_REC709_SRGB"
    if "is_scene_linear_with_rec709_srgb_target" in signature(draw_texture_2d).parameters
    else "IMAGE"
)
# How an asset is appended. Only an older Blender can share its data with an earlier copy.
APPEND_METHOD: Any = "APPEND" if bpy.app.version >= (5, 0, 0) else "APPEND_REUSE"
# The options of a path property that takes "//".
RELATIVE_PATH: Any = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5, 0) else set()


def output_format(file_format: str) -> dict[str, str]:
    """The properties of `image_settings` that choose a format, in the order to set them."""
    if bpy.app.version < (5, 0, 0):
        return {"file_format": file_format}
    media_types = {"FFMPEG": "VIDEO", "OPEN_EXR_MULTILAYER": "MULTI_LAYER_IMAGE"}
    return {"media_type": media_types.get(file_format, "IMAGE"), "file_format": file_format}


def literal_output_path(path: Path) -> str:
    """A path as `render.filepath` must hold it: since 4.5, braces there hold a template."""
    if bpy.app.version < (4, 5, 0):
        return str(path)
    return str(path).replace("{", "{{").replace("}", "}}")


def strips(scene: Scene) -> "StripsTopLevel":
    """The strips of a scene's sequencer."""
    editor: Any = scene.sequence_editor
    return editor.strips if bpy.app.version >= (4, 4, 0) else editor.sequences


def add_text_strip(scene: Scene, channel: int) -> "TextStrip":
    """Add a text strip on frame 1, whose location is the middle of its text."""
    span: Any = {"length": 1} if bpy.app.version >= (5, 0, 0) else {"frame_end": 2}
    strip: Any = strips(scene).new_effect("Text", "TEXT", channel=channel, frame_start=1, **span)
    setattr(strip, "anchor_y" if bpy.app.version >= (4, 4, 0) else "align_y", "CENTER")
    return strip


def is_deprecated(declared: Property) -> bool:
    """Whether Blender warns when this RNA property is read."""
    return bpy.app.version >= (5, 0, 0) and declared.is_deprecated


def modifier_input(modifier: Any, identifier: str) -> Any:
    """The value that a Geometry Nodes modifier gives one of its group's inputs."""
    if bpy.app.version >= (5, 2, 0):
        return getattr(getattr(modifier.properties.inputs, identifier), "value", None)
    return modifier.get(identifier)


def set_modifier_input(modifier: Any, identifier: str, value: object) -> None:
    if bpy.app.version >= (5, 2, 0):
        getattr(modifier.properties.inputs, identifier).value = value
    else:
        modifier[identifier] = value
    modifier.id_data.update_tag()


def reads_attribute(modifier: Any, identifier: str) -> bool:
    """Whether an input of a Geometry Nodes modifier takes an attribute in place of its value."""
    if bpy.app.version >= (5, 2, 0):
        return getattr(getattr(modifier.properties.inputs, identifier), "type", "") == "ATTRIBUTE"
    return bool(modifier.get(f"{identifier}_use_attribute"))


def shader_tree(owner: Material | World) -> ShaderNodeTree:
    """The node tree of a material or a world."""
    if bpy.app.version < (5, 0, 0):
        owner.use_nodes = True
    return present(owner.node_tree)


def light_power(light: Any) -> tuple[float, ...]:
    """A lamp's colour times its strength. Since 4.5 it also has an exposure and a temperature."""
    colour, strength = light.color, light.energy
    if bpy.app.version >= (4, 5, 0):
        strength *= 2**light.exposure * (1 if light.normalize else light.area())
        if light.use_temperature:
            colour = [a * b for a, b in zip(colour, light.temperature_color, strict=True)]
    return tuple(part * strength for part in colour)


def has_green_down(normal_map: Node) -> bool:
    """Whether a Normal Map node reads DirectX's convention, which it can since 5.1."""
    return getattr(normal_map, "convention", "OPENGL") == "DIRECTX"


def modifier_input_path(modifier: str, identifier: str) -> str:
    """The data path, from its object, of a Geometry Nodes modifier's input."""
    if bpy.app.version >= (5, 2, 0):
        return f'modifiers["{modifier}"].properties.inputs.{identifier}.value'
    return f'modifiers["{modifier}"]["{identifier}"]'


def lasting_path(path: str) -> str:
    """A data path, with a modifier's input spelt as it was before 5.2."""
    return re.sub(r"\.properties\.inputs\.(\w+)\.value", r'["\1"]', path)


def action_curves(action: Any) -> list[FCurve]:
    if bpy.app.version < (4, 4, 0):
        return list(action.fcurves)
    bags = (bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags)
    return [curve for bag in bags for curve in bag.fcurves]


def writable_curves(action: Any) -> "ActionChannelbagFCurves":
    """The collection of curves with which an action moves one object."""
    if bpy.app.version < (4, 4, 0):
        return action.fcurves
    slot = action.slots[0] if action.slots else action.slots.new("OBJECT", "Glade")
    layer = action.layers[0] if action.layers else action.layers.new("Layer")
    strip = layer.strips[0] if layer.strips else layer.strips.new(type="KEYFRAME")
    return strip.channelbag(slot, ensure=True).fcurves


def assign_action(obj: ID, action: Action | None) -> None:
    if not action and not animation_of(obj):
        return
    animation = obj.animation_data_create()
    animation.action = action
    if action and bpy.app.version >= (4, 4, 0):
        animation.action_slot = action.slots[0]


def action_slot_name(animation: AnimData | NlaStrip) -> str:
    slot = bpy.app.version >= (4, 4, 0) and animation.action_slot
    return slot.identifier if slot else ""


def restore_action(animation: AnimData, action: Action | None, slot_name: str) -> None:
    animation.action = action
    if action and slot_name and bpy.app.version >= (4, 4, 0):
        animation.action_slot = action.slots.get(slot_name)


def suit_strip(strip: NlaStrip, slot_name: str = "") -> None:
    """Give an NLA strip a slot of its action, without which it plays nothing."""
    if slot_name and strip.action:
        strip.action_slot = strip.action.slots[slot_name]
    if bpy.app.version >= (4, 4, 0) and not strip.action_slot and strip.action_suitable_slots:
        strip.action_slot = strip.action_suitable_slots[0]


# Whether the Curve to Mesh node has a Scale input. Before, it scaled by the radius unasked.
CURVE_TO_MESH_HAS_SCALE = bpy.app.version >= (4, 5, 0)
COMPOSITOR_MATH = "ShaderNodeMath" if bpy.app.version >= (5, 0, 0) else "CompositorNodeMath"
# The compositor's node that mixes colours, and the properties that make it do so.
COLOUR_MIX: tuple[str, dict[str, object]] = (
    ("ShaderNodeMix", {"data_type": "RGBA", "clamp_factor": False})
    if bpy.app.version >= (5, 0, 0)
    else ("CompositorNodeMixRGB", {})
)

# By tree and node: options that a node from an older file has, where a new one's differ.
CONVERTED_OPTIONS: dict[tuple[str, str], dict[str, object]] = {
    ("CompositorNodeTree", COLOUR_MIX[0]): COLOUR_MIX[1],
    ("GeometryNodeTree", "GeometryNodeInputNormal"): {"legacy_corner_normals": True},
    ("GeometryNodeTree", "GeometryNodeRealizeInstances"): {"realize_to_point_domain": True},
    ("GeometryNodeTree", "GeometryNodeSwitch"): {"input_type": "GEOMETRY"},
}

# By type of struct: values that data from an older file has, where a new block's differ.
CONVERTED_VALUES: dict[str, dict[str, object]] = {
    "Material": {"use_backface_culling_lightprobe_volume": False},
    "ActionLayer": {"name": "Legacy Layer"},
    "ActionSlot": {"name_display": "Legacy Slot"},
    "CompositorNodeTree": {"is_strip_modifier": True},
}
# A group of custom properties in which Blender 4 repeats a camera's settings as it saves them.
REPEATED_SETTINGS = ("CAMERA", "cycles")

# Since 4.5 this node gives a blur its size, in place of these options.
BLUR_SIZE_NODE = "CompositorNodeRelativeToPixel"
BLUR_SIZE_OPTIONS = (
    "use_relative",
    "aspect_correction",
    "factor_x",
    "factor_y",
    "size_x",
    "size_y",
)


def blur_size(blur: Any) -> tuple[float, ...] | None:
    """A Blur node's size as two shares of the picture, or None unless `add_blur` sized it."""
    if bpy.app.version < (4, 5, 0):
        is_relative = blur.use_relative and blur.aspect_correction == "Y"
        return (blur.factor_x / 100, blur.factor_y / 100) if is_relative else None
    for size in (link.from_node for link in blur.inputs["Size"].links):
        if size.bl_idname == BLUR_SIZE_NODE and not size.mute:
            share = next(socket for socket in size.inputs if socket.enabled).default_value
            match size.data_type, size.reference_dimension:
                case "FLOAT", "X":
                    return share, share
                case "VECTOR", "Y":  # As Blender converts an older blur.
                    return share[:2]
    return None


def add_blur(tree: Any, image: NodeSocket, radius: float, frame: Node | None) -> NodeSocket:
    """Blur a socket by a share of the picture's width, and return the result."""
    if bpy.app.version >= (4, 5, 0):
        size = tree.nodes.new(BLUR_SIZE_NODE)
        size.parent, size.data_type, size.reference_dimension = frame, "FLOAT", "X"
        next(socket for socket in size.inputs if socket.type == "VALUE").default_value = radius
        tree.links.new(image, size.inputs["Image"])
        blur = tree.nodes.new("CompositorNodeBlur")
        tree.links.new(next(s for s in size.outputs if s.type == "VALUE"), blur.inputs["Size"])
    else:
        blur = tree.nodes.new("CompositorNodeBlur")
        blur.filter_type, blur.use_relative, blur.aspect_correction = "GAUSS", True, "Y"
        blur.factor_x = blur.factor_y = 100 * radius
    blur.parent = frame
    tree.links.new(image, blur.inputs["Image"])
    return blur.outputs[0]


def compositor(scene: Any) -> NodeTree | None:
    """The compositor's tree, or None if the scene uses none."""
    if bpy.app.version >= (5, 0, 0):
        return scene.compositing_node_group
    return scene.node_tree if scene.use_nodes else None


def set_compositor(scene: Scene, tree: NodeTree) -> None:
    """Swap a scene's compositor for another tree, which is possible only since 5.0."""
    scene.compositing_node_group = tree


def compositor_output(tree: NodeTree) -> Node | None:
    kind = "GROUP_OUTPUT" if bpy.app.version >= (5, 0, 0) else "COMPOSITE"
    ends = [node for node in tree.nodes if node.type == kind]
    return next((node for node in ends if getattr(node, "is_active_output", True)), None)


def start_compositor(scene: Any) -> bool:
    """Give the scene a compositor that changes nothing, unless that would wake dormant nodes."""
    if bpy.app.version < (5, 0, 0):
        scene.use_nodes = not scene.node_tree or len(scene.node_tree.nodes) <= 2
        return scene.use_nodes
    tree: Any = bpy.data.node_groups.new("Compositor Nodes", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    layers, end = tree.nodes.new("CompositorNodeRLayers"), tree.nodes.new("NodeGroupOutput")
    layers.scene, end.location.x = scene, 450
    tree.links.new(layers.outputs[0], end.inputs[0])
    scene.compositing_node_group = tree
    return True


def stop_compositor(scene: Scene) -> None:
    if bpy.app.version < (5, 0, 0):
        scene.use_nodes = False
        return
    tree, scene.compositing_node_group = present(scene.compositing_node_group), None
    if not tree.users:
        bpy.data.node_groups.remove(tree)
