"""The formula by which a kit's own pushers part the grass."""

from typing import Any, cast

from ....node_groups.group import title
from ....node_groups.systems.grass.pushers import parted
from ....node_groups.translate import Reader
from ....node_groups.translate.expressions import Expression, Function, constant, parameter
from ..scratch import Scratch


def parting_of(scratch: Scratch, reader: Reader) -> Function:
    """The group `parted` as the artist has it, behind the parameters that Glade gave it.

    An input that the artist added has its default value.
    """
    tree = scratch.group(parted)
    edited = reader.function(tree)
    own = {
        title(name): parameter(title(name), "vector" if "Vector" in kind.socket_type else "float")
        for name, kind in parted.inputs.items()
    }
    items = cast(Any, tree.interface).items_tree
    inputs = [item for item in items if item.item_type == "SOCKET" and item.in_out == "INPUT"]
    given = own
    if len(inputs) == len(own):  # One that was renamed is known by its place.
        names = [item.name for item in inputs]
        renamed = zip(names, own, strict=True)
        given = {new: own[old] for new, old in renamed if old not in names} | own
    arguments = [
        given[item.name]
        if item.name in given and given[item.name].kind == wanted.kind
        else _default(item, wanted)
        for item, wanted in zip(inputs, edited.parameters, strict=True)
    ]
    results = dict(zip((name for name, _ in edited.results), edited.call(*arguments), strict=True))
    offsets = (results.get("Result"), *results.values(), own["Offset"])
    moved = next(each for each in offsets if each and each.kind == "vector")
    return Function("glade_parting", edited.description, list(own.values()), [("moved", moved)])


def _default(item: Any, wanted: Expression) -> Expression:
    value: Any = getattr(item, "default_value", 0)
    return constant((*value, 0)[:3] if wanted.kind == "vector" else value)
