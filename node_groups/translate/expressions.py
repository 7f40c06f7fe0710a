"""Formulas that belong to no language: a graph of a few primitives, named as in GLSL."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, Literal

# Colours are vectors: shader nodes cannot read a colour's alpha. A texel has all four channels.
Kind = Literal["bool", "float", "vector", "texel", "results"]


@dataclass(eq=False)
class Expression:
    """One operation of a formula.

    `detail` is a constant's value, a call's Function, a result's index or a lookup's Sampler.
    """

    operation: str
    kind: Kind
    operands: Sequence[Expression] = ()
    detail: Any = None
    # The artist's name for it, a name to use if it needs one, and the label of its frame.
    label: str = ""
    hint: str = ""
    section: str = ""

    @property
    def number(self) -> float | None:
        """The expression's value if it is a constant float, or else None."""
        return self.detail if (self.operation, self.kind) == ("constant", "float") else None

    @property
    def parts(self) -> Sequence[Expression]:
        """A vector's x, y and z."""
        if self.operation == "constant":
            return [constant(part) for part in self.detail]
        if self.operation == "vector":
            return self.operands
        if self.operation == "splat":
            return [self.operands[0]] * 3
        return [Expression(axis, "float", [self]) for axis in "xyz"]

    def __add__(self, other: Operand) -> Expression:
        return _arithmetic("+", self, other)

    def __radd__(self, other: float) -> Expression:
        return _arithmetic("+", other, self)

    def __sub__(self, other: Operand) -> Expression:
        return _arithmetic("-", self, other)

    def __rsub__(self, other: float) -> Expression:
        return _arithmetic("-", other, self)

    def __mul__(self, other: Operand) -> Expression:
        return _arithmetic("*", self, other)

    def __rmul__(self, other: float) -> Expression:
        return _arithmetic("*", other, self)

    def __truediv__(self, other: Operand) -> Expression:
        return _arithmetic("/", self, other)

    def __neg__(self) -> Expression:
        return self * -1

    def __lt__(self, other: Operand) -> Expression:
        return primitive("<", self, other, kind="bool")

    def __gt__(self, other: Operand) -> Expression:
        return primitive(">", self, other, kind="bool")

    def equals(self, other: Operand) -> Expression:
        return primitive("==", self, other, kind="bool")


Operand = Expression | float


@dataclass(frozen=True)
class Sampler:
    """A Blender image, with an Image Texture node's `interpolation` and `extension`."""

    image: Any
    interpolation: str
    extension: str
    # What to call it, if not after its image.
    name: str = ""


@dataclass(eq=False)
class Function:
    name: str
    description: str
    parameters: Sequence[Expression]
    results: Sequence[tuple[str, Expression]]
    is_group: bool = False

    def call(self, *arguments: Operand) -> list[Expression]:
        """Call the function, and return one expression for each result."""
        operands = [lifted(argument) for argument in arguments]
        if len(self.results) == 1:
            return [Expression("call", self.results[0][1].kind, operands, self)]
        call = Expression("call", "results", operands, self)
        return [
            Expression("result", result.kind, [call], index)
            for index, (_, result) in enumerate(self.results)
        ]


def helper(*kinds: Kind) -> Callable[[Callable[..., Expression]], Callable[..., Expression]]:
    """Makes a formula a function of the translated source, with parameters of these kinds."""

    def declare(formula: Callable[..., Expression]) -> Callable[..., Expression]:
        names = inspect.signature(formula).parameters
        parameters = [parameter(name, kind) for name, kind in zip(names, kinds, strict=True)]
        results = [("result", formula(*parameters))]
        function = Function(f"glade_{formula.__name__}", formula.__doc__ or "", parameters, results)
        return lambda *arguments: function.call(*arguments)[0]

    return declare


def parameter(name: str, kind: Kind) -> Expression:
    return Expression("parameter", kind, label=name)


def constant(value: float | Iterable[float]) -> Expression:
    if isinstance(value, Iterable):
        return Expression("constant", "vector", detail=tuple(map(float, value)))
    return Expression("constant", "float", detail=float(value))


def setting(name: str, value: Expression) -> Expression:
    """A uniform that holds a constant, so that like materials share one program."""
    return Expression("setting", value.kind, detail=(f"m_own_{name}", value))


def zero_like(expression: Expression) -> Expression:
    return constant((0, 0, 0) if expression.kind == "vector" else 0)


def lifted(operand: Operand) -> Expression:
    return operand if isinstance(operand, Expression) else constant(operand)


def primitive(operation: str, *given: Operand, kind: Kind | None = None) -> Expression:
    """An operation on operands. Its kind, unless given, is vector if any operand is one."""
    operands = [lifted(operand) for operand in given]
    widest = "vector" if any(operand.kind == "vector" for operand in operands) else "float"
    return Expression(operation, kind or widest, operands)


def vector(x: Operand, y: Operand, z: Operand) -> Expression:
    return primitive("vector", x, y, z, kind="vector")


def splat(value: Operand) -> Expression:
    return primitive("splat", value, kind="vector")


def select(condition: Expression, then: Operand, otherwise: Operand) -> Expression:
    return primitive("select", condition, then, otherwise)


def dot(a: Expression, b: Expression) -> Expression:
    return primitive("dot", a, b, kind="float")


def summed(terms: Sequence[Expression], if_none: Expression) -> Expression:
    return reduce(add, terms) if terms else if_none


def saturate(value: Expression) -> Expression:
    return primitive("clamp", value, 0, 1)


def as_scalar(value: Expression) -> Expression:
    """The float that fills a vector, or else the vector."""
    if value.operation == "splat":
        return value.operands[0]
    if value.operation == "constant" and value.kind == "vector" and len(set(value.detail)) == 1:
        return constant(value.detail[0])
    return value


def _arithmetic(operation: str, left: Operand, right: Operand) -> Expression:
    """An arithmetic operation, less what a person would not write, such as `* 1.0`."""
    a, b = lifted(left), lifted(right)
    if a.kind == "vector":
        b = as_scalar(b)
    if b.kind == "vector":
        a = as_scalar(a)
    neutral = 0 if operation in "+-" else 1
    if b.number == neutral:
        return a
    if a.number == neutral and operation in "+*":
        return b
    if operation == "*" and 0 in (a.number, b.number):
        return constant((0, 0, 0) if "vector" in (a.kind, b.kind) else 0)
    if operation == "*" and b.number == -1:
        return _negated(a)
    return primitive(operation, a, b)


def _negated(value: Expression) -> Expression:
    """A value negated, never with two minus signs in a row, which Godot 4.6 compiles wrongly."""
    if value.number is not None:
        return constant(-value.number)
    return value.operands[0] if value.operation == "negate" else primitive("negate", value)


class Substitution:
    """Copies expressions, with each part for which `replacement` gives one put in its place."""

    def __init__(self, replacement: Callable[[Expression], Expression | None]) -> None:
        self._replacement = replacement
        self._done: dict[Expression, Expression] = {}

    def __call__(self, expression: Expression) -> Expression:
        if expression not in self._done:
            self._done[expression] = self._replacement(expression) or self._copied(expression)
        return self._done[expression]

    def _copied(self, expression: Expression) -> Expression:
        operands = [self(operand) for operand in expression.operands]
        is_same = operands == list(expression.operands)
        return expression if is_same else replace(expression, operands=operands)


def in_order(roots: Iterable[Expression]) -> list[Expression]:
    """All that `roots` depend on, each once, and after its operands."""
    ordered: dict[Expression, None] = {}

    def visit(expression: Expression) -> None:
        if expression not in ordered:
            for operand in expression.operands:
                visit(operand)
            ordered[expression] = None

    for root in roots:
        visit(root)
    return list(ordered)
