"""The dragon's controls, and its named actions."""

from ..actions import NamedAction, in_flight, on_ground

# The controls that each action keys, with their tooltips.
ACTED = {
    "fold": "Wings spread (0) or folded (1)",
    "flap": "Strength of the wing beat, from 0 to 1. It also raises the gust",
    "stroke": "Wings raised (1), or driven down (-1), on top of their beat",
    "stance": "Flying (0), or with legs down and head up (1)",
    "crouch": "Standing (0), or sunk onto bent legs (1)",
    "reach": "Legs trailing (-1), or reaching for the ground (1)",
    "tilt": "How far its body rears in the air, in radians",
    "glance": "Looking to its right (-1) or its left (1)",
    "roar": "Drawing breath (-1), or roaring (1)",
    "sleep": "Sitting (0), or curled up asleep (1)",
}
# The controls that no action keys. They tell the head and the tail what the course is doing.
STEERED = {
    "pitch": "How far the nose is raised, in radians",
    "bank": "How far it leans into a left turn, in radians",
    "look_turn": "How far its head turns to its left, in radians",
    "look_up": "How far its head is raised, in radians",
}

ACTIONS = {
    "glide": in_flight(4, flap=0.07),
    "dive": in_flight(4, flap=0.07, fold=0.35),
    "flap": in_flight(4, flap=1),
    # It starts as `flap`, and ends as `sit`.
    "land": NamedAction(
        3.6,
        False,
        (1.4, 3.6),
        {
            "flap": [(1.2, 1), (1.8, 0)],
            "stance": [(0.1, 0), (0.9, 1)],
            "reach": [(0.1, 0), (0.7, 1), (1.0, 1), (1.4, 0)],
            "tilt": [(0, 0), (0.75, 0.5), (1.4, 0)],
            "crouch": [(1.3, 0), (1.65, 1), (2.4, 0)],
            "fold": [(1.9, 0), (3.3, 1)],
        },
    ),
    "sit": on_ground(4, stance=1, fold=1),
    "look": on_ground(
        6,
        stance=1,
        fold=1,
        glance=[(0.3, 0), (1, 0.9), (2.2, 1), (3.2, -0.85), (4.7, -0.95), (5.6, 0)],
    ),
    "roar": on_ground(
        4, stance=1, fold=1, roar=[(0.1, 0), (0.95, -1), (1.3, 1), (2.7, 0.85), (3.7, 0)]
    ),
    "sleep": on_ground(5, stance=1, fold=1, sleep=1),
    # It starts as `sit`, sinks with raised wings, leaves on their downstroke, and ends as `flap`.
    "take_off": NamedAction(
        3.0,
        False,
        (0, 1.5),
        {
            "fold": [(0, 1), (0.9, 0)],
            "crouch": [(0.45, 0), (1.2, 1), (1.5, 0)],
            "stroke": [(0.5, 0), (1.22, 0.75), (1.72, -1), (2.25, 0)],
            "flap": [(1.7, 0), (2.15, 1)],
            "reach": [(1.5, 0), (1.85, -1), (2.9, 0)],
            "tilt": [(1.5, 0), (2, 0.4), (3, 0)],
            "stance": [(1.8, 1), (2.9, 0)],
        },
    ),
}
