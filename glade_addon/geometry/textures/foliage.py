"""Leaf and grass cards. They are near white, to be tinted, and their outline is at alpha 0.5.

Alpha falls off over a few texels, so that the outline stays smooth close up and shrinks gently
as a card fades.
"""

from collections.abc import Callable
from functools import cache
from math import cos, sin

import numpy as np

from ..maths import GOLDEN_ANGLE, TAU, Array, polar, stream

SIZE = 256
FALLOFF = 0.03
_OUTLINE_STEPS = 4096


@cache
def _outline(blunt: float) -> Array:
    """A leaf's width from its foot to its tip, as a share of its greatest."""
    along = np.linspace(0, 1, _OUTLINE_STEPS + 1)
    return np.abs(np.sin(np.pi * along**blunt)) ** (0.85 / blunt)


class Card:
    """A square canvas for leaves, whose coordinates run from -1 to 1."""

    def __init__(self, name: str) -> None:
        self.rng = stream(0, name)
        self.steps = np.linspace(-1, 1, SIZE)
        self.pixels = np.tile((0.94, 0.94, 0.94, 0.0), (SIZE, SIZE, 1))

    def leaf(
        self,
        base: Array,
        heading: float,
        length: float,
        width: float,
        blunt: float = 1.0,
        tone: float | None = None,
    ) -> None:
        """Paint one leaf. A `blunt` above 1 moves its widest part toward the tip."""
        east, north, reach = cos(heading), sin(heading), width / 2 + FALLOFF
        columns, rows = (
            slice(*self.steps.searchsorted((min(ends) - reach, max(ends) + reach)))
            for ends in ((base[0], base[0] + length * east), (base[1], base[1] + length * north))
        )
        x, y = self.steps[columns] - base[0], self.steps[rows, None] - base[1]
        along, across = (x * east + y * north) / length, y * east - x * north
        t = along.clip(0, 1)
        outline = width / 2 * _outline(blunt).take((t * _OUTLINE_STEPS + 0.5).astype(np.intp))
        inside = outline - np.sqrt(across**2 + ((along - t) * length) ** 2)
        window = self.pixels[rows, columns]
        window[inside > 0, :3] = tone or self.rng.uniform(0.88, 1.0)
        window[..., 3] = np.maximum(window[..., 3], (0.5 + inside / FALLOFF / 2).clip(0, 1))

    def heart(self, radius: float) -> None:
        """Paint a solid middle, so that single leaves show only in a crown's outline."""
        inside = radius - np.hypot(self.steps, self.steps[:, None])
        self.pixels[..., 3] = np.clip(0.5 + inside / FALLOFF / 2, 0, 1)

    def scattered(self, count: int, radius: float) -> list[tuple[Array, float]]:
        """Evenly spread points from the rim inward, each with its bearing."""
        index = np.arange(count)[::-1]
        bearings = index * GOLDEN_ANGLE
        return list(zip(polar(bearings, radius * np.sqrt(index / count)), bearings, strict=True))


def _spray(name: str, count: int, length: float, width: float, blunt: float) -> Array:
    card = Card(name)
    card.heart(0.76 - length)
    for base, bearing in card.scattered(count, 0.96 - length):
        scale = card.rng.uniform(0.8, 1.0)
        card.leaf(base, bearing + card.rng.normal(0, 0.5), length * scale, width * scale, blunt)
    return card.pixels


def _blossom() -> Array:
    card = Card("blossom")
    card.heart(0.45)
    for centre, bearing in card.scattered(19, 0.76):
        size = card.rng.uniform(0.17, 0.23)
        for petal in range(5):
            card.leaf(centre, bearing + petal * TAU / 5, size, 0.85 * size, 1.5)
    return card.pixels


def _maple() -> Array:
    card = Card("maple")
    card.heart(0.3)
    for centre, bearing in card.scattered(17, 0.68):
        # Three sprays, or from afar the card would be a disc.
        centre *= 0.82 + 0.18 * np.cos(3 * bearing)
        size, heading = card.rng.uniform(0.28, 0.34), bearing + card.rng.normal(0, 0.4)
        tone = card.rng.uniform(0.88, 1.0)
        for turn in (-1.5, 1.5, -0.72, 0.72, 0):
            length = size * (1 - 0.2 * abs(turn))
            card.leaf(
                centre - polar(heading, 0.06), heading + turn, length, 0.46 * length, tone=tone
            )
    return card.pixels


def _hedge() -> Array:
    """Each leaf has a shadow and a lit half, as a hedge is seen from a step away."""
    card = Card("hedge")
    card.heart(0.6)
    card.pixels[..., :3] = 0.62
    for base, bearing in card.scattered(26, 0.55):
        heading, length = bearing + card.rng.normal(0, 0.6), card.rng.uniform(0.36, 0.44)
        tone = card.rng.uniform(0.8, 0.94)
        card.leaf(base + (0.02, -0.04), heading, length, 0.62 * length, 0.9, 0.62)
        card.leaf(base, heading, length, 0.58 * length, 0.9, tone)
        card.leaf(base, heading + 0.2, 0.86 * length, 0.26 * length, 0.9, tone + 0.06)
    return card.pixels


def _pine() -> Array:
    """Fans of long needles."""
    card = Card("pine")
    # With a smaller heart, a far card is more clear than not, and is cut away.
    card.heart(0.42)
    for centre, bearing in card.scattered(11, 0.42):
        tone = card.rng.uniform(0.88, 1.0)
        for turn in np.linspace(-1.0, 1.0, 6):
            card.leaf(centre, bearing + turn, card.rng.uniform(0.4, 0.56), 0.07, 0.7, tone)
    return card.pixels


def _needles() -> Array:
    """A bough whose sprigs point down the card."""
    card = Card("needles")
    sprigs = [
        (np.array([0, y]), -np.pi / 2 + side * card.rng.uniform(0.5, 0.8), 0.68 + 0.34 * y)
        for y in np.linspace(-0.35, 0.85, 6)
        for side in (-1, 1)
    ]
    for base, heading, length in [*sprigs, (np.array([0, 0.7]), -np.pi / 2, 1.62)]:
        tone = card.rng.uniform(0.88, 1.0)
        card.leaf(base, heading, length, 0.13, tone=tone)
        for step, along in enumerate(np.arange(0.15, length - 0.16, 0.045)):
            turn = heading + 0.62 * (-1) ** step
            card.leaf(base + polar(heading, along), turn, 0.19, 0.055, tone=tone)
    return card.pixels


def _willow() -> Array:
    """Hanging strands. The card is stretched in use, which makes these leaves slim."""
    card = Card("willow")
    for x in np.linspace(-0.66, 0.66, 5):
        end = card.rng.uniform(-0.75, -0.45) + 0.3 * abs(x)
        for step, y in enumerate(np.arange(0.9 - 0.5 * abs(x), end, -0.075)):
            heading = -np.pi / 2 + (-1) ** step * card.rng.uniform(0.45, 0.9)
            card.leaf(np.array([x + 0.04 * np.sin(4 * y + 9 * x), y]), heading, 0.23, 0.11)
    return card.pixels


def grass_card() -> Array:
    card = Card("grass card")
    for x in np.linspace(-0.5, 0.5, 5):
        heading = np.pi / 2 - 0.3 * x + card.rng.normal(0, 0.06)
        card.leaf(np.array([0.8 * x, -1.5]), heading, card.rng.uniform(1.8, 2.45), 0.2, 0.7)
    return card.pixels


LEAVES: dict[str, Callable[[], Array]] = {
    "oak": lambda: _spray("oak", 36, 0.35, 0.2, 1.1),
    "birch": lambda: _spray("birch", 36, 0.3, 0.21, 0.75),
    "shrub": lambda: _spray("shrub", 20, 0.48, 0.3, 1.25),
    "blossom": _blossom,
    "needles": _needles,
    "willow": _willow,
    "maple": _maple,
    "poplar": lambda: _spray("poplar", 34, 0.29, 0.25, 0.85),
    "pine": _pine,
    "hedge": _hedge,
}
