"""The fairy's controls, and her named actions."""

from ..actions import NamedAction, in_flight, on_ground

# The controls that each action keys, with their tooltips.
ACTED = {
    "dash": "Hovering (0), or stretched out in flight (1)",
    "stance": "In the air (0), or standing with her wings at rest (1)",
    "crouch": "Standing (0), or sunk onto bent knees (1)",
    "sit": "Standing (0), or sitting on her heels (1)",
    "wave": "Her left hand down (0), or up to wave (1)",
    "cast": "Her wand drawn back (-1), or thrust out (1)",
    "swish": "Swings her waving hand, or her wand, from -1 to 1",
    "smile": "Her lips closed (0), or open in a smile (1)",
}
# The controls that no action keys. They tell her head and her hair what the course is doing.
STEERED = {
    "bank": "How far she leans into a left turn, in radians",
    "look_turn": "How far her head turns to her left, in radians",
    "look_up": "How far her head is raised, in radians",
}

ACTIONS = {
    "fly": in_flight(3.2, dash=1),
    "hover": in_flight(3.2),
    # She starts as in `hover`, and ends as in `stand`.
    "land": NamedAction(
        1.6,
        False,
        (0.7, 1.6),
        {"stance": [(0, 0), (0.7, 1)], "crouch": [(0.62, 0), (0.9, 0.8), (1.5, 0)]},
    ),
    "stand": on_ground(4, stance=1),
    "sit": on_ground(4, stance=1, sit=1),
    "wave": on_ground(
        3,
        stance=1,
        wave=[(0, 0), (0.5, 1), (2.4, 1), (3, 0)],
        swish=[(0.3, 0), *((0.6 + 0.25 * n, (-1) ** n) for n in range(7)), (2.5, 0)],
        smile=[(0, 0), (0.4, 1), (2.5, 1), (3, 0)],
    ),
    "cast": on_ground(
        3,
        stance=1,
        cast=[(0, 0), (0.5, -0.9), (1.3, -1), (1.55, 1), (2.3, 0.9), (3, 0)],
        swish=[(0.35, 0), (0.6, 1), (0.85, -1), (1.1, 1), (1.4, 0)],
        crouch=[(0.7, 0), (1.3, 0.35), (1.6, 0)],
        smile=[(1.3, 0), (1.6, 1), (2.4, 1), (3, 0)],
    ),
    # She starts as in `stand`, dips, springs, and ends as in `hover`.
    "take_off": NamedAction(
        1.4,
        False,
        (0, 0.65),
        {"crouch": [(0, 0), (0.42, 1), (0.65, 0)], "stance": [(0.65, 1), (1.3, 0)]},
    ),
}
