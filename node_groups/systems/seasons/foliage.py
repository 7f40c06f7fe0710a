"""How each kind of leaf goes through the year."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Deciduous:
    """Leaves that turn and fall. Colours are sRGB, for the underside of a crown and for its top."""

    autumn: tuple[str, str]
    # The colours that it turns to first. Some trees stay nearer these.
    early: tuple[str, str]
    # The month in which it is half turned.
    turns: float = 9.9
    # Whether its swatches are those of its blossom, which gives way to green leaves.
    blossoms: bool = False
    # The share of its leaves that hang on through the winter, as in a beech hedge.
    keeps: float = 0.0


# By the end of the key of a material "leaves_…". A kind that is not here is evergreen.
FOLIAGE = {
    "oak": Deciduous(("#9c3a24", "#f59a2e"), ("#a06a22", "#f2c43c"), 10.0),
    "birch": Deciduous(("#c47c1c", "#f4c83c"), ("#a0962c", "#e4d458"), 9.6),
    "blossom": Deciduous(("#a82a3c", "#ff7a52"), ("#b8542c", "#ffb050"), 9.8, blossoms=True),
    "willow": Deciduous(("#a07420", "#e4bc44"), ("#788a30", "#d0c850"), 9.9),
    "maple": Deciduous(("#961a2a", "#fa4a2a"), ("#b8401e", "#ff9430"), 9.7),
    "poplar": Deciduous(("#bc7818", "#f4be2c"), ("#948c28", "#e0cc48"), 9.9),
    "shrub": Deciduous(("#82283a", "#e8683a"), ("#7c6428", "#e4b040"), 10.0),
    "hedge": Deciduous(("#7a3c22", "#d8883a"), ("#6a6a28", "#d8b844"), 10.2, keeps=0.94),
}
