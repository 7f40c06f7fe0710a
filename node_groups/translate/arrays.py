"""Evaluates expressions with numpy, at many points at once.

A value is indexed [component, point], and either axis may have length 1 and broadcast.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from bpy.types import Image
from numpy.typing import NDArray

from .expressions import Expression, Sampler

Array = NDArray[Any]

PRIMITIVES: dict[str, Callable[..., Array]] = {
    **{name: getattr(np, name) for name in ("abs", "sign", "floor", "ceil", "trunc", "sqrt")},
    **{name: getattr(np, name) for name in ("exp", "log", "radians", "degrees")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan", "tan2")},
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "<": np.less,
    ">": np.greater,
    "==": np.equal,
    "negate": np.negative,
    "select": np.where,
    "pow": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "clamp": np.clip,
    "fract": lambda a: a - np.floor(a),
    "mix": lambda a, b, share: a + (b - a) * share,
    "dot": lambda a, b: (a * b).sum(axis=0, keepdims=True),
    "cross": partial(np.cross, axis=0),
    "length": partial(np.linalg.norm, axis=0, keepdims=True),
    "vector": lambda *parts: np.concatenate(np.broadcast_arrays(*parts)),
    "interpolated": lambda a: a,
    "splat": lambda a: np.broadcast_to(a, (3, a.shape[1])),
    "x": lambda a: a[0:1],
    "y": lambda a: a[1:2],
    "z": lambda a: a[2:3],
    "rgb": lambda a: a[:3],
    "a": lambda a: a[3:],
}


def evaluate(
    expression: Expression,
    given: Callable[[Expression], Array],
    pixels: Callable[[Image], Array],
) -> Array:
    """An expression's value.

    `given` has a parameter's value, and `pixels` an image's, as linear RGBA indexed [y, x].

    Only what the expression depends on is asked for or worked out.
    """
    return evaluate_all([expression], given, pixels)[0]


def evaluate_all(
    expressions: Sequence[Expression],
    given: Callable[[Expression], Array],
    pixels: Callable[[Image], Array] = {}.__getitem__,
) -> list[Array]:
    """The values of several expressions, whose shared parts are worked out once."""
    known: dict[Expression, Array] = {}

    def value(part: Expression) -> Array:
        if part not in known:
            known[part] = work_out(part)
        return known[part]

    def work_out(part: Expression) -> Array:
        match part.operation:
            case "constant":
                return np.array(part.detail, np.float32).reshape(-1, 1)
            case "parameter" | "uniform":
                return given(part)
            case "call":
                return result(part, 0)
            case "result":
                return result(part.operands[0], part.detail)
            case "lookup":
                return lookup(part.detail, pixels(part.detail.image), value(part.operands[0]))
            case operation:
                return PRIMITIVES[operation](*map(value, part.operands))

    def result(call: Expression, index: int) -> Array:
        arguments = dict(zip(call.detail.parameters, call.operands, strict=True))
        # A uniform in a group is no argument, and so stands for itself.
        inside = call.detail.results[index][1]
        return evaluate(inside, lambda leaf: value(arguments.get(leaf, leaf)), pixels)

    # Both sides of a choice are worked out, the undefined one too.
    with np.errstate(all="ignore"):
        answers = [*map(value, expressions)]
    # The closures form a cycle, which would hold the arrays until the next collection.
    known.clear()
    return answers


def lookup(sampler: Sampler, pixels: Array, coordinates: Array) -> Array:
    """The texels at these coordinates, indexed [channel, point]."""
    height, width, _ = pixels.shape
    texels = pixels.reshape(-1, 4)
    x, y = coordinates[0] * width, coordinates[1] * height

    def fetch(column: Array, row: Array) -> Array:
        row, column = (
            _wrapped(*axis, sampler.extension) for axis in ((row, height), (column, width))
        )
        return texels.take(row * width + column, axis=0).T

    if sampler.interpolation == "Closest":
        return fetch(np.floor(x), np.floor(y))
    left, bottom = np.floor(x - 0.5), np.floor(y - 0.5)
    mix = PRIMITIVES["mix"]
    rows = [
        mix(fetch(left, at), fetch(left + 1, at), x - 0.5 - left) for at in (bottom, bottom + 1)
    ]
    return mix(*rows, y - 0.5 - bottom)


def _wrapped(place: Array, size: int, extension: str) -> Array:
    index = place.astype(np.int32)
    if extension == "REPEAT":
        return index % size
    return np.clip(index, 0, size - 1)
