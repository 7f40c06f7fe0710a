"""What a seed's basin is like: its turf, its trees, its flowers and how many live there."""

from dataclasses import dataclass

from ..rota import in_turn


@dataclass(frozen=True)
class Character:
    # The pasture's dark, main and light tones. With none, it has those of the Look.
    turf: tuple[str, ...]
    # The assets of its woods and of its lone trees, and the share of the low ground in woods.
    woods: str
    strays: str
    wooded: float
    # The asset that flowers in drifts, its density there, and the share of the pasture in drifts.
    flower: tuple[str, float, float]
    huts: int = 1
    # How many times the usual number of boulders it has.
    stony: float = 1.0


CHARACTERS = {
    "forest": Character(
        ("#2c7c5c", "#58a456", "#a4cc60"), "conifer", "conifer", 0.62, ("dandelion", 1.5, 0.07)
    ),
    "moor": Character(
        ("#5c9050", "#b8b04c", "#f0d070"), "conifer: 4, pine", "slender: 2, pine", 0.16,
        ("heather", 1.0, 0.16), stony=1.8,
    ),
    "village": Character(
        ("#489450", "#88c04c", "#d0e068"), "conifer", "conifer: 2, slender", 0.2,
        ("poppy", 1.5, 0.07), huts=4, stony=0.6,
    ),
    "spring": Character(
        (), "conifer: 5, slender: 2", "blossom", 0.3, ("dandelion", 1.5, 0.09), huts=2
    ),
    "fell": Character(
        ("#3c8470", "#70ac78", "#b8d498"), "conifer", "conifer", 0.1,
        ("lupin", 1.0, 0.16), stony=2.4,
    ),
}  # fmt: skip


def character_of(seed: int) -> Character:
    return in_turn(seed, [*CHARACTERS.values()])
