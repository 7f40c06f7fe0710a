"""What a formula really reads."""

from dataclasses import replace

from .expressions import Expression, Substitution, in_order, zero_like


def pruned(formula: Expression) -> Expression:
    """The formula with zero for each argument that the result which it takes does not read."""
    calls: dict[tuple[Expression, frozenset[Expression]], Expression] = {}

    def replacement(part: Expression) -> Expression | None:
        if part.operation != "result":
            return None
        call = part.operands[0]
        read = frozenset(inputs_of(pruned(call.detail.results[part.detail][1])))
        if (call, read) not in calls:
            pairs = zip(call.operands, call.detail.parameters, strict=True)
            given = [copied(each) if name in read else zero_like(each) for each, name in pairs]
            calls[call, read] = replace(call, operands=given)
        return replace(part, operands=[calls[call, read]])

    copied = Substitution(replacement)
    return copied(formula)


def inputs_of(formula: Expression) -> set[Expression]:
    """A formula's parameters and uniforms."""
    return {part for part in in_order([formula]) if part.operation in ("parameter", "uniform")}


def parameters_of(formula: Expression) -> list[Expression]:
    return [part for part in in_order([formula]) if part.operation == "parameter"]


def lookups(formula: Expression) -> list[Expression]:
    """The parts of a formula that read an image."""
    return [part for part in in_order([formula]) if part.operation == "lookup"]


def is_by_uv(part: Expression) -> bool:
    """Whether an expression looks an image up by UVs alone."""
    read = parameters_of(part) if part.operation == "lookup" else []
    return bool(read) and all(getattr(each.detail, "part", "") == "uv" for each in read)
