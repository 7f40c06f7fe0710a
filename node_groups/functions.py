"""Pure functions on sockets, for shading and geometry alike, named as in GLSL."""

from typing import overload

from .builder import Direction, Float, Number, Vector, math, node, vector_math

LUMA = (0.299, 0.587, 0.114)


def vector(x: Number, y: Number, z: Number) -> Vector:
    return node("ShaderNodeCombineXYZ", {0: x, 1: y, 2: z}).vector()


def sin(x: Number) -> Float:
    return math("SINE", x)


def cos(x: Number) -> Float:
    return math("COSINE", x)


def exp(x: Number) -> Float:
    return math("EXPONENT", x)


def floor(x: Number) -> Float:
    return math("FLOOR", x)


def absolute(x: Number) -> Float:
    return math("ABSOLUTE", x)


def minimum(a: Number, b: Number) -> Float:
    return math("MINIMUM", a, b)


def maximum(a: Number, b: Number) -> Float:
    return math("MAXIMUM", a, b)


def saturate(x: Number) -> Float:
    return node("ShaderNodeClamp", {"Value": x}).number()


def smoothstep(start: Number, end: Number, x: Number) -> Float:
    inputs = {"Value": x, "From Min": start, "From Max": end}
    return node("ShaderNodeMapRange", inputs, interpolation_type="SMOOTHSTEP").number()


@overload
def mix(a: Number, b: Number, share: Number) -> Float: ...
@overload
def mix(a: Direction, b: Direction, share: Number) -> Vector: ...
def mix(a: Number | Direction, b: Number | Direction, share: Number) -> Float | Vector:
    inputs = {"Factor": share, "A": a, "B": b}
    if isinstance(a, Vector | tuple):
        return node("ShaderNodeMix", inputs, data_type="VECTOR", clamp_factor=False).vector()
    return node("ShaderNodeMix", inputs, data_type="FLOAT", clamp_factor=False).number()


def dot(a: Direction, b: Direction) -> Float:
    return vector_math("DOT_PRODUCT", a, b).number()


def cross(a: Direction, b: Direction) -> Vector:
    return vector_math("CROSS_PRODUCT", a, b).vector()


def length(a: Vector) -> Float:
    return vector_math("LENGTH", a).number()


def normalize(a: Vector) -> Vector:
    return vector_math("NORMALIZE", a).vector()


def luma(colour: Vector) -> Float:
    return dot(colour, LUMA)
