"""What kind of valley a seed gives."""

from dataclasses import dataclass
from typing import Literal

from ....geometry.maths import stream

Range = tuple[float, float]
Growth = Literal["blossom", "oaks", "pines"]
GROWTHS: tuple[Growth, ...] = ("blossom", "oaks", "pines")


@dataclass(frozen=True)
class Form:
    """A kind of valley. Lengths are in metres, on a land 200 m wide."""

    # From the river to the foot of the slopes, and their steepness.
    floor: Range
    steepness: Range
    # How far the river swings to each side, and how wide it is.
    swing: Range
    river: Range
    # Each fall's height, from the lowest up the valley, and how far up that first one lies.
    falls: tuple[Range, ...]
    first_fall: Range
    lake: Range = (0, 0)
    # The fewest and the most of each.
    cottages: tuple[int, int] = (0, 0)
    crags: tuple[int, int] = (0, 0)
    brooks: tuple[int, int] = (0, 0)


LAKE = Form((24, 36), (0.4, 0.6), (4, 8), (5.5, 6.5), ((5, 7.5),), (42, 56), (24, 33), (1, 2))
MEADOWS = Form(
    (36, 55),
    (0.22, 0.4),
    (15, 21),
    (8, 9.5),
    ((3, 4.4),),
    (25, 55),
    cottages=(3, 5),
    brooks=(0, 1),
)
GORGE = Form((9, 15), (0.58, 0.74), (8, 13), (5.6, 7), ((8.5, 12),), (0, 30), crags=(2, 3))
STEPS = Form(
    (16, 26),
    (0.36, 0.55),
    (7, 12),
    (6.2, 7.6),
    ((3, 4.2), (5, 7)),
    (-15, 5),
    cottages=(1, 3),
    crags=(0, 1),
    brooks=(1, 1),
)
FORMS = (STEPS, LAKE, MEADOWS, GORGE)
# By form, a sight for each growth.
_IDEAS = (
    ("fall", "mill", "bridge"),
    ("lake", "jetty", "mill"),
    ("bridge", "cottage", "mill"),
    ("mill", "bridge", "fall"),
)


@dataclass(frozen=True)
class Character:
    """One valley: a value from each of its form's ranges."""

    floor: float
    steepness: float
    swing: float
    river: float
    falls: tuple[float, ...]
    first_fall: float
    lake: float
    cottages: int
    crags: int
    brooks: int
    growth: Growth
    # The sight that its first camera is most likely to show.
    idea: str


def character_of(seed: int) -> Character:
    """Any twelve seeds in a row have each form with each growth."""
    rng, form = stream(seed, "valley/character"), FORMS[seed % len(FORMS)]

    def count(limits: tuple[int, int]) -> int:
        return int(rng.integers(*limits, endpoint=True))

    return Character(
        rng.uniform(*form.floor),
        rng.uniform(*form.steepness),
        rng.uniform(*form.swing),
        rng.uniform(*form.river),
        tuple(rng.uniform(*each) for each in form.falls),
        rng.uniform(*form.first_fall),
        rng.uniform(*form.lake),
        count(form.cottages),
        count(form.crags),
        count(form.brooks),
        GROWTHS[(seed - 1) % len(GROWTHS)],
        _IDEAS[seed % len(FORMS)][seed % len(GROWTHS)],
    )
