"""What each kind of node makes of the inputs that it has in use: one expression per output.

A node that shows an image is given that image before its inputs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import pi, tau
from typing import Any

from bpy.types import (
    ColorRamp,
    Image,
    Node,
    ShaderNodeFloatCurve,
    ShaderNodeMapping,
    ShaderNodeMapRange,
    ShaderNodeMath,
    ShaderNodeMix,
    ShaderNodeMixRGB,
    ShaderNodeRGBCurve,
    ShaderNodeTexImage,
    TexMapping,
)

from ...glade_addon.blender.typed import present
from . import colours, maths
from .expressions import Expression, Sampler, constant, helper, primitive, saturate, select, vector

Outputs = Sequence[Expression]
RAMP_STEPS = 16


def _math(node: ShaderNodeMath, *inputs: Expression) -> Outputs:
    result = maths.MATH[node.operation](*inputs)
    return [saturate(result) if node.use_clamp else result]


def _mix(node: ShaderNodeMix, share: Expression, a: Expression, b: Expression) -> Outputs:
    share = saturate(share) if node.clamp_factor else share
    if node.data_type != "RGBA":
        return [maths.mix(a, b, share)]
    result = colours.BLENDS[node.blend_type](a, b, share)
    return [saturate(result) if node.clamp_result else result]


def _map_range(node: ShaderNodeMapRange, *inputs: Expression) -> Outputs:
    formula = partial(maths.map_range, node)
    return [formula(*inputs) if node.data_type == "FLOAT" else maths.by_component(formula)(*inputs)]


@helper("vector")
def mirrored_repeat(coordinates: Expression) -> Expression:
    return 1 - maths.absolute(2 * maths.fract(coordinates / 2) - 1)


def unmirrored(coordinates: Expression) -> Expression:
    """What `mirrored_repeat` was given, if these coordinates are its result."""
    is_mirrored = (
        coordinates.operation == "call" and coordinates.detail.name == "glade_mirrored_repeat"
    )
    return (
        coordinates.operands[0] if is_mirrored and not coordinates.detail.is_group else coordinates
    )


def _texture_mapped(node: Any, given: Expression) -> Expression:
    """Coordinates after a node's own Texture Mapping. No render reads its `color_mapping`."""
    own = node.texture_mapping
    axes = (own.mapping_x, own.mapping_y, own.mapping_z)
    settings = (own.translation[:], own.rotation[:], own.scale[:])
    is_moved = axes != ("X", "Y", "Z") or settings != ((0, 0, 0), (0, 0, 0), (1, 1, 1))
    if is_moved:
        parts = dict(zip("XYZ", given.parts, strict=True))
        given = vector(*(parts.get(axis, 0) for axis in axes))
        has_shift = own.vector_type in ("POINT", "TEXTURE")
        (given,) = _mapping(own, given, *map(constant, settings if has_shift else settings[1:]))
    if own.use_min:
        given = maths.maximum(given, constant(own.min[:]))
    return maths.minimum(given, constant(own.max[:])) if own.use_max else given


def _image(node: ShaderNodeTexImage, image: Image, coordinates: Expression) -> Outputs:
    coordinates = _texture_mapped(node, coordinates)
    is_clipped = node.extension == "CLIP"
    if node.extension == "MIRROR":  # Godot has no such sampler.
        coordinates = mirrored_repeat(coordinates)
    extension = "REPEAT" if node.extension == "REPEAT" else "EXTEND"
    interpolation = "Closest" if node.interpolation == "Closest" else "Linear"
    sampler = Sampler(image, interpolation, extension)
    texel = Expression("lookup", "texel", [coordinates], sampler, hint="texel")
    outputs = [primitive("rgb", texel, kind="vector"), primitive("a", texel)]
    if not is_clipped:
        return outputs
    # Not every target has a border colour.
    x, y, _ = maths.absolute(coordinates - 0.5).parts
    inside = select(maths.maximum(x, y) > 0.5, 0, 1)
    return [output * inside for output in outputs]


def _environment(node: Node, image: Image, direction: Expression) -> Outputs:
    x, y, z = _texture_mapped(node, direction).parts
    level = maths.length(vector(x, y, 0))
    # Short of the poles, where the image would wrap to the other one.
    rise = primitive("clamp", maths.safe_atan2(z, level) / pi + 0.5, 0.002, 0.998)
    place = vector(0.5 - maths.safe_atan2(y, x) / tau, rise, 0)
    sampler = Sampler(image, "Linear", "REPEAT")
    return [primitive("rgb", Expression("lookup", "texel", [place], sampler), kind="vector")]


def _mapping(
    node: ShaderNodeMapping | TexMapping, given: Expression, *settings: Expression
) -> Outputs:
    *shift, turn, scale = settings
    if node.vector_type == "TEXTURE":
        return [maths.divide(maths.turned(given - shift[0], turn, backward=True), scale)]
    if node.vector_type == "NORMAL":
        return [maths.safe_normalize(maths.turned(maths.divide(given, scale), turn))]
    return [sum(shift, maths.turned(given * scale, turn))]


def ramp(node: Any, share: Expression, keyed: Mapping[Any, Expression] | None = None) -> Outputs:
    """The Color Ramp node, as straight pieces between its stops, with more where it is curved.

    `keyed` has the colours of stops that change. A curved ramp keeps those that it has now.
    """
    table = node.color_ramp
    stops = sorted(table.elements, key=lambda stop: stop.position)
    places = [stop.position for stop in stops]
    is_stepped = table.interpolation == "CONSTANT"
    if is_curved(table):
        places = [step / RAMP_STEPS for step in range(RAMP_STEPS + 1)]
        stops = [None] * len(places)
    rows = (table.evaluate(place + 1e-6 * is_stepped) for place in places)
    (colour, alpha), *others = (
        ((keyed or {}).get(stop) or constant(rgba[:3]), constant(rgba[3]))
        for stop, rgba in zip(stops, rows, strict=True)
    )
    for start, end, (next_colour, next_alpha) in zip(places, places[1:], others, strict=False):
        if is_stepped or start == end:
            reached = select(share < end, 0, 1)
        else:
            reached = saturate((share - start) / (end - start))
        colour = maths.mix(colour, next_colour, reached)
        alpha = maths.mix(alpha, next_alpha, reached)
    return [colour, alpha]


def is_curved(table: ColorRamp) -> bool:
    """Whether a colour ramp is neither stepped nor straight."""
    way = (table.interpolation, table.color_mode)
    return table.interpolation != "CONSTANT" and way != ("LINEAR", "RGB")


def _mix_colours(
    node: ShaderNodeMixRGB, share: Expression, a: Expression, b: Expression
) -> Outputs:
    result = colours.BLENDS[node.blend_type](a, b, saturate(share))
    return [saturate(result) if node.use_clamp else result]


def _gamma(_: Node, colour: Expression, gamma: Expression) -> Outputs:
    raised = (
        select(c > 0, primitive("pow", maths.maximum(c, 1e-30), gamma), c) for c in colour.parts
    )
    return [vector(*raised)]


def _contrast(_: Node, colour: Expression, bright: Expression, contrast: Expression) -> Outputs:
    return [maths.maximum(colour * (1 + contrast) + (bright - contrast * 0.5), 0)]


def _curved(value: Expression, curve: Callable[[float], float]) -> Expression:
    """A curve as straight pieces from 0 to 1. The first and the last go on beyond the ends."""
    heights = [curve(step / RAMP_STEPS) for step in range(RAMP_STEPS + 1)]
    slopes = [(after - before) * RAMP_STEPS for before, after in pairwise(heights)]
    total = heights[0] + value * slopes[0]
    for step, (before, after) in enumerate(pairwise(slopes), 1):
        if abs(after - before) > 1e-4:
            total += maths.maximum(value - step / RAMP_STEPS, 0) * (after - before)
    return total


def _colour_curves(node: ShaderNodeRGBCurve, share: Expression, colour: Expression) -> Outputs:
    table = present(node.mapping)
    table.initialize()
    *own, common = (partial(table.evaluate, curve) for curve in table.curves)
    parts = (
        _curved(c, lambda x, f=f: f(common(x))) for c, f in zip(colour.parts, own, strict=True)
    )
    return [maths.mix(colour, vector(*parts), share)]


def _float_curve(node: ShaderNodeFloatCurve, share: Expression, value: Expression) -> Outputs:
    table = present(node.mapping)
    table.initialize()
    return [maths.mix(value, _curved(value, partial(table.evaluate, table.curves[0])), share)]


NODES: dict[str, Callable[..., Outputs]] = {
    "ShaderNodeMath": _math,
    "ShaderNodeVectorMath": lambda node, *inputs: [maths.VECTOR_MATH[node.operation](*inputs)],
    "ShaderNodeMix": _mix,
    "ShaderNodeMapRange": _map_range,
    "ShaderNodeClamp": lambda node, *inputs: [maths.CLAMP[node.clamp_type](*inputs)],
    "ShaderNodeSeparateXYZ": lambda _, whole: whole.parts,
    "ShaderNodeCombineXYZ": lambda _, *parts: [vector(*parts)],
    "ShaderNodeSeparateColor": lambda node, colour: colours.FROM_RGB[node.mode](colour).parts,
    "ShaderNodeCombineColor": lambda node, *parts: [colours.TO_RGB[node.mode](vector(*parts))],
    "ShaderNodeValue": lambda node: [constant(node.outputs[0].default_value)],
    "ShaderNodeRGB": lambda node: [constant(node.outputs[0].default_value[:3])],
    "ShaderNodeTexImage": _image,
    "ShaderNodeTexEnvironment": _environment,
    "ShaderNodeMapping": _mapping,
    "ShaderNodeValToRGB": ramp,
    "ShaderNodeGamma": _gamma,
    "ShaderNodeBrightContrast": _contrast,
    "ShaderNodeRGBCurve": _colour_curves,
    "ShaderNodeFloatCurve": _float_curve,
    "ShaderNodeMixRGB": _mix_colours,
    "ShaderNodeRGBToBW": lambda _, colour: [colours.luminance(colour)],
    "ShaderNodeInvert": lambda _, share, colour: [maths.mix(colour, 1 - colour, share)],
    "ShaderNodeHueSaturation": lambda _, *inputs: [colours.shifted(*inputs)],
}

# By kind of node, the properties that choose a formula, and the choices that have one.
CHOICES: dict[str, dict[str, Iterable[str]]] = {
    "ShaderNodeMath": {"operation": maths.MATH},
    "ShaderNodeVectorMath": {"operation": maths.VECTOR_MATH},
    "ShaderNodeMix": {"blend_type": colours.BLENDS},
    "ShaderNodeTexImage": {"interpolation": ("Linear", "Closest"), "projection": ("FLAT",)},
}
