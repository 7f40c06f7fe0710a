"""Fewer designs of Glade's own plants and props, where each would cost a headset draw calls."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...rebuild import tags
from ..sampling.stands import Stand


def with_fewer_designs(found: Sequence[Stand], most_models: int) -> list[Stand]:
    """While there are too many models, all of a species take its commonest design.

    The layers' copies go first, and then the trees that stand alone, which may join a layer. A
    glade with no layer keeps all its designs, since `trees.variants` decides there.
    """
    stands = list(found)
    if not any(stand.parts[0].role == "layer" for stand in stands):
        return stands
    for roles in (("layer",), ("layer", "woods", "bush", "tree")):
        species: dict[object, list[int]] = defaultdict(list)
        for number, stand in enumerate(stands):
            if stand.parts[0].role in roles and (key := _species(stand)):
                species[key].append(number)
        for members in species.values():
            if len({part.model for stand in stands for part in stand.parts}) > most_models:
                commonest = _commonest([stands[number] for number in members])
                for number in members:
                    stands[number] = _dressed_as(stands[number], commonest)
    return stands


def _species(stand: Stand) -> tuple[object, ...] | None:
    """What the designs of a species share, or None for one that has to stay as it is."""
    first = stand.parts[0]
    materials = [tuple(each.material for each in part.model.surfaces) for part in stand.parts]
    is_ours = all(each and each.get(tags.KEY) for own in materials for each in own)
    if not is_ours or first.owner.get(tags.KEY) == "tree/great":
        return None
    # A species of tree has its own bark and leaves, but a rock and a log share their material.
    name = "" if first.kind == "tree" else re.sub(r" \d+\b", "", first.model.name)
    return first.kind, name, *materials


def _commonest(stands: Sequence[Stand]) -> Stand:
    counts = Counter[object]()
    for stand in stands:
        counts[stand.parts[0].model] += len(stand)
    return max(stands, key=lambda stand: counts[stand.parts[0].model])


def _dressed_as(stand: Stand, other: Stand) -> Stand:
    """The plants in another design, each as high as it was."""
    scale = np.diag([*[_height(stand) / _height(other)] * 3, 1])
    joins = stand.parts[0].role != other.parts[0].role
    return Stand(
        [
            replace(
                own,
                owner=its.owner if joins else own.owner,
                model=its.model,
                stand_in=its.stand_in,
                matrix=own.matrix @ scale,
                copies=own.copies and replace(own.copies, matrices=own.matrices @ scale),
            )
            for own, its in zip(stand.parts, other.parts, strict=True)
        ]
    )


def _height(stand: Stand) -> float:
    surfaces = (surface for part in stand.parts for surface in part.model.surfaces)
    return max(*(float(each.positions[:, 2].max()) for each in surfaces), 1e-6)
