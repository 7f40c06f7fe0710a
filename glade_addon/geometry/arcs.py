"""Bent lines, many at once, along which the parts of small plants are made."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, unit

# Where a stretch of an arc is sampled to add up its length, as shares of the stretch.
_SAMPLES = (np.arange(6) + 0.5) / 6


@dataclass(frozen=True)
class Arcs:
    """Lines that each bend in one plane. Every array has a row for each.

    An arc leaves its foot along `heading`, and turns about `side` by `curl` radians in all. The
    higher `late` is, the nearer its tip that happens. A place on it is a share of its length.
    Shares, and what is given with them, broadcast to [arc, place].
    """

    feet: Array
    heading: Array
    side: Array
    length: Array
    curl: Array
    late: float = 1.0

    def __len__(self) -> int:
        return len(self.feet)

    def __getitem__(self, rows: slice | Array) -> "Arcs":
        arrays = self.feet, self.heading, self.side, self.length, self.curl
        feet, heading, side, length, curl = (each[rows] for each in arrays)
        return Arcs(feet, heading, side, length, curl, self.late)

    def points(self, shares: ArrayLike) -> Array:
        at = self._each(shares)
        angles = self.curl[:, None, None] * np.abs(at[..., None] * _SAMPLES) ** self.late
        way = self._in_plane(np.cos(angles).mean(axis=-1), np.sin(angles).mean(axis=-1))
        return self.feet[:, None] + way * (at * self.length[:, None])[..., None]

    def frames(self, shares: ArrayLike) -> Array:
        """At each place, three rows: the way that the arc bends, its side, and its tangent."""
        angles = self.curl[:, None] * np.abs(self._each(shares)) ** self.late
        cos, sin = np.cos(angles), np.sin(angles)
        axes = self._in_plane(-sin, cos), self.side[:, None], self._in_plane(cos, sin)
        return np.stack(np.broadcast_arrays(*axes), axis=-2)

    def branches(
        self,
        shares: ArrayLike,
        turn: ArrayLike,
        length: ArrayLike,
        lean: ArrayLike,
        curl: ArrayLike = 0,
        late: float = 1.0,
    ) -> "Arcs":
        """Arcs that lean out from these, at a `turn` round them. At 0 that is the way they bend."""
        given = np.broadcast_arrays(self._each(shares), turn, length, lean, curl)
        at, *rest = (np.asarray(each) for each in given)
        turn, length, lean, curl = (each.ravel() for each in rest)
        local, frames = arcs(0, turn, length, lean, curl, late), self.frames(at).reshape(-1, 3, 3)
        heading, side = (np.einsum("ni,nij->nj", v, frames) for v in (local.heading, local.side))
        return replace(local, feet=self.points(at).reshape(-1, 3), heading=heading, side=side)

    def onward(self, length: ArrayLike, curl: float = 0, share: float = 1.0) -> "Arcs":
        """An arc that goes on from each, as an ear does from its stalk. `length` is by arc."""
        return self.branches(share, 0, np.reshape(length, (-1, 1)), 0, curl)

    def pairs(self, shares: ArrayLike, length: ArrayLike, lean: float, curl: float = 0) -> "Arcs":
        """Arcs to both sides that lie flat with these, as the leaflets of a frond do."""
        at, lengths = np.broadcast_arrays(self._each(shares), length)
        at, lengths = at.repeat(2, axis=1), lengths.repeat(2, axis=1)
        found = self.branches(at, np.resize((-np.pi / 2, np.pi / 2), at.shape), lengths, lean, curl)
        under = self.frames(at)[..., 0, :].reshape(-1, 3)
        return replace(found, side=unit(np.cross(found.heading, under)))

    def shoots(
        self,
        shares: ArrayLike,
        bearing: ArrayLike,
        length: ArrayLike,
        lean: ArrayLike,
        curl: ArrayLike = 0,
    ) -> "Arcs":
        """As `branches`, but they lean from the upright, however these lie."""
        at, *rest = np.broadcast_arrays(self._each(shares), bearing, length, lean, curl)
        bearing, length, lean, curl = (each.ravel() for each in rest)
        return arcs(self.points(at).reshape(-1, 3), bearing, length, lean, curl)

    def rolled(self, angle: ArrayLike) -> "Arcs":
        """Each turned about its heading."""
        angles = np.reshape(angle, (-1, 1))
        under = np.cross(self.side, self.heading)
        return replace(self, side=self.side * np.cos(angles) + under * np.sin(angles))

    def _each(self, shares: ArrayLike) -> Array:
        return np.zeros((len(self), 1)) + np.asarray(shares)

    def _in_plane(self, ahead: Array, aside: Array) -> Array:
        bend = np.cross(self.side, self.heading)
        return self.heading[:, None] * ahead[..., None] + bend[:, None] * aside[..., None]


def arcs(
    feet: ArrayLike,
    bearing: ArrayLike,
    length: ArrayLike,
    lean: ArrayLike = 0,
    curl: ArrayLike = 0,
    late: float = 1.0,
) -> Arcs:
    """Arcs that lean from the upright toward a bearing, and curl further the same way."""
    turn, long, tilt, bend = np.broadcast_arrays(np.atleast_1d(bearing), length, lean, curl)
    cos, sin = np.cos(turn), np.sin(turn)
    heading = np.stack([np.sin(tilt) * cos, np.sin(tilt) * sin, np.cos(tilt)], axis=-1)
    side = np.stack([-sin, cos, 0 * cos], axis=-1)
    return Arcs(0 * heading + np.asarray(feet), heading, side, long, bend, late)
