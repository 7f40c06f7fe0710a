"""Curves in space: Blender's three types of spline in 3D, and smooth lines along them."""

from dataclasses import dataclass

import numpy as np

from .curves import Controls, Spline, bezier_shares, flattened, rounded
from .maths import Array, distance, interpolated

_STEPS_IN_A_SPAN = 48


@dataclass(frozen=True)
class SpaceCurve(Controls):
    """A curve whose points have x, y and z. It has no use for `radii`."""

    def rough_length(self) -> float:
        """The length of straight lines through its points."""
        points = np.array(self.points, float).reshape(-1, 3)
        return float(metres_along(np.vstack([points, points[: int(self.closed)]]))[-1])

    def traced(self, as_ring: bool = False) -> tuple[Array, Array]:
        """A polyline along the curve, and the row of it that stands for each point.

        A closed one ends where it began, and `as_ring` leads an open one smoothly back there.
        """
        points = np.array(self.points, float)
        if self.curve == "nurbs":
            line, rows = self._along_nurbs(points)
        else:
            offsets = self.handle_offsets() * (self.curve == "bezier")
            order = np.arange(len(points) + self.closed) % len(points)
            line = _along_bezier(points[order], offsets[order])
            rows = _STEPS_IN_A_SPAN * np.arange(len(points))
        if as_ring and not self.closed:
            line = np.vstack([line, _way_back(line)[1:]])
        return line, rows

    def _along_nurbs(self, points: Array) -> tuple[Array, Array]:
        # A NURBS blends its radii as it does its points, so they can carry the heights.
        flat = Spline(
            rounded(points[:, :2]),
            self.closed,
            "nurbs",
            tuple(points[:, 2]),
            weights=self.weights,
            order=self.order,
            knots=self.knots,
        )
        line = flattened(flat)
        line = line if len(line) > 1 else points
        return line, np.array([distance(line, point).argmin() for point in points])


def metres_along(line: Array) -> Array:
    """The distance in space along a polyline to each of its points."""
    return np.r_[0, distance(np.diff(line, axis=0), 0).cumsum()]


def blurred(rows: Array, spread: float) -> Array:
    """A Gaussian blur down the rows, of `spread` rows, that moves neither end."""
    if not (reach := min(int(3 * spread), len(rows) - 1)):
        return rows
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    columns = rows.reshape(len(rows), -1)
    padded = np.pad(columns, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    done = [np.convolve(column, kernel / kernel.sum(), "valid") for column in padded.T]
    return np.transpose(done).reshape(rows.shape)


def _along_bezier(points: Array, offsets: Array) -> Array:
    start, end = points[:-1], points[1:]
    hulls = np.stack([start, start + offsets[:-1, 3:], end + offsets[1:, :3], end], axis=1)
    t = np.linspace(0, 1, _STEPS_IN_A_SPAN, endpoint=False)[:, None]
    return np.vstack([(bezier_shares(t) @ hulls).reshape(-1, 3), points[-1:]])


def _way_back(line: Array) -> Array:
    """A span from the end of a line to its start, which leaves and arrives as the line runs."""
    along, gap = metres_along(line), float(distance(line[0], line[-1]))
    near = interpolated(np.array([0.02, 0.98]) * along[-1], along, line)
    ways = np.array([line[-1] - near[1], near[0] - line[0]])
    ways *= 0.4 * gap / np.maximum(distance(ways, 0), 1e-9)[:, None]
    # Level, or a line that ends in a dive would go on into the ground.
    ways[:, 2] = 0
    return _along_bezier(line[[-1, 0]], np.hstack([-ways, ways]))
