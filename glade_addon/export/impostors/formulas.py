"""Which parts of a material an impostor bakes, and which go on following the hour and the month."""

from collections.abc import Set
from dataclasses import replace

from ....node_groups.systems.seasons.crowns import crown_left, leaves_left
from ....node_groups.translate import inputs
from ....node_groups.translate.dependence import inputs_of, pruned
from ....node_groups.translate.expressions import (
    Expression,
    Substitution,
    constant,
    in_order,
    zero_like,
)
from ....node_groups.translate.inputs import Attribute
from ....node_groups.translate.maths import mix, normalized
from ....node_groups.translate.stages import Shaded
from ..sampling.shading import Shading

_FIXED = {inputs.LOCAL_POSITION, inputs.FACING}
_TURNING = {inputs.MESH_NORMAL, *inputs.AXES}


class Formulas:
    """A material's formulas, sorted for an impostor.

    `directions` and `values` are the parts that are the same for each copy, but for its turn.
    `outline` is the alpha in full leaf, of which a share is `left` in each month.
    """

    def __init__(self, shaded: Shaded, shading: Shading) -> None:
        offset, normal, colour, alpha = map(
            pruned, (shaded.offset, shaded.normal, shaded.colour, shaded.alpha)
        )
        self.shaded = replace(shaded, offset=offset, normal=normal, colour=colour)
        self.directions: list[Expression] = []
        self.values: list[Expression] = []
        self._sort([normal, colour], set())

        falling = shading.functions[leaves_left.key].name
        calls = [p for p in in_order([alpha]) if p.operation == "call" and p.detail.name == falling]
        years = [each for each in inputs_of(alpha) if each.detail == "year"] if calls else []
        in_leaf = {call: call.operands[0] for call in calls} | {y: zero_like(y) for y in years}
        self.outline = Substitution(in_leaf.get)(alpha)
        self.left = constant(1)
        if calls and years:
            (left,) = shading.functions[crown_left.key].call(calls[0].operands[1])
            self.left = mix(1, left, years[0].parts[2])
            self._sort([self.left], set())

    def suit_impostors(self) -> bool:
        """Whether the model keeps its shape, but for the wind and the fall of its leaves."""
        is_cut_alike = all(each.operation != "uniform" for each in inputs_of(self.outline))
        return is_cut_alike and not any(map(_is_of_mesh, inputs_of(self.shaded.offset)))

    def _sort(self, parts: list[Expression], seen: set[Expression]) -> None:
        for part in parts:
            if part in seen or part in self.values or part in self.directions:
                continue
            seen.add(part)
            read = inputs_of(part)
            if not any(map(_is_of_mesh, read)):
                continue
            if part.kind in ("float", "vector") and _reads_only(read, _FIXED):
                self.values.append(part)
            elif _is_direction(part) and _reads_only(read, _FIXED | _TURNING):
                self.directions.append(part)
            else:
                self._sort(list(part.operands), seen)


def _is_of_mesh(leaf: Expression) -> bool:
    return isinstance(leaf.detail, Attribute) or leaf in (inputs.MESH_NORMAL, inputs.LOCAL_POSITION)


def _reads_only(read: Set[Expression], allowed: Set[Expression]) -> bool:
    return all(isinstance(each.detail, Attribute) or each in allowed for each in read)


def _is_direction(part: Expression) -> bool:
    return part is inputs.MESH_NORMAL or (part.kind == "vector" and normalized(part) is part)
