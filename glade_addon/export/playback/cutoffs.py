"""The images by whose alpha a material cuts its shape out."""

from collections.abc import Iterable, Iterator

from bpy.types import Image

from ....node_groups.translate.expressions import Expression, in_order
from ..sampling.images import CUTOFF


def cutoffs(alpha: Expression) -> dict[Image, float]:
    """The cutoff of each image in a formula: what its alpha is compared with, or the usual one."""
    found = {}
    for part in in_order([alpha]):
        if part.operation == "a" and (texel := part.operands[0]).operation == "lookup":
            found[texel.detail.image] = next(_compared_with(part, [alpha]), CUTOFF)
    return found


def _compared_with(value: Expression, formulas: Iterable[Expression]) -> Iterator[float]:
    for user in (part for part in in_order(formulas) if value in part.operands):
        if user.operation in ("<", ">"):
            yield from (each.number for each in user.operands if each.number)
        elif user.operation == "call":
            inside = user.detail.parameters[user.operands.index(value)]
            yield from _compared_with(inside, (result for _, result in user.detail.results))
