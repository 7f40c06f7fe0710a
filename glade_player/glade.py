"""An exported glade, and its state at any moment. No OpenGL."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .camera import Camera
from .curves import TIME, Axis, Channel, Curve, Row
from .errors import InputError
from .folder import Entry, Folder
from .ground import Ground
from .maths import Array
from .solids import Solids

# For a glade that has no camera.
OVERVIEW = Camera.looking(np.array([0, -18, 4]), np.array([0, 0, 2]))


@dataclass(frozen=True)
class Moment:
    """A glade's state at one time.

    Each of `slots` is three rows of a matrix and a tint. Each of `lamps` is two rows: a place and a
    reach, a colour and a radius.
    """

    time: float
    controls: Mapping[str, float]
    uniforms: Mapping[str, Row]
    slots: Array
    lamps: Array

    def matrix(self, slot: int) -> Array:
        return _matrix(self.slots[slot])

    def shows(self, shown: str | None) -> bool:
        """Whether an object or a scatter with this `shown` is drawn."""
        return not shown or self.uniforms[shown][0] >= 0.5


class Glade:
    """An exported glade. Raises InputError if the folder holds no whole one that it can read."""

    def __init__(self, directory: Path | str) -> None:
        self.folder = Folder(directory)
        self.index = index = self.folder.index
        with self.folder.reading():
            timeline = index["timeline"]
            self.fps, self.first_frame = float(timeline["fps"]), float(timeline["first_frame"])
            self.duration, self.start = float(timeline["duration"]), float(timeline["start"])
            self.axes = {TIME: Axis(0, self.duration, wraps=True)} | {
                name: Axis(control["low"], control["high"], control["wraps"])
                for name, control in index["controls"].items()
            }
            self.ground, self.solids = Ground(self.folder), Solids(self.folder)
            self.camera_names = [camera["key"] or camera["name"] for camera in index["cameras"]]
            self._controls = {n: Channel([c["curve"]]) for n, c in index["controls"].items()}
            self._uniforms = {name: Channel(curves) for name, curves in index["uniforms"].items()}
            self._clips = _read_clips(self.folder)
            self.still_slots = _still_slots(index)
            self._lamp_colours = [Channel(lamp["colour"]) for lamp in index["lamps"]]
            self._lamp_slots = [lamp["slot"] for lamp in index["lamps"]]
            self._lamp_sizes = [(lamp["reach"], lamp["radius"]) for lamp in index["lamps"]]
            self._try_every_part()

    def time_of(self, frame: float) -> float:
        return (frame - self.first_frame) / self.fps

    def moment(
        self,
        time: float,
        controls: Mapping[str, float] | None = None,
        fairies: Mapping[int, Array] | None = None,
    ) -> Moment:
        """The glade's state at a time.

        `controls` take over from the exported curves, and `fairies` puts some at a matrix.
        """
        shares = {TIME: self.axes[TIME].share(time)}
        values = {name: curve.at(shares)[0] for name, curve in self._controls.items()}
        values |= controls or {}
        shares |= {name: self.axes[name].share(value) for name, value in values.items()}
        slots = np.concatenate([np.empty((0, 4, 4), "f4"), *(c.at(shares) for c in self._clips)])
        for number, matrix in (fairies or {}).items():
            _carry(slots, self.index["fairies"][number], matrix)
        uniforms = {name: channel.at(shares) for name, channel in self._uniforms.items()}
        return Moment(
            self.axes[TIME].limited(time), values, uniforms, slots, self._lamps(slots, shares)
        )

    def camera(self, moment: Moment, name: str | None = None) -> Camera:
        """A camera by its short or its full name. By default, the one that was active."""
        cameras = self.index["cameras"]
        if name is None:
            number = self.index["camera"]
        else:
            named = (at for at, each in enumerate(cameras) if name in (each["key"], each["name"]))
            if (number := next(named, None)) is None:
                known = ", ".join(self.camera_names) or "none"
                raise InputError(f"There is no camera {name!r}. This export has: {known}.")
        if number is None:
            return OVERVIEW
        entry = cameras[number]
        still = entry["fov"], entry["near"], entry["far"]
        lens = moment.uniforms[entry["lens"]] if entry["lens"] else still
        return Camera(moment.matrix(entry["slot"]), *lens)

    def _lamps(self, slots: Array, shares: Mapping[str, float]) -> Array:
        lamps = np.empty((len(self._lamp_slots), 2, 4), "f4")
        if self._lamp_slots:
            lamps[:, 0, :3] = slots[self._lamp_slots, :3, 3]
            lamps[:, 1, :3] = [colour.at(shares) for colour in self._lamp_colours]
            lamps[:, :, 3] = self._lamp_sizes
        return lamps[lamps[:, 1, :3].any(axis=1)]

    def _try_every_part(self) -> None:
        """Read every part once, so that a fault in the index shows now and not in mid-play."""
        moment = self.moment(0, fairies=dict.fromkeys(range(len(self.index["fairies"])), np.eye(4)))
        for name in (None, *self.camera_names):
            self.camera(moment, name).view((1, 1))
        for entry in (*self.index["objects"], *self.index["scatters"], *self.index["swards"]):
            moment.shows(entry["shown"])


def _read_clips(folder: Folder) -> list[Curve]:
    clips = []
    for clip in sorted(folder.index["poses"]["clips"], key=lambda clip: clip["first"]):
        by_slot = folder.columns(clip["table"], "f4").reshape(4, 4, clip["count"], clip["samples"])
        clips.append(Curve(clip["by"], np.ascontiguousarray(by_slot.transpose(3, 2, 0, 1))))
    return clips


def _still_slots(index: Entry) -> Array:
    """Whether each slot is the same at every moment, even with a fairy flown elsewhere."""
    is_still = np.zeros(index["poses"]["slots"], bool)
    for clip in index["poses"]["clips"]:
        is_still[clip["first"] :][: clip["count"]] = clip["samples"] == 1
    for fairy in index["fairies"]:
        is_still[fairy["carries"] + fairy["attracts"]] = False
    return is_still


def _matrix(slot: Array) -> Array:
    return np.vstack([slot[:3], (0, 0, 0, 1)])


def _carry(slots: Array, fairy: Entry, matrix: Array) -> None:
    was, carried = _matrix(slots[fairy["slot"]]), fairy["carries"]
    change = matrix @ np.linalg.pinv(was)
    slots[carried, :3] = change[:3, :3] @ slots[carried, :3]
    slots[carried, :3, 3] += change[:3, 3]
    slots[fairy["attracts"], :3, 3] += matrix[:3, 3] - was[:3, 3]
