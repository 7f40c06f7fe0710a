"""Splits a material's formulas into a renderer's vertex, normal and surface functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...glade_addon.errors import InputError
from . import inputs
from .expressions import (
    Expression,
    Function,
    Substitution,
    constant,
    parameter,
    primitive,
    vector,
)
from .inputs import AXES, EYE, FACING, LIGHT, MIRRORED, ORIGIN, POSITION, SHADOW, Attribute
from .maths import safe_normalize
from .names import Names

CHANNELS = [parameter(f"data{number}", "texel") for number in range(4)]
INSTANCE = [parameter(f"instance{number}", "texel") for number in range(2)]
VARYINGS = [parameter(f"v{number}", "texel") for number in range(6)]
_STORED_POSITION, _STORED_NORMAL = parameter("position", "vector"), parameter("normal", "vector")
_PLACED = parameter("placed", "vector")
_IDENTITY = dict(zip(AXES, map(constant, ((1, 0, 0), (0, 1, 0), (0, 0, 1))), strict=True))


@dataclass(frozen=True)
class Shaded:
    """A material as formulas of the inputs."""

    offset: Expression
    normal: Expression
    colour: Expression
    alpha: Expression
    mirror: Expression


class Lanes:
    """Hands out the components of a few four-vectors, in order."""

    def __init__(self, vectors: Sequence[Expression]) -> None:
        self.vectors = vectors
        self.used = 0

    def take(self, width: int) -> Expression:
        first, self.used = self.used, self.used + width
        if self.used > 4 * len(self.vectors):
            raise InputError("It reads more attributes than a renderer can pass it.")
        if width == 3 and first % 4 == 0:
            return primitive("rgb", self.vectors[first // 4], kind="vector")
        lanes = range(first, self.used)
        parts = [primitive("xyza"[lane % 4], self.vectors[lane // 4]) for lane in lanes]
        return parts[0] if width == 1 else vector(*[*parts, 0][:3])


# Says where an attribute comes from, given a function that reads it from the mesh.
Feed = Callable[[Attribute, Callable[[Attribute], Expression]], Expression]


class Stages:
    """A material's three functions for a renderer.

    With a `feed`, instances are parts of one mesh, as blades are of their tile.

    A `grain` adds a fourth, for a renderer that shades the vertices.

    `stored` lists what a vertex's channels hold, in order.
    """

    def __init__(
        self, shaded: Shaded, feed: Feed | None = None, grain: Expression | None = None
    ) -> None:
        self.stored: dict[Attribute, Expression] = {}
        self._feed = feed
        self._channels, self._varyings = Lanes(CHANNELS), Lanes(VARYINGS)
        self._passed: dict[object, tuple[Expression, Expression]] = {}
        lifted, at_pixel = _Settings().lifted, Substitution(self._at_pixel)
        offset, *rest = map(lifted, vars(shaded).values())
        normal, *surface = map(at_pixel, rest)
        grain = grain and at_pixel(lifted(grain))
        pixel = [_PLACED, *VARYINGS, EYE, FACING]
        self.functions = [
            self._vertex_function(offset),
            Function("glade_normal", "The normal to light.", pixel, [("normal", normal)]),
            Function(
                "glade_surface",
                "The finished colour, to which `mirror` times the mirror image is added.",
                [*pixel, MIRRORED, LIGHT],
                list(zip(("colour", "alpha", "mirror"), surface, strict=True)),
            ),
        ]
        if grain:
            about = "The factor for a colour that was worked out at the vertices."
            self.functions.append(Function("glade_grain", about, VARYINGS, [("grain", grain)]))

    def _at_pixel(self, part: Expression) -> Expression | None:
        if part is POSITION:
            return _PLACED
        if part is SHADOW:
            return constant(0)
        if part.operation != "interpolated" and not inputs.is_at_vertices(part):
            return None
        key = part.detail or part
        if key not in self._passed:
            width = part.detail.width if part.detail else 1 if part.kind == "float" else 3
            self._passed[key] = (part, replace(self._varyings.take(width), hint=part.label))
        return self._passed[key][1]

    def _vertex_function(self, offset: Expression) -> Function:
        position = replace(inputs.along_axes(_STORED_POSITION, *AXES) + ORIGIN, label="unmoved")
        known = {
            POSITION: position,
            inputs.LOCAL_POSITION: position if self._feed else _STORED_POSITION,
            inputs.MESH_NORMAL: safe_normalize(inputs.across_axes(_STORED_NORMAL, *AXES)),
            inputs.TINT: constant((1, 1, 1)) if self._feed else Lanes(INSTANCE).take(3),
            inputs.TINT_ALPHA: constant(1) if self._feed else primitive("a", INSTANCE[0]),
            FACING: constant(1),
            LIGHT: constant((0, 0, 0)),
        } | (_IDENTITY if self._feed else {})

        def at_vertex(part: Expression) -> Expression | None:
            if part.operation == "interpolated":
                return resolved(part.operands[0])
            if self._feed and part.operation == "call" and tuple(part.operands[1:]) == AXES:
                return resolved(part.operands[0])
            if isinstance(part.detail, Attribute):
                return (
                    self._feed(part.detail, self._read) if self._feed else self._read(part.detail)
                )
            return known.get(part)

        resolved = Substitution(at_vertex)
        lanes: list[Expression] = []
        for part, _ in self._passed.values():
            value = resolved(part)
            width = part.detail.width if part.detail else 3
            lanes += [value] if value.kind == "float" else value.parts[:width]
        lanes += [constant(0)] * (4 * len(VARYINGS) - len(lanes))
        passed = [
            (varying.label, primitive("texel", *lanes[4 * at : 4 * at + 4], kind="texel"))
            for at, varying in enumerate(VARYINGS)
        ]
        vertex = [_STORED_POSITION, _STORED_NORMAL, *CHANNELS]
        return Function(
            "glade_vertex",
            "Places a vertex, and packs what the surface needs to know of it.",
            [*vertex, *AXES, ORIGIN, *INSTANCE, EYE, SHADOW, MIRRORED],
            [("placed", position + resolved(offset)), *passed],
        )

    def _read(self, attribute: Attribute) -> Expression:
        if attribute not in self.stored:
            taken = self._channels.take(attribute.width)
            self.stored[attribute] = replace(taken, label=attribute.name)
        return self.stored[attribute]


class _Settings:
    """Takes swatches and image names out of the text, so that kindred materials share it."""

    def __init__(self) -> None:
        self._names = Names(())
        self.lifted = Substitution(self._lifted)

    def _lifted(self, part: Expression) -> Expression | None:
        if part.operation == "lookup":
            sampler = replace(part.detail, name="material")
            return replace(part, detail=sampler, operands=[*map(self.lifted, part.operands)])
        if part.operation == "*" and part.operands[0] is SHADOW:
            return SHADOW * self._setting(part.operands[1], "shadow")
        if part.operation == "call" and part.detail.is_group:
            pairs = zip(part.operands, part.detail.parameters, strict=True)
            return replace(part, operands=[self._setting(o, p.label) for o, p in pairs])
        return None

    def _setting(self, value: Expression, name: str) -> Expression:
        if value.operation != "constant" or value.number in (0, 1):
            return self.lifted(value)
        return Expression("setting", value.kind, detail=(self._names.claim(f"m {name}"), value))
