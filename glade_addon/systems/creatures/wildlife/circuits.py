"""The closed courses on which small life moves, and the meshes that carry them to a material."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....geometry.maths import TAU, Array, lifted, polar, turns
from ....geometry.mesh import Mesh, joined, repeated_faces
from ....place.ground import Ground

# A circuit is about this many times as long as its reach.
_LAP = 4.5


@dataclass(frozen=True)
class Habit:
    """How one kind of creature moves. Lengths are metres."""

    material: str
    size: float
    height: float
    # The furthest that it goes from the middle of its circuit, and how far it rises and falls.
    reach: float
    bob: float
    speed: float
    # Of its wings or its tail, each second.
    beats: float
    # How far the members of a group stray from its middle, in their own sizes, and what share of
    # a lap they are strung out over.
    spread: float = 0.0
    straggle: float = 1.0


HABITS = {
    "gulls": Habit("birds", 1.7, 12, 30, 2.5, 6.5, 2.2, 5, 1),
    "swallows": Habit("birds", 0.7, 14, 36, 3, 9, 5, 5, 0.14),
    "crows": Habit("birds", 1.15, 16, 30, 1.5, 6.5, 2.8, 4, 0.2),
    "doves": Habit("birds", 0.85, 12, 32, 2, 8, 4, 3, 0.08),
    "fish": Habit("fish", 0.5, 0, 2.4, 0, 0.4, 1.1, 0.8, 0.2),
    "dragonflies": Habit("dragonflies", 0.24, 0.9, 1.8, 0.25, 0.8, 9),
    "butterflies": Habit("flutterers", 0.22, 1.1, 2.2, 0.3, 0.7, 3.4),
}


def widest_reach(habit: Habit, loop: float) -> float:
    """A lap must fit the loop, so in a short loop the circuit is small and the pace the same."""
    return min(habit.reach, habit.speed * loop / _LAP)


def highest_under(ground: Ground, middles: Array, reaches: Array) -> Array:
    """The highest ground or water within each reach of each 2D point."""
    ring = np.vstack([(0, 0), *(polar(turns(12), share) for share in (0.35, 0.7, 1))])
    points = middles[:, None] + ring * reaches[:, None, None]
    return ground.above(lifted(points, 0.0))[..., 2].max(axis=1)


def on_circuits(
    rng: np.random.Generator,
    habit: Habit,
    models: Sequence[Mesh],
    middles: Array,
    reaches: Array,
    count: int,
    size: float,
) -> Mesh:
    """`count` creatures, shared among the groups that have these 3D `middles` and `reaches`.

    Each is a model with no size at the middle of its circuit. `corner` has its shape, `radius` its
    size and `travel` its beat. `course` has its reach, which is below zero if it goes clockwise,
    where it starts, and its laps each second. `flow` has its bob, the circuit's form and its rank.
    """
    group, size = np.arange(count) % len(middles), habit.size * size
    way, start, form = rng.random((len(middles), 3))[group].T
    own = rng.random((count, 8))
    spread = np.minimum(habit.spread * size, 0.4 * reaches[group])
    aside = polar(TAU * own[:, 0], spread * np.sqrt(own[:, 1]))
    anchors = middles[group] + lifted(aside, spread * own[:, 2] * (habit.height > 0))
    reach = (reaches[group] - spread) * (1 - 0.45 * habit.straggle * own[:, 3])
    laps = habit.speed / (_LAP * np.maximum(reaches[group], habit.reach / 3))
    each = {
        "course": np.c_[np.copysign(reach, way - 0.5), start + habit.straggle * own[:, 4], laps],
        "flow": np.c_[np.full(count, habit.bob), form + habit.straggle * own[:, 5], own[:, 6]],
        "radius": size * (0.8 + 0.4 * own[:, 7]),
        "travel": habit.beats * (1.1 - 0.2 * own[:, 7]),
    }
    chosen = np.arange(count) // len(middles) + group
    return joined(
        [
            _copies(model, anchors[rows], {name: values[rows] for name, values in each.items()})
            for number, model in enumerate(models)
            if (rows := chosen % len(models) == number).any()
        ]
    )


def _copies(model: Mesh, anchors: Array, each: dict[str, Array]) -> Mesh:
    count, size = len(anchors), len(model.positions)
    shared = {"corner": model.positions, **model.attributes}
    return Mesh(
        anchors.repeat(size, axis=0),
        repeated_faces(model.faces, count, size),
        {name: np.tile(values, (count, 1)) for name, values in shared.items()}
        | {name: values.repeat(size, axis=0) for name, values in each.items()},
    )
