"""The Math, Vector Math, Map Range and Clamp nodes. Where a result is undefined, Blender's is 0."""

from collections.abc import Callable
from functools import partial

from bpy.types import ShaderNodeMapRange

from .expressions import (
    Expression,
    Operand,
    as_scalar,
    constant,
    dot,
    helper,
    primitive,
    saturate,
    select,
    splat,
    vector,
)

Formula = Callable[..., Expression]

absolute = partial(primitive, "abs")
floor = partial(primitive, "floor")
fract = partial(primitive, "fract")
minimum = partial(primitive, "min")
maximum = partial(primitive, "max")
length = partial(primitive, "length", kind="float")


def by_component(formula: Formula) -> Formula:
    """A formula on floats as one on vectors."""
    return lambda *vectors: vector(*map(formula, *(operand.parts for operand in vectors)))


@helper("float", "float")
def safe_divide(a: Expression, b: Expression) -> Expression:
    return select(b.equals(0), 0, a / b)


@helper("vector", "vector")
def safe_divide_vector(a: Expression, b: Expression) -> Expression:
    return by_component(safe_divide)(a, b)


def divide(a: Expression, b: Expression) -> Expression:
    if as_scalar(b).number:
        return a / b
    return safe_divide(a, b) if a.kind == "float" else safe_divide_vector(a, b)


@helper("float", "float")
def safe_power(base: Expression, exponent: Expression) -> Expression:
    """A power that is 0 where it is undefined: a negative base needs a whole exponent."""
    size = primitive("pow", absolute(base), exponent)
    sign = select(fract(exponent) > 0, 0, 1 - 4 * fract(exponent / 2))
    power = select(base.equals(0), 0, select(base < 0, sign * size, size))
    return select(exponent.equals(0), 1, power)


@helper("float", "float")
def safe_log(a: Expression, base: Expression) -> Expression:
    return select(minimum(a, base) > 0, safe_divide(primitive("log", a), primitive("log", base)), 0)


@helper("vector")
def safe_normalize(a: Expression) -> Expression:
    return a * safe_divide(1, length(a))


def normalized(a: Expression) -> Expression:
    is_already = a.operation == "call" and a.detail is safe_normalize(a).detail
    return a if is_already else safe_normalize(a)


@helper("float", "float")
def safe_atan2(y: Expression, x: Expression) -> Expression:
    return select((absolute(x) + absolute(y)).equals(0), 0, primitive("atan2", y, x))


@helper("float", "float", "float")
def smooth_min(a: Expression, b: Expression, reach: Expression) -> Expression:
    overlap = safe_divide(maximum(reach - absolute(a - b), 0), reach)
    return minimum(a, b) - overlap * overlap * overlap * reach / 6


@helper("float", "float", "float")
def wrap(a: Expression, high: Expression, low: Expression) -> Expression:
    span = high - low
    return select(span.equals(0), low, a - span * floor((a - low) / span))


@helper("float", "float")
def modulo(a: Expression, b: Expression) -> Expression:
    """A remainder that has the sign of `a`."""
    return select(b.equals(0), 0, a - b * primitive("trunc", a / b))


def _square_root(a: Expression) -> Expression:
    return primitive("sqrt", maximum(a, 0))


def _arc(name: str, a: Expression) -> Expression:
    """An arcsine or arccosine that is 0 out of range, as in EEVEE. Cycles clamps instead."""
    return select(absolute(a) > 1, 0, primitive(name, a))


def _ping_pong(a: Expression, scale: Expression) -> Expression:
    return absolute(wrap(a, scale, -scale))


_FOR_FLOATS_AND_VECTORS: dict[str, Formula] = {
    "ADD": lambda a, b: a + b,
    "SUBTRACT": lambda a, b: a - b,
    "MULTIPLY": lambda a, b: a * b,
    "DIVIDE": divide,
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "ABSOLUTE": absolute,
    "MINIMUM": minimum,
    "MAXIMUM": maximum,
    "SIGN": partial(primitive, "sign"),
    "ROUND": lambda a: floor(a + 0.5),
    "FLOOR": floor,
    "CEIL": partial(primitive, "ceil"),
    "SNAP": lambda a, step: floor(divide(a, step)) * step,
    "SINE": partial(primitive, "sin"),
    "COSINE": partial(primitive, "cos"),
    "TANGENT": partial(primitive, "tan"),
}

MATH: dict[str, Formula] = _FOR_FLOATS_AND_VECTORS | {
    "POWER": safe_power,
    "LOGARITHM": safe_log,
    "SQRT": _square_root,
    "INVERSE_SQRT": lambda a: safe_divide(1, _square_root(a)),
    "EXPONENT": partial(primitive, "exp"),
    "LESS_THAN": lambda a, b: select(a < b, 1, 0),
    "GREATER_THAN": lambda a, b: select(a > b, 1, 0),
    "COMPARE": lambda a, b, reach: select(absolute(a - b) > maximum(reach, 1e-5), 0, 1),
    "SMOOTH_MIN": smooth_min,
    "SMOOTH_MAX": lambda a, b, reach: -smooth_min(-a, -b, reach),
    "TRUNC": partial(primitive, "trunc"),
    "FRACT": fract,
    "MODULO": modulo,
    "FLOORED_MODULO": lambda a, b: wrap(a, b, 0),
    "WRAP": wrap,
    "PINGPONG": _ping_pong,
    "ARCSINE": partial(_arc, "asin"),
    "ARCCOSINE": partial(_arc, "acos"),
    "ARCTANGENT": partial(primitive, "atan"),
    "ARCTAN2": safe_atan2,
    "SINH": partial(primitive, "sinh"),
    "COSH": partial(primitive, "cosh"),
    "TANH": partial(primitive, "tanh"),
    "RADIANS": partial(primitive, "radians"),
    "DEGREES": partial(primitive, "degrees"),
}


def _reflect(ray: Expression, normal: Expression) -> Expression:
    unit = safe_normalize(normal)
    return ray - unit * (2 * dot(unit, ray))


def _refract(ray: Expression, normal: Expression, ratio: Expression) -> Expression:
    unit = safe_normalize(normal)
    cosine = dot(unit, ray)
    squared = 1 - ratio * ratio * (1 - cosine * cosine)
    bent = ray * ratio - unit * (ratio * cosine + _square_root(squared))
    return select(squared < 0, splat(0), bent)


VECTOR_MATH: dict[str, Formula] = _FOR_FLOATS_AND_VECTORS | {
    "CROSS_PRODUCT": partial(primitive, "cross"),
    "PROJECT": lambda a, onto: onto * safe_divide(dot(a, onto), dot(onto, onto)),
    "REFLECT": _reflect,
    "REFRACT": _refract,
    "FACEFORWARD": lambda a, ray, reference: select(dot(reference, ray) < 0, a, -a),
    "DOT_PRODUCT": dot,
    "DISTANCE": lambda a, b: length(a - b),
    "LENGTH": length,
    "SCALE": lambda a, scale: a * scale,
    "NORMALIZE": normalized,
    "POWER": by_component(safe_power),
    "FRACTION": fract,
    "MODULO": by_component(modulo),
    "WRAP": by_component(wrap),
}


def turned(point: Expression, euler: Expression, backward: bool = False) -> Expression:
    """A point turned by an XYZ Euler rotation, or by its inverse."""
    turns = list(enumerate(euler.parts))
    for axis, angle in reversed(turns) if backward else turns:
        if angle.number != 0:
            cosine, sine = primitive("cos", angle), primitive("sin", -angle if backward else angle)
            parts, a, b = list(point.parts), (axis + 1) % 3, (axis + 2) % 3
            first, second = parts[a], parts[b]
            parts[a], parts[b] = first * cosine - second * sine, first * sine + second * cosine
            point = vector(*parts)
    return point


def _clamp(value: Expression, low: Expression, high: Expression) -> Expression:
    if (low.number, high.number) == (0, 1):
        return saturate(value)
    return minimum(maximum(value, low), high)


def _clamp_between(value: Expression, a: Expression, b: Expression) -> Expression:
    if a.number is not None and b.number is not None:
        return primitive("clamp", value, *sorted((a.number, b.number)))
    return primitive("clamp", value, minimum(a, b), maximum(a, b))


CLAMP: dict[str, Formula] = {"MINMAX": _clamp, "RANGE": _clamp_between}


@helper("float", "float", "float")
def smoothstep(start: Expression, end: Expression, x: Expression) -> Expression:
    """A smoothstep that, unlike the built-in one, may run from high to low."""
    t = saturate(safe_divide(x - start, end - start))
    return t * t * (3 - 2 * t)


@helper("float", "float", "float")
def smootherstep(start: Expression, end: Expression, x: Expression) -> Expression:
    t = saturate(safe_divide(x - start, end - start))
    return t * t * t * (t * (t * 6 - 15) + 10)


def map_range(
    node: ShaderNodeMapRange,
    value: Expression,
    start: Expression,
    end: Expression,
    low: Expression,
    high: Expression,
    steps: Expression | None = None,
) -> Expression:
    """The Map Range node, for a float or for one component of a vector."""
    span = _difference(end, start)
    ease = {"SMOOTHSTEP": smoothstep, "SMOOTHERSTEP": smootherstep}.get(node.interpolation_type)
    share = ease(start, end, value) if ease else divide(value - start, span)
    if steps:
        share = select(steps > 0, floor(share * (steps + 1)) / steps, 0)
    mapped = low + share * _difference(high, low)
    # An empty range maps a float to 0, but a vector to `low`.
    if node.data_type == "FLOAT" and not span.number and low.number != 0:
        mapped = select(span.equals(0), 0, mapped)
    return _clamp_between(mapped, low, high) if node.clamp and not ease else mapped


def _difference(a: Expression, b: Expression) -> Expression:
    return a - b if a.number is None or b.number is None else constant(a.number - b.number)


def mix(a: Operand, b: Operand, share: Operand) -> Expression:
    return primitive("mix", a, b, share)
