"""Blender's shell round the shading groups: it gathers their inputs, in glade space."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

from bpy.types import Image

from .builder import Colour, Float, Graph, Node, Shader, Vector, frame, node, vector_math
from .functions import dot, length, maximum, mix, normalize, vector
from .group import Group, shader_group, title
from .inputs import MESH_NUMBERS, MESH_VECTORS, MORE_DRAGONS, PRESSERS, PUSHERS, UNIFORMS
from .materials import Shading
from .systems.look.light import fitted_mist, fog
from .systems.sky import sky_colour
from .systems.trees.leaves import far_coverage, leaf_surface
from .systems.weather import daylight

# The root's place in the world: its origin, and its axes with their scale.
ROOT_INPUTS = ("root_origin", "root_x", "root_y", "root_z")
# The shared values that can follow an object. Materials read them from the block that the scene's
# PLACES names.
PLACED = (
    *ROOT_INPUTS,
    *("dragon_position", "downwash", "sun_direction", "key_direction"),
    *(f"pusher_{number}" for number in PUSHERS),
    *(f"{name}_{number}" for name in ("dragon_position", "downwash") for number in MORE_DRAGONS),
    *(f"presser_{number}" for number in PRESSERS),
)
PLACES = "glade_places"
# EEVEE searches a table for each View Layer attribute, at every vertex and pixel. So that block
# also has these vectors, each with a number that the same shaders read as its fourth component.
PAIRS = {
    "root_origin": "time",
    "root_x": "loop",
    "root_y": "wind_strength",
    "root_z": "wind_gusts",
    "wind_heading": "gust_reach",
    "dragon_position": "downwash",
    "key_direction": "bands",
    "clear_key_colour": "softness",
    "clear_shade": "overcast",
    "clear_zenith": "fog_density",
    "clear_horizon": "wetness",
}
# A world's property: 1 if the world gives the shade tint as its light.
WORLD_LIGHT = "world_light"
# EEVEE works a cutout's alpha out twice, and at an edge the two can disagree. Where it keeps a
# pixel and then finds an alpha of exactly zero, the pixel is black.
_LEAST_OPACITY = 1e-5
# An object's property: 1 on water that has no plane probe, and so works out the sky for itself.
SKY_MIRROR = "glade_sky_mirror"
_SHARED = (*UNIFORMS, *ROOT_INPUTS, WORLD_LIGHT)


class UnknownInputError(LookupError):
    """A group has an input whose name says nothing to the shell."""


def scene_property(name: str) -> str:
    return f"glade_{name}"


def attribute_name(name: str) -> str:
    """What a View Layer attribute calls a shared value. It may be a data path from the scene."""
    return f'["{PLACES}"]["{scene_property(name)}"]' if name in PLACED else scene_property(name)


def pair_name(first: str) -> str:
    return f"{first}_and_{PAIRS[first]}"


def _pair_attribute(first: str) -> str:
    return f'["{PLACES}"]["{scene_property(pair_name(first))}"]'


# By the name of a pair's View Layer attribute, those that give its vector and its alpha alone.
UNPAIRED = {
    _pair_attribute(first): (attribute_name(first), attribute_name(second))
    for first, second in PAIRS.items()
}


def _layer_attribute(name: str, label: str) -> Node:
    properties = {"attribute_type": "VIEW_LAYER", "attribute_name": name, "label": title(label)}
    return node("ShaderNodeAttribute", {}, hide=True, **properties)


def _shared_sources(shell: "Callable[[], Shell]") -> dict[str, Callable[[], Any]]:
    sources: dict[str, Callable[[], Any]] = {name: partial(_uniform, name) for name in _SHARED}
    for first, second in PAIRS.items():
        pair = pair_name(first)
        sources[pair] = partial(_layer_attribute, _pair_attribute(first), pair)
        sources[first] = lambda pair=pair: shell()[pair].vector("Vector")
        sources[second] = lambda pair=pair: shell()[pair].number("Alpha")
    return sources


def _uniform(name: str) -> Float | Vector:
    attribute = _layer_attribute(attribute_name(name), name)
    is_vector = name != WORLD_LIGHT and issubclass(UNIFORMS.get(name, Vector), Vector)
    return attribute.vector("Vector") if is_vector else attribute.number(2)


def _attribute(name: str, holder: str = "GEOMETRY") -> Node:
    properties = {"attribute_type": holder, "attribute_name": name, "label": title(name)}
    return node("ShaderNodeAttribute", {}, hide=True, **properties)


@shader_group
def to_glade_space(offset: Vector, root_x: Vector, root_y: Vector, root_z: Vector) -> Vector:
    """An offset in the world, as the root sees it."""
    return vector(*(dot(offset, axis) / dot(axis, axis) for axis in (root_x, root_y, root_z)))


@shader_group
def to_world_space(offset: Vector, root_x: Vector, root_y: Vector, root_z: Vector) -> Vector:
    """An offset in the glade, as the world sees it."""
    return root_x * offset.x + root_y * offset.y + root_z * offset.z


class Shell:
    """Feeds groups by the names of their inputs, and makes each source once."""

    def __init__(self, sources: dict[str, Callable[[], Any]]) -> None:
        colours = {
            name: lambda name=name: getattr(self["daylight"], name) for name in daylight.outputs
        }
        shared = _shared_sources(lambda: self)
        self.sources = shared | colours | {"daylight": lambda: self.call(daylight)} | sources
        self.made: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self.made:
            self.made[name] = self.sources[name]()
        return self.made[name]

    def call(self, group: Group[..., Any], *first: object) -> Any:
        """Feed a group these values first, and the rest of its inputs by name."""
        names = list(group.inputs)[len(first) :]
        for name in names:
            if name not in self.sources:
                likely = get_close_matches(name, self.sources, 1)
                raise UnknownInputError(
                    f"The group {group.key!r} has an unknown input {name!r}. "
                    + (f"Did you mean {likely[0]!r}? " if likely else "")
                    + "Declare a mesh attribute or a shared value in node_groups/inputs.py, or a"
                    " swatch or a constant in the material's Shading."
                )
        return group(*first, *(self[name] for name in names))


class Light(NamedTuple):
    """Named as the outputs of Shader to RGB."""

    color: Colour
    alpha: Float


@shader_group
def lamp_light(shader: Shader) -> Light:
    """The light on a white shader, less the world's, which each surface adds as its shade."""
    shell, received = Shell({}), node("ShaderNodeShaderToRGB", {0: shader})
    lamps = received.vector("Color") - shell["shade"] * shell[WORLD_LIGHT]
    return Light(vector_math("MAXIMUM", lamps, 0).vector(), received.number("Alpha"))


# By name, other sources for a material's inputs. The usual one stays at hand as `usual_<name>`.
Overrides = Mapping[str, Callable[[Shell], Any]]


def source_of(overrides: Overrides, name: str) -> Callable[[Shell], Any]:
    """What feeds an input so far, for a further override to wrap."""
    return overrides.get(name, lambda shell: shell[f"usual_{name}"])


def _material_shell(shading: Shading, palette: Group[[], Any], overrides: Overrides) -> Shell:
    def point(world: Vector) -> Vector:
        return shell.call(to_glade_space, world - shell["root_origin"])

    def direction(world: Vector) -> Vector:
        return normalize(shell.call(to_glade_space, world))

    def in_world(local: Vector) -> Vector:
        spaces = {"convert_from": "OBJECT", "convert_to": "WORLD", "vector_type": "NORMAL"}
        return node("ShaderNodeVectorTransform", {0: local}, **spaces).vector()

    def stored_direction(local: Vector) -> Vector:
        return direction(in_world(local))

    def normal() -> Vector:
        if shading.normal_attribute:
            return stored_direction(_attribute(shading.normal_attribute).vector("Vector"))
        if shading.normal_map:
            texel = _image(shading.normal_map).vector("Color")
            return direction(node("ShaderNodeNormalMap", {"Color": texel}).vector())
        return direction(shell["geometry"].vector("Normal"))

    def object_size() -> Float:
        spaces = {"convert_from": "OBJECT", "convert_to": "WORLD", "vector_type": "VECTOR"}
        up = node("ShaderNodeVectorTransform", {0: (0, 0, 1)}, **spaces).vector()
        return length(shell.call(to_glade_space, up))

    def texel_alpha() -> Float | float:
        alpha = shell["texture"].number("Alpha") if shading.texture else 1.0
        return shell.call(far_coverage, alpha) if shading.surface is leaf_surface else alpha

    def opacity() -> Float:
        if shading.surface is not leaf_surface:
            return shell["surface"].alpha
        # The depth pass works this out for every hidden leaf too. A card is as edge-on in the
        # world as in the glade, and so the root's axes need not be looked up there.
        world = {
            "view": shell["geometry"].vector("Incoming"),
            "card_normal": normalize(shell["world_card_normal"]),
        }
        inputs = (world[name] if name in world else shell[name] for name in leaf_surface.inputs)
        return shell.call(leaf_surface, *inputs).alpha

    def light() -> Colour:
        inputs = {"Color": 1, "Normal": shell["world_normal"]}
        white = node("ShaderNodeBsdfDiffuse", inputs).shader()
        return lamp_light(white).color

    sources: dict[str, Callable[[], Any]] = {
        "geometry": lambda: node("ShaderNodeNewGeometry"),
        "position": lambda: point(shell["geometry"].vector("Position")),
        "object": lambda: node("ShaderNodeObjectInfo"),
        "origin": lambda: point(shell["object"].vector("Location")),
        "object_size": object_size,
        "tint": lambda: shell["object"].vector("Color"),
        "tint_alpha": lambda: shell["object"].number("Alpha"),
        "eye": lambda: point(_camera_position()),
        "view": lambda: direction(shell["geometry"].vector("Incoming")),
        "distance": lambda: node("ShaderNodeCameraData").number("View Distance"),
        "normal": normal,
        "lit_normal": lambda: shell.call(shading.normal) if shading.normal else shell["normal"],
        "world_normal": lambda: normalize(shell.call(to_world_space, shell["lit_normal"])),
        "light": light,
        "surface": lambda: shell.call(shading.surface),
        "opacity": opacity,
        "palette": palette,
        "texture": lambda: _image(shading.texture or ""),
        "texel": lambda: shell["texture"].vector("Color"),
        "texel_alpha": texel_alpha,
        "mesh_colour": lambda: _attribute("colour").vector("Color"),
        "colour": lambda: shell["mesh_colour"],
        "mirrored": lambda: node("ShaderNodeLightPath").number("Is Glossy Ray"),
        "world_card_normal": lambda: in_world(_attribute("face_normal").vector("Color") * 2 - 1),
        "card_normal": lambda: direction(shell["world_card_normal"]),
    }
    for name in ("envelope_normal", "crown_normal"):
        sources[name] = lambda name=name: stored_direction(_attribute(name).vector("Vector"))
    for name in MESH_VECTORS:
        sources[name] = lambda name=name: _attribute(name).vector("Vector")
    for name in MESH_NUMBERS:
        sources[name] = lambda name=name: _attribute(name).number(2)
    for name, swatch in shading.swatches.items():
        sources[name] = lambda swatch=swatch: getattr(shell["palette"], swatch)
    for name, value in shading.constants.items():
        sources[name] = lambda value=value: value
    if relief := shading.relief:
        sources["relief"] = lambda: shell.call(relief)
        for name in relief.outputs:
            sources[name] = lambda name=name: getattr(shell["relief"], name)
    if vertex := shading.vertex:
        sources["offset"] = lambda: shell.call(vertex)
    usual = _shared_sources(lambda: shell) | sources
    sources |= {f"usual_{name}": usual[name] for name in overrides if name in usual}
    sources |= {name: lambda made=made: made(shell) for name, made in overrides.items()}
    shell = Shell(sources)
    return shell


def _camera_position() -> Vector:
    spaces = {"convert_from": "CAMERA", "convert_to": "WORLD", "vector_type": "POINT"}
    return node("ShaderNodeVectorTransform", {0: 0}, **spaces).vector()


def _image(key: str) -> Node:
    return node("ShaderNodeTexImage", image=Graph.current().library.image(key))


def draw_material(shading: Shading, palette: Group[[], Any], overrides: Overrides) -> None:
    shell = _material_shell(shading, palette, overrides)
    with frame("Surface"):
        surface = shell["surface"]
        # Fog added to what is already fogged would count twice.
        fogged = surface.colour
        if shading.blend != "additive":
            place, away = shell.call(fitted_mist)
            if shading.most_fog:
                away /= 1 + away / shading.most_fog
            fogged = shell.call(fog, fogged, place, away)

    mirror = surface.mirror if "mirror" in shading.surface.outputs else None
    traced = mirror
    if mirror is not None and "mirrored_sky" in overrides:
        with frame("With no plane probe, it mirrors the sky"):
            share = mirror * _attribute(SKY_MIRROR, "OBJECT").number(2)
            fogged, traced = fogged + shell["mirrored_sky"] * share, mirror - share

    def finished(shader: Shader, mirror: Float | None) -> Shader:
        if mirror is not None:
            inputs = {"Color": mirror, "Roughness": 0, "Normal": shell["world_normal"]}
            image = node("ShaderNodeBsdfAnisotropic", inputs).shader()
            return node("ShaderNodeAddShader", {0: shader, 1: image}).shader()
        if shading.blend == "opaque":
            return shader
        clear = node("ShaderNodeBsdfTransparent").shader()
        if shading.blend == "additive":
            shader = node("ShaderNodeAddShader", {0: clear, 1: shader}).shader()
        opacity = shell["opacity"]
        if shading.blend == "cutout":
            opacity = maximum(opacity, _LEAST_OPACITY)
        return node("ShaderNodeMixShader", {0: opacity, 1: clear, 2: shader}).shader()

    with frame("EEVEE"):
        outputs: dict[str, Shader | Vector] = {
            "Surface": finished(node("ShaderNodeEmission", {"Color": fogged}).shader(), traced)
        }
        if shading.vertex:
            offset = shell["offset"]
            if shading.shadow_setback:
                casting = node("ShaderNodeLightPath").number("Is Shadow Ray")
                offset -= shell["key_direction"] * (casting * shading.shadow_setback)
            if shading.blend in ("opaque", "cutout"):
                # A mirror's depth pass reads every scene property as zero. What moved only in the
                # colour pass would come out black, so in the mirror nothing moves.
                offset *= 1 - shell["mirrored"]
            if "rest_offset" in overrides:
                offset += shell["rest_offset"]
            outputs["Displacement"] = shell.call(to_world_space, offset)
        node("ShaderNodeOutputMaterial", outputs, target="EEVEE")
    with frame("Cycles"):
        if "light" in shading.surface.inputs:
            plain = node("ShaderNodeBsdfDiffuse", {"Color": surface.albedo}).shader()
        else:
            plain = node("ShaderNodeEmission", {"Color": surface.colour}).shader()
        outputs = {"Surface": finished(plain, mirror)}
        if "rest_offset" in overrides:
            outputs["Displacement"] = shell.call(to_world_space, shell["rest_offset"])
        node("ShaderNodeOutputMaterial", outputs, target="CYCLES")


def _sky(looking: Vector, panorama: Image | None) -> tuple[Colour, Shell]:
    shell = Shell({"direction": lambda: normalize(shell.call(to_glade_space, looking))})
    if not panorama:
        return shell.call(sky_colour, 0, 0), shell
    pictured = node("ShaderNodeTexEnvironment", {0: shell["direction"]}, image=panorama)
    return shell.call(sky_colour, pictured.vector(), 1), shell


def mirrored_sky(panorama: Image | None) -> Overrides:
    """Lets water that has SKY_MIRROR show the sky that its ripples face."""

    def sky(shell: Shell) -> Colour:
        incoming, normal = shell["geometry"].vector("Incoming"), shell["world_normal"]
        return _sky(vector_math("REFLECT", -incoming, normal).vector(), panorama)[0]

    return {"mirrored_sky": sky}


def draw_world(panorama: Image | None) -> None:
    """Draw a world whose sky only the camera sees. The light that it gives is the shade tint."""
    sky, shell = _sky(node("ShaderNodeTexCoord").vector("Generated"), panorama)
    seen = node("ShaderNodeLightPath").number("Is Camera Ray")
    lights = {"EEVEE": shell["shade"] * shell[WORLD_LIGHT], "CYCLES": shell["shade"]}
    for target, light in lights.items():
        background = node("ShaderNodeBackground", {"Color": mix(light, sky, seen)}).shader()
        node("ShaderNodeOutputWorld", {"Surface": background}, target=target)


def draw_dome(panorama: Image | None) -> None:
    """The sky on a mesh, which a mirror can see."""
    sky, _ = _sky(-node("ShaderNodeNewGeometry").vector("Incoming"), panorama)
    node("ShaderNodeOutputMaterial", {0: node("ShaderNodeEmission", {"Color": sky}).shader()})
