"""The assets of one layer, and which of them each copy is."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
from ...place.cells import hashed, shares
from .asset import Asset

# Which of an id's random numbers chooses its asset.
_DRAW = 3


@dataclass(frozen=True)
class Mix:
    """Assets, and the share of the copies that each gets. The shares add up to 1."""

    assets: tuple[Asset, ...]
    shares: tuple[float, ...] = (1.0,)

    @property
    def role(self) -> str:
        """The role of its tallest kind of copy."""
        roles = [asset.role for asset in self.assets]
        return next((role for role in ("tree", "bush") if role in roles), roles[0])

    @property
    def most(self) -> int:
        """The most copies that a layer of it may have."""
        pairs = zip(self.assets, self.shares, strict=True)
        woody = sum(share for asset, share in pairs if asset.is_woody)
        return round(min(a.most / (woody if a.is_woody and woody else 1) for a in self.assets))

    def chosen(self, ids: Array) -> Array:
        """For each copy's id, the number of its asset."""
        if len(self.assets) == 1:
            return np.zeros(len(ids), np.int32)
        ends = np.cumsum(self.shares[:-1])
        return np.searchsorted(ends, shares(hashed(ids, _DRAW)), "right").astype(np.int32)

    def each(self, value_of: Callable[[Asset], object], chosen: Array) -> Array:
        """For each copy, a value of its asset."""
        return np.array([value_of(asset) for asset in self.assets]).take(chosen, 0, mode="wrap")
