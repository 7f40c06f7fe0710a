"""A large land's paths, streams, fences and buildings, which sink from sight far off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
from ...rebuild import tags
from ..packing.cells import Cells
from ..sampling.inventory import Placed
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface
from .frame_cost import Entry
from .sights import Boxes
from .water_levels import HIGHEST_WAVES

# In metres, the square that a piece is cut from. It is halved while it has too many triangles.
WIDEST, NARROWEST, MOST_TRIANGLES = 64.0, 16.0, 4000
# Besides all that a feature makes. They share its materials, and so its draw calls.
_SINKING_ROLES = ("prop", "home", "windmill", "sails")
# These sink three times as near.
_SMALL_ROLES = ("prop", "stones", "rapids", "reeds", "lilies")


@dataclass(frozen=True)
class MeshPiece:
    """Some triangles of the object at this place in the index, and their box in glade space."""

    owner: int
    part: Entry
    until: float
    low: Array
    high: Array

    def write(self, horizon: float, least: float, cells: Cells) -> None:
        until = self.until * horizon
        box = {"low": self.low.round(2).tolist(), "high": self.high.round(2).tolist()}
        piece = {"kind": "mesh", "object": self.owner, "until": until, **box, **self.part}
        cells.add(piece, self.low, self.high, max(until, least))


def culled_as(pieces: Sequence[MeshPiece]) -> Boxes:
    """The pieces as the estimate of a frame takes them."""
    low, high = (
        np.reshape([getattr(p, end)[:2] for p in pieces], (-1, 2)) for end in ("low", "high")
    )
    counts = np.array([piece.part["triangles"] for piece in pieces], float)
    return Boxes((high + low) / 2, (high - low) / 2, counts, np.array([p.until for p in pieces]))


def sinking_range(placed: Placed, snapshot: Snapshot) -> float | None:
    """The distance by which it has sunk, at a horizon of 1, if Glade stood it on the land.

    Level water stays, since a lake shows from afar.
    """
    is_ours = tags.MADE_BY in placed.owner or placed.role in _SINKING_ROLES
    if not is_ours or placed.skin:
        return None
    surfaces = placed.model.surfaces
    if any(snapshot.shading.shaded(each.material)[0].mirror.number != 0 for each in surfaces):
        heights = np.concatenate([placed.in_glade(each.positions)[:, 2] for each in surfaces])
        if np.ptp(heights) <= HIGHEST_WAVES:
            return None
    return snapshot.profile.streaming.features / (3 if placed.role in _SMALL_ROLES else 1)


def surfaces_of(placed: Placed, snapshot: Snapshot) -> list[Surface]:
    """Of what sinks. Stones, plants and steps may be simplified, unlike what hugs the land."""
    is_loose = placed.role in (*_SMALL_ROLES, "steps")
    return snapshot.surfaces(placed.model, snapshot.profile.streaming.loose_level * is_loose)


def cut(placed: Placed, surfaces: Sequence[Surface]) -> Iterator[tuple[Surface, Array, Array]]:
    """The surfaces in pieces, each with its box."""
    for surface in surfaces:
        corners = placed.in_glade(surface.positions)[surface.triangles]
        for kept in _by_square(corners[:, 0], np.arange(len(corners)), WIDEST):
            box = corners[kept].min(axis=(0, 1)) - 0.01, corners[kept].max(axis=(0, 1)) + 0.01
            yield surface.with_triangles(kept), *box


def _by_square(places: Array, members: Array, side: float) -> Iterator[Array]:
    squares = np.floor(places[members, :2] / side) @ (1, 2**20)
    for square in np.unique(squares):
        own = members[squares == square]
        is_small = len(own) <= MOST_TRIANGLES or side <= NARROWEST
        yield from [own] if is_small else _by_square(places, own, side / 2)
