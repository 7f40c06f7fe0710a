"""Functions that give nothing in fair weather, and so need not be worked out then."""

from .expressions import Expression, Function, as_scalar

# These are the same for all pixels, so a branch on one leaves the choice of mipmaps defined.
WEATHER = ("rain", "snow cover", "wetness")


def gate_of(function: Function) -> Expression | None:
    """The parameter of the weather by whose `> 0` each result is multiplied, if there is one."""
    gates = {_gate(result) for _, result in function.results}
    return gates.pop() if len(gates) == 1 else None


def _gate(result: Expression) -> Expression | None:
    factor = as_scalar(result.operands[1]) if result.operation == "*" else result
    if factor.operation != "select" or factor.operands[2].number != 0:
        return None
    test = factor.operands[0]
    is_gate = test.operation == ">" and test.operands[1].number == 0
    return test.operands[0] if is_gate and _is_weather(test.operands[0]) else None


def _is_weather(value: Expression) -> bool:
    return value.operation == "parameter" and value.label.lower() in WEATHER
