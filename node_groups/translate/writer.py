"""Writes functions as the source code of a language in the C family."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any

import numpy as np

from .expressions import Expression, Function, Kind, Sampler, as_scalar, in_order, zero_like
from .gates import gate_of
from .names import Names

# A longer expression gets a variable of its own.
LONGEST_INLINE = 48
LINE = 100
INDENT = "    "
SWIZZLES = ("x", "y", "z", "rgb", "a")
BINDING = {"select": 1, "<": 2, ">": 2, "==": 2, "+": 3, "-": 3, "*": 4, "/": 4, "negate": 5}
TIGHTEST = 6


@dataclass(frozen=True)
class Language:
    """All that differs between languages. Each template takes its operands by position."""

    preamble: str
    types: Mapping[Kind, str]
    # For the primitives that are not written `name(operands)`. A lookup's sampler comes first.
    templates: Mapping[str, str]
    # Takes `name`, `filter` and `wrap`, the last two from `sampler_words`.
    sampler: str
    sampler_words: Mapping[str, str]
    reserved: frozenset[str]


@dataclass(frozen=True)
class Source:
    """The text, the identifier of each function and sampler, and the other values that it reads."""

    text: str
    functions: Mapping[Function, str]
    samplers: Mapping[Sampler, str]
    uniforms: Sequence[str]
    settings: Mapping[str, Expression]


def write_source(wanted: Iterable[Function], language: Language) -> Source:
    """The source of the `wanted` functions and all that they call, each before its first use."""
    wanted = list(wanted)
    ordered = _callees_first(wanted)
    kinds: dict[str, Kind] = {e.detail: e.kind for f in ordered for e in _parts(f, "uniform")}
    settings = dict(e.detail for f in ordered for e in _parts(f, "setting"))
    names = Names([*language.reserved, *map(_uniform_name, kinds), *settings])
    # The functions that were asked for have the first pick of names.
    functions = {
        function: names.claim(function.name) for function in dict.fromkeys(wanted + ordered)
    }
    used = dict.fromkeys(lookup.detail for f in ordered for lookup in _parts(f, "lookup"))
    samplers = {
        sampler: names.claim(f"{sampler.name or sampler.image.name} texture") for sampler in used
    }
    words = language.sampler_words
    declarations = [
        language.sampler.format(name=name, filter=words[s.interpolation], wrap=words[s.extension])
        for s, name in samplers.items()
    ]
    values: dict[str, Kind] = {_uniform_name(name): kind for name, kind in kinds.items()}
    values.update((name, value.kind) for name, value in settings.items())
    declarations += [f"uniform {language.types[kind]} {name};" for name, kind in values.items()]
    bodies = [
        _FunctionWriter(function, language, functions | samplers, Names(names.taken)).text()
        for function in ordered
    ]
    text = "\n\n".join(filter(None, [language.preamble, "\n".join(declarations), *bodies]))
    return Source(f"{text}\n", functions, samplers, list(kinds), settings)


def _uniform_name(name: str) -> str:
    return f"u_{name}"


def _parts(function: Function, operation: str) -> list[Expression]:
    body = in_order(result for _, result in function.results)
    return [expression for expression in body if expression.operation == operation]


def _callees_first(functions: Sequence[Function]) -> list[Function]:
    ordered: dict[Function, None] = {}

    def visit(function: Function) -> None:
        if function not in ordered:
            for call in _parts(function, "call"):
                visit(call.detail)
            ordered[function] = None

    for function in functions:
        visit(function)
    return list(ordered)


class _FunctionWriter:
    """Writes one function. A single result is returned, and several become `out` parameters."""

    def __init__(
        self, function: Function, language: Language, shared: Mapping[Any, str], names: Names
    ) -> None:
        self.function = function
        self.language = language
        self.shared = shared
        self.names = names
        # By expression: its code, and how tightly that binds.
        self.code = {p: (names.claim(p.label), TIGHTEST) for p in function.parameters}
        self.results_of: dict[Expression, list[str]] = {}

    def text(self) -> str:
        function, types = self.function, self.language.types
        parameters = [f"{types[p.kind]} {self.code[p][0]}" for p in function.parameters]
        if len(function.results) == 1:
            returned, endings = types[function.results[0][1].kind], ["return"]
        else:
            outs = [(types[result.kind], self.names.claim(n)) for n, result in function.results]
            parameters += [f"out {kind} {name}" for kind, name in outs]
            returned, endings = "void", [f"{name} =" for _, name in outs]
        body = [*self._early_return(endings), *self._statements()]
        for ending, (_, result) in zip(endings, function.results, strict=True):
            body.append(f"{ending} {self.code[result][0]};")
        head = f"{returned} {self.shared[function]}({', '.join(parameters)}) {{"
        if len(head) > LINE:
            listed = f",\n{INDENT}".join(parameters)
            head = f"{returned} {self.shared[function]}(\n{INDENT}{listed}\n) {{"
        indented = (INDENT + line for line in body)
        return "\n".join([*_comment(function.description), head, *indented, "}"])

    def _early_return(self, endings: Sequence[str]) -> Iterator[str]:
        if gate := gate_of(self.function):
            zeros = (self._constant(zero_like(result)) for _, result in self.function.results)
            lines = [f"{ending} {zero};" for ending, zero in zip(endings, zeros, strict=True)]
            yield f"if ({self.code[gate][0]} <= 0.0) {{"
            yield from (INDENT + line for line in [*lines, *["return;"] * (len(lines) > 1)])
            yield "}"

    def _statements(self) -> Iterator[str]:
        results = [result for _, result in self.function.results]
        body = _by_section(in_order(results))
        uses = Counter([*results, *(operand for user in body for operand in user.operands)])
        leaving = {o for user in body for o in user.operands if o.section != user.section}
        section = ""
        for expression in body:
            if expression.operation == "parameter":
                continue
            if expression.kind == "results":
                lines = self._call_with_results(expression)
            else:
                code, _ = self.code[expression] = self._spelt(expression)
                is_long = len(code) > LONGEST_INLINE and expression not in results
                stands_out = is_long or uses[expression] > 1 or expression in leaving
                if not expression.label and (not stands_out or _is_trivial(expression)):
                    continue
                lines = [self._declared(expression)]
            if expression.section != section:
                section = expression.section
                yield from _comment(section)
            yield from lines

    def _declared(self, expression: Expression) -> str:
        name = self.names.claim(expression.label or expression.hint or "v")
        line = f"{self.language.types[expression.kind]} {name} = {self.code[expression][0]};"
        self.code[expression] = name, TIGHTEST
        return line

    def _call_with_results(self, call: Expression) -> list[str]:
        outs = [(result.kind, self.names.claim(name)) for name, result in call.detail.results]
        self.results_of[call] = [name for _, name in outs]
        arguments = [*(self.code[operand][0] for operand in call.operands), *self.results_of[call]]
        declarations = [f"{self.language.types[kind]} {name};" for kind, name in outs]
        return [*declarations, f"{self.shared[call.detail]}({', '.join(arguments)});"]

    def _spelt(self, expression: Expression) -> tuple[str, int]:
        operation, operands = expression.operation, expression.operands
        if operation == "constant":
            return self._constant(expression), TIGHTEST - 1
        if operation == "uniform":
            return _uniform_name(expression.detail), TIGHTEST
        if operation == "setting":
            return expression.detail[0], TIGHTEST
        if operation == "result":
            return self.results_of[operands[0]][expression.detail], TIGHTEST
        if operation in SWIZZLES:
            return f"{self._bound(operands[0], TIGHTEST)}.{operation}", TIGHTEST
        if operation in BINDING:
            return self._operator(operation, operands), BINDING[operation]
        if operation == "lookup":
            arguments = [self.shared[expression.detail], self._bound(operands[0], TIGHTEST)]
            return self._called(operation, arguments), TIGHTEST
        name = self.shared[expression.detail] if operation == "call" else operation
        if operation == "texel":
            name = self.language.types["texel"]
        return self._called(name, [self.code[operand][0] for operand in operands]), TIGHTEST

    def _operator(self, operation: str, operands: Sequence[Expression]) -> str:
        binding = BINDING[operation]
        tighter = [self._bound(operand, binding + 1) for operand in operands]
        if operation == "negate":
            return f"-{tighter[0]}"
        if operation == "select":
            return "{} ? {} : {}".format(*tighter)
        return f"{self._bound(operands[0], binding)} {operation} {tighter[1]}"

    def _bound(self, operand: Expression, needed: int) -> str:
        code, binding = self.code[operand]
        return code if binding >= needed else f"({code})"

    def _called(self, name: str, arguments: Sequence[str]) -> str:
        if name in self.language.templates:
            return self.language.templates[name].format(*arguments)
        return f"{name}({', '.join(arguments)})"

    def _constant(self, expression: Expression) -> str:
        number = as_scalar(expression).number
        if number is None:
            return self._called("vector", [_literal(part) for part in expression.detail])
        if expression.kind == "vector":
            return self._called("splat", [_literal(number)])
        return _literal(number)


def _is_trivial(expression: Expression) -> bool:
    """Whether a variable would say no more than the expression does."""
    if expression.operation in SWIZZLES:
        return expression.operands[0].operation == "parameter"
    return expression.operation in ("constant", "result", "uniform", "setting")


def _by_section(body: Sequence[Expression]) -> list[Expression]:
    """Keeps each frame's expressions together, as far as their order allows."""
    ends = {expression.section: index for index, expression in enumerate(body)}
    return in_order(sorted(body, key=lambda expression: ends[expression.section]))


def _literal(number: float) -> str:
    """The shortest digits that give the same 32-bit float."""
    single = np.float32(number)
    return repr(float(str(single if isfinite(single) else np.nan_to_num(single))))


def _comment(text: str) -> list[str]:
    # A backslash at the end would swallow the next line.
    words = text.replace("\\", "/").split()
    return [f"// {' '.join(words)}"] if words else []
