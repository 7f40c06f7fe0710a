"""Cameras that the user steers. Each takes the keys that are held, and how far the mouse moved."""

import math
from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np

from .body import EYE_HEIGHT, Body
from .camera import Camera
from .ground import Ground
from .maths import Array, aimed, bearing, lengths, translation, turned
from .solids import Solids

# Metres, and radians, a second.
MOVE_SPEED, TURN_SPEED = 5.0, 1.4
FAIRY_SPEED, WALK_SPEED, RUN_SPEED = 3.0, 2.2, 5.5
# A walker's eye follows the feet up a step in about so many seconds, and falls no faster than this.
EASING, FASTEST_FALL = 0.08, 9.0
# Radians for each point that the mouse moves.
MOUSE_TURN = 0.003
STEEPEST = 1.5
# Metres above the ground.
EYE_CLEARANCE, FAIRY_CLEARANCE = 0.5, 0.6
# The orbit goes round the point that a camera looks at, this far ahead at least.
NEAREST_PIVOT, NEAREST_ORBIT = 4.0, 0.5
# From a fairy to the camera that follows her: right, up and back.
CHASE = (0, 0.9, 3.0)


@dataclass(frozen=True)
class Steering:
    held: Set[str]
    seconds: float
    mouse: tuple[float, float] = (0, 0)

    def along(self, forward: str, back: str) -> float:
        """The seconds for which one key was held, less those of its opposite."""
        return ((forward in self.held) - (back in self.held)) * self.seconds

    @property
    def look(self) -> tuple[float, float]:
        """How far to turn the view to the left and up, in radians."""
        return (
            self.along("left", "right") * TURN_SPEED - self.mouse[0] * MOUSE_TURN,
            self.along("up", "down") * TURN_SPEED - self.mouse[1] * MOUSE_TURN,
        )

    @property
    def move(self) -> Array:
        """How far to move to the right, forward and up, in metres."""
        return MOVE_SPEED * np.array([self.along(*keys) for keys in ("da", "ws", "rf")])


class FreeCamera:
    name = "Free"

    def __init__(self, camera: Camera, ground: Ground) -> None:
        self.camera, self._ground = camera, ground
        self._yaw, self._pitch = bearing(-camera.matrix[:3, 2])

    def steer(self, steering: Steering) -> None:
        left, up = steering.look
        self._yaw, self._pitch = self._yaw + left, min(max(self._pitch + up, -STEEPEST), STEEPEST)
        matrix = aimed(self.camera.eye, self._yaw, self._pitch)
        matrix[:3, 3] = self._ground.above(self._moved(matrix, steering.move), EYE_CLEARANCE)
        self.camera = replace(self.camera, matrix=matrix)

    def _moved(self, matrix: Array, move: Array) -> Array:
        return matrix[:3] @ (move[0], 0, -move[1], 1) + (0, 0, move[2])


class OrbitCamera(FreeCamera):
    """Stays aimed at a pivot: the point on its line of sight that is nearest the glade's middle."""

    name = "Orbit"

    def __init__(self, camera: Camera, ground: Ground) -> None:
        super().__init__(camera, ground)
        back = camera.matrix[:3, 2] / lengths(camera.matrix[:3, 2])
        self._distance = max(float(camera.eye[:2] @ back[:2]), NEAREST_PIVOT)
        self._pivot = camera.eye - back * self._distance

    def _moved(self, matrix: Array, move: Array) -> Array:
        self._yaw += move[0] / max(self._distance, NEAREST_PIVOT)
        self._distance = max(self._distance - move[1], NEAREST_ORBIT)
        self._pivot = self._ground.above(self._pivot + (0, 0, move[2]), 0)
        matrix[:3, :3] = aimed((0, 0, 0), self._yaw, self._pitch)[:3, :3]
        return self._pivot + matrix[:3, 2] * self._distance


class Walker:
    """The eye of someone on foot, who starts below the camera."""

    name = "Walking"

    def __init__(self, camera: Camera, ground: Ground, solids: Solids) -> None:
        self._ground, self._solids = ground, solids
        self._yaw, self._pitch = bearing(-camera.matrix[:3, 2])[0], 0.0
        self._start: Array | None = camera.eye
        self._stand(camera.eye)
        self.camera = Camera(camera.matrix, far=camera.far)
        self.steer(Steering(frozenset(), 0))

    def steer(self, steering: Steering) -> None:
        # Far from where the camera was, the solids may come only now.
        if self._start is not None and self._arrivals != self._solids.arrivals:
            self._stand(self._start)
        left, up = steering.look
        self._yaw, self._pitch = self._yaw + left, min(max(self._pitch + up, -STEEPEST), STEEPEST)
        way = np.array([steering.along(*"da"), steering.along(*"ws"), 0])
        if way.any():
            speed = RUN_SPEED if "shift" in steering.held else WALK_SPEED
            way *= speed * steering.seconds / lengths(way)
            self.body.walk(turned(self._yaw)[:3, :3] @ way)
            self._start = None
        x, y, floor = self.body.feet
        rise = (floor - self._height) * (1 - math.exp(-steering.seconds / EASING))
        self._height += max(rise, -FASTEST_FALL * steering.seconds)
        matrix = aimed((x, y, self._height + EYE_HEIGHT), self._yaw, self._pitch)
        self.camera = replace(self.camera, matrix=matrix)

    def _stand(self, eye: Array) -> None:
        self.body, self._arrivals = Body(self._ground, self._solids, eye), self._solids.arrivals
        self._height = self.body.feet[2]


class FairyPilot:
    """Flies a fairy, with the camera behind her. She faces +Y."""

    name = "Fairy"

    def __init__(self, matrix: Array, camera: Camera, ground: Ground) -> None:
        self._place, self._heading = matrix[:3, 3], bearing(matrix[:3, 1])[0]
        self._scale = np.append(lengths(matrix[:3, :3].T), 1)
        self._ground, self._pitch, self.camera = ground, 0.0, camera
        self.steer(Steering(frozenset(), 0))

    def steer(self, steering: Steering) -> None:
        self._heading += steering.along("j", "l") * TURN_SPEED - steering.mouse[0] * MOUSE_TURN
        self._pitch = min(max(self._pitch - steering.mouse[1] * MOUSE_TURN, -1), 0.6)
        facing = turned(self._heading)
        move = [steering.along(*keys) for keys in (("right", "left"), ("up", "down"), "ik")]
        self._place = self._place + facing[:3, :3] @ move * FAIRY_SPEED
        self._place = self._ground.above(self._place, FAIRY_CLEARANCE)
        self.matrix = translation(self._place) @ facing * self._scale
        behind = aimed((0, 0, 0), self._heading, self._pitch)[:3, :3] @ CHASE
        eye = self._ground.above(self._place + behind, EYE_CLEARANCE)
        self.camera = replace(
            self.camera, matrix=Camera.looking(eye, self._place + (0, 0, 0.3)).matrix
        )
