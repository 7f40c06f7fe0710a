"""Thins the grass on the stage to a budget. The artist's own node groups still grow it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...node_groups.builder import Float, Geometry, node
from ...node_groups.geometry.fields import number_attribute, stored
from ...node_groups.geometry.grass import blades
from ...node_groups.group import geometry_group, title
from ..compat import modifier_input, set_modifier_input
from ..scene import tags
from ..scene.meshes import read_attribute
from ..scene.modifiers import input_identifiers
from ..shapes.maths import Array
from .stage import Stage

# Wider than this, a blade reads as a leaf.
MOST_WIDENING = 3.0


@dataclass(frozen=True)
class BladeCount:
    kept: int
    total: int


@geometry_group
def thinned_blades(points: Geometry, first_dropped: Float, widening: Float) -> Geometry:
    """Keeps the blade points of low rank, and widens them."""
    dropped = 1 - (number_attribute("rank") < first_dropped)
    kept = node("GeometryNodeDeleteGeometry", {0: points, "Selection": dropped}).geometry()
    return stored(kept, {"width": number_attribute("width") * widening})


def thin_grass(stage: Stage, triangles: int) -> BladeCount:
    """Leaves the stage evaluated."""
    growers = [
        modifier
        for actor, original in stage.cast.items()
        if original.get(tags.ROLE) == "grass"
        for modifier in actor.modifiers
        if modifier.show_viewport and _grows_blades(modifier)
    ]
    templates = {_input(modifier, "template") for modifier in growers} - {None}
    for template in templates - set(stage.cast):
        stage.scene.collection.objects.link(template)
    for modifier in growers:
        modifier.show_viewport = False
    stage.evaluate()

    ranks = _ranks(stage)
    per_blade = 2 * max((_triangles(stage, template) for template in templates), default=0)
    room = triangles // max(per_blade, 1)
    first_dropped = float(np.partition(ranks, room)[room]) if room < len(ranks) else np.inf
    count = BladeCount(int((ranks < first_dropped).sum()), len(ranks))
    # Blades hide one another, so the square root restores the cover that the eye sees.
    widening = min((count.total / max(count.kept, 1)) ** 0.5, MOST_WIDENING)
    for modifier in growers:
        modifier.show_viewport = True
        _set_inputs(modifier, viewport_share=1.0)
        if count.kept < count.total:
            thinner = _insert_before(modifier, stage.scratch.group(thinned_blades))
            _set_inputs(thinner, first_dropped=first_dropped, widening=widening)
    stage.evaluate()
    return count


def _grows_blades(modifier: Any) -> bool:
    group = getattr(modifier, "node_group", None)
    return group is not None and group.get(tags.KEY) == blades.key


def _ranks(stage: Stage) -> Array:
    found = [
        read_attribute(instance.object.data.attributes["rank"])
        for owner, instance in stage.shown()
        if owner.get(tags.ROLE) == "grass" and instance.object.type == "POINTCLOUD"
        if "rank" in instance.object.data.attributes
    ]
    return np.concatenate([np.empty(0, np.float32), *found])


def _triangles(stage: Stage, template: Any) -> int:
    return len(getattr(template.evaluated_get(stage.depsgraph).data, "loop_triangles", ()))


def _insert_before(modifier: Any, group: Any) -> Any:
    stack = modifier.id_data.modifiers
    inserted = stack.new(group.name, "NODES")
    inserted.node_group = group
    stack.move(stack.find(inserted.name), stack.find(modifier.name))
    return inserted


def _input(modifier: Any, name: str) -> Any:
    identifier = input_identifiers(modifier.node_group).get(title(name))
    return identifier and modifier_input(modifier, identifier)


def _set_inputs(modifier: Any, **values: float) -> None:
    identifiers = input_identifiers(modifier.node_group)
    for name, value in values.items():
        # The artist may have taken an input out of the group.
        if title(name) in identifiers:
            set_modifier_input(modifier, identifiers[title(name)], value)
