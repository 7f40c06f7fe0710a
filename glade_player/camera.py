"""Cameras, and the views that the passes draw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .maths import Array, Size, aimed, bearing, box_corners, lengths

Rectangle = tuple[int, int, int, int]
# Metres ahead of the eye, within which nothing shows.
NEAREST = 1e-3
CLIP_PLANES = np.c_[np.vstack([np.eye(3), -np.eye(3)]), np.ones(6)]
NO_BOXES = np.empty((8, 0), "f4")
CLIP_CORNERS = np.vstack([box_corners(-1, 1).T, np.ones(8)])


def packed_boxes(lows: Array, highs: Array, margins: Array | float = 0) -> Array:
    """Boxes as columns of centre, 1, half size, and the metres that each reaches beyond that."""
    ones = np.ones(len(lows))
    boxes = np.column_stack([(lows + highs) / 2, ones, (highs - lows) / 2, margins * ones])
    return np.ascontiguousarray(boxes.T, "f4")


@dataclass(frozen=True)
class Camera:
    """A camera that looks along its matrix's -Z with +Y up.

    `fov` is in radians, across the longer side.
    """

    matrix: Array
    fov: float = 1.2
    near: float = 0.1
    far: float = 2500.0

    @classmethod
    def looking(cls, eye: Array, subject: Array, fov: float = 1.2) -> "Camera":
        return cls(aimed(eye, *bearing(np.subtract(subject, eye))), fov)

    @property
    def eye(self) -> Array:
        return self.matrix[:3, 3]

    def view(self, size: Size) -> "View":
        focal, depth = max(size) / np.tan(self.fov / 2), self.near - self.far
        projection = np.zeros((4, 4))
        projection[0, 0], projection[1, 1], projection[3, 2] = focal / size[0], focal / size[1], -1
        projection[2, 2:] = (self.far + self.near) / depth, 2 * self.far * self.near / depth
        unscaled = self.matrix / np.append(lengths(self.matrix[:3, :3].T), 1)
        return View(projection @ np.linalg.inv(unscaled), self.eye)


@dataclass(frozen=True)
class View:
    """What one pass sees. `matrix` leads from glade space to clip space."""

    matrix: Array
    eye: Array
    # More rows for `box_test`.
    limits: Array | None = None

    @cached_property
    def planes(self) -> Array:
        """Rows n, d of the frustum's six planes. n·p + d is the metres inside one."""
        planes = CLIP_PLANES @ self.matrix
        return planes / lengths(planes[:, :3])[:, None]

    @cached_property
    def box_test(self) -> Array:
        factors = self.planes, np.abs(self.planes[:, :3]), CLIP_PLANES[:, 3:]
        test = np.concatenate(factors, axis=1, dtype="f4")
        return test if self.limits is None else np.vstack([test, self.limits])

    def sees(self, boxes: Array) -> Array:
        """Whether each of the `packed_boxes` may reach into the frustum."""
        return (self.box_test @ boxes).min(axis=0) >= 0

    def rectangle(self, low: Array, high: Array, size: Size, margin: float) -> Rectangle:
        """The pixels that a box covers, and a share of the picture's height more on each side."""
        corners = box_corners(low, high) @ self.matrix[:, :3].T + self.matrix[:, 3]
        ahead, behind = corners[corners[:, 3] >= NEAREST], corners[corners[:, 3] < NEAREST]
        if not len(ahead):
            return 0, 0, 0, 0
        if len(behind):
            # Where the line between two corners passes the eye, it is cut.
            steps = behind - ahead[:, None]
            cuts = ahead[:, None] + steps * (NEAREST - ahead[:, None, 3:]) / steps[..., 3:]
            ahead = np.concatenate([ahead, cuts.reshape(-1, 4)])
        places = (ahead[:, :2] / ahead[:, 3:] * 0.5 + 0.5) * size
        ends = places.min(axis=0) - margin * size[1], places.max(axis=0) + margin * size[1] + 1
        start, end = np.minimum(np.maximum(ends, 0), size).astype(int)
        return (*start.tolist(), *(end - start).tolist())

    def widened(self, times: float) -> "View":
        return View(self.matrix * np.array([[1], [1], [1], [times]]), self.eye, self.limits)

    def holds(self, other: "View") -> bool:
        """Whether all that another view shows is in this one."""
        return bool((self.planes @ np.linalg.inv(other.matrix) @ CLIP_CORNERS).min() >= 0)

    def cropped(self, rectangle: Rectangle, size: Size) -> "View":
        """The view in which a part of the picture fills the viewport."""
        (x, y, width, height), crop = rectangle, np.eye(4)
        crop[0, 0], crop[0, 3] = size[0] / width, (size[0] - 2 * x) / width - 1
        crop[1, 1], crop[1, 3] = size[1] / height, (size[1] - 2 * y) / height - 1
        return View(crop @ self.matrix, self.eye)

    def mirrored(self, height: float) -> "View":
        """What a level mirror shows. Its near plane is the mirror, so nothing below is drawn."""
        flip = np.diag([1.0, 1, -1, 1])
        flip[2, 3] = 2 * height
        matrix = self.matrix @ flip
        plane = np.array([0, 0, 1, -height])
        in_clip_space = plane @ np.linalg.inv(matrix)
        farthest = np.append(np.sign(in_clip_space[:2]), (1, 1))
        matrix[2] = plane * (2 / (in_clip_space @ farthest)) - matrix[3]
        return View(matrix, self.eye * (1, 1, -1) + (0, 0, 2 * height))
