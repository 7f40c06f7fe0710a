"""Keeps a composed camera's view clear of land that the composition did not plan for."""

import numpy as np

from ...geometry.maths import Array, lifted
from ...place.ground import Ground
from ...place.landforms.composer import Shot
from ...place.viewpoints.scenery import HALF_SENSOR

# About the top of the grass, in metres.
_HEADROOM = 0.5


def clear_view(ground: Ground, shot: Shot, is_of_landmark: bool) -> tuple[Array, Array]:
    """The shot's eye and subject, raised no more than they must be to see over the land between."""
    eye, subject = ground.above(shot.eye), ground.above(shot.subject)
    ahead = subject[:2] - eye[:2]
    if not is_of_landmark:  # It may look over a last ridge, and need not look down behind it.
        last_part = eye[:2] + np.linspace(0.55, 1, 32)[:, None] * ahead
        crest = ground.seat(last_part)[:, 2].max()
        subject[2] = max(subject[2], crest + shot.subject[2] - _HEADROOM)

    def least_height(target: float, reach: float, spread: float) -> float:
        """The least height from which `target` shows over the land, within a wedge.

        The wedge's reach and spread are shares of the way to the subject.
        """
        along, across = np.meshgrid(np.linspace(0, reach, 96), np.linspace(-spread, spread, 25))
        along, across = along.reshape(-1, 1), across.reshape(-1, 1)
        tops = ground.above(
            lifted(eye[:2] + along * (ahead + across * np.array([ahead[1], -ahead[0]])), _HEADROOM)
        )[:, 2]
        return float(((tops - along[:, 0] * target) / (1 - along[:, 0])).max())

    # The subject shows from low down, and the near land stays in the lower half of the picture.
    knee = subject[2] - shot.subject[2] + 2 * _HEADROOM
    height = max(eye[2], least_height(knee, 0.85, 0.08))
    for _ in range(3):  # The further a camera tilts, the more land its view takes in.
        slant = np.hypot(1, (height - subject[2]) / np.hypot(*ahead))
        height = max(height, least_height(subject[2], 0.55, 0.7 * slant * HALF_SENSOR / shot.lens))
    return lifted(eye[:2], height), subject
