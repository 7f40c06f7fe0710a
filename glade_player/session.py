"""What the user has done so far: the clock, the camera and the controls. No window."""

from collections.abc import Callable, Mapping, Set
from functools import partial
from typing import TypeVar

from .camera import Camera
from .glade import Glade, Moment
from .pilots import FairyPilot, FreeCamera, OrbitCamera, Steering, Walker
from .quality import QUALITIES

T = TypeVar("T")

FAST_FORWARD = 3
# Of the clock, the hour, the month and a snake's laps, in a second.
SCRUB_SPEED, HOUR_SPEED, MONTH_SPEED, SLITHER_SPEED = 4.0, 2.0, 1.0, 0.06
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
# Seconds for the weather to change.
WEATHER_CHANGE = 1.5
_CLEAR = dict.fromkeys(
    ("weather_rain", "weather_wetness", "weather_snowfall", "weather_snow_cover"), 0.0
)
WEATHERS: dict[str, dict[str, float]] = {
    "As exported": {},
    "Clear": _CLEAR | {"sky_clouds": 0.35},
    "Rain": _CLEAR | {"sky_clouds": 1, "weather_rain": 1, "weather_wetness": 1},
    "Snow": _CLEAR | {"sky_clouds": 0.8, "weather_snowfall": 1, "weather_snow_cover": 1},
}

HELP = (
    ("Space", "Orbit or free camera"),
    ("G", "Walk, or stop walking"),
    ("W A S D, R F", "Move, rise and sink"),
    ("Mouse, arrows", "Look. A click takes the mouse, Esc frees it"),
    ("C", "Next of the glade's own cameras"),
    ("Tab", "Take a fairy: arrows fly, I K lift, J L turn"),
    ("Q E", "Slither the snake forward and back"),
    ("Shift", "Run, or play three times as fast"),
    ("P", "Pause"),
    ("Comma, period", "Scrub back and forward"),
    ("[ ]", "Earlier and later hour"),
    ("Minus, equals", "Earlier and later month, with seasons on"),
    ("T", "Next weather"),
    ("Backspace", "Hour, month, weather and creatures as exported"),
    ("1 2 3 4", "Quality"),
    ("H, F3", "This help, statistics"),
    ("F11, F12", "Full screen, screenshot"),
    ("Ctrl Q", "Quit"),
)


class Session:
    """The state of play.

    With no `pilot`, the picture is from the exported camera `shot`, until the user steers.
    """

    def __init__(
        self,
        glade: Glade,
        time: float,
        controls: Mapping[str, float],
        shot: str | None,
        quality: str,
    ) -> None:
        self.glade, self.time, self.controls = glade, time, dict(controls)
        self.shot, self.quality, self.weather = shot, quality, next(iter(WEATHERS))
        self.paused = False
        self.pilot: FreeCamera | Walker | FairyPilot | None = None
        self.fairy: int | None = None
        self.moment: Moment = glade.moment(time, controls)
        self._actions: dict[str, Callable[[], None]] = {
            "space": self._switch_camera,
            "g": self._switch_walking,
            "c": self._next_shot,
            "tab": self._next_fairy,
            "p": self._pause,
            "t": self._next_weather,
            "backspace": self._reset,
        } | {str(key): partial(self._set_quality, name) for key, name in enumerate(QUALITIES, 1)}

    @property
    def camera(self) -> Camera:
        return self.pilot.camera if self.pilot else self.glade.camera(self.moment, self.shot)

    def press(self, key: str) -> None:
        if key in self._actions:
            self._actions[key]()

    def advance(self, steering: Steering) -> None:
        is_fast = "shift" in steering.held and not isinstance(self.pilot, Walker)
        speed = 0 if self.paused else FAST_FORWARD if is_fast else 1
        self.time += speed * steering.seconds + SCRUB_SPEED * steering.along("period", "comma")
        self._nudge("sky_hour", HOUR_SPEED * steering.along("right_bracket", "left_bracket"))
        self._nudge("season_month", MONTH_SPEED * steering.along("equal", "minus"))
        for snake in self.glade.index["snakes"]:
            self._nudge(snake["control"], SLITHER_SPEED * steering.along("q", "e"))
        step = steering.seconds / WEATHER_CHANGE
        for name, wanted in WEATHERS[self.weather].items():
            if name in self.moment.controls:
                now = self.moment.controls[name]
                self.controls[name] = min(max(wanted, now - step), now + step)
        if not self.pilot and (any(steering.look) or steering.move.any()):
            self.pilot = OrbitCamera(self.camera, self.glade.ground)
        if self.pilot:
            self.pilot.steer(steering)
        flown = {}
        if self.fairy is not None and isinstance(self.pilot, FairyPilot):
            flown[self.fairy] = self.pilot.matrix
        self.moment = self.glade.moment(self.time, self.controls, flown)

    def title(self) -> str:
        camera = self.pilot.name if self.pilot else self.shot
        weather = self.weather if WEATHERS[self.weather] else None
        notes = camera and f"{camera} camera", weather, self.paused and "paused"
        return ", ".join(["Glade", *(note.lower() for note in notes if note)])

    def status(self) -> list[tuple[str, str]]:
        frame = self.glade.first_frame + self.moment.time * self.glade.fps
        return [("Frame", f"{frame:.0f}"), self._hour(), *self._month(), ("Quality", self.quality)]

    def changing(self, held: Set[str]) -> list[tuple[str, str]]:
        """The status row of the hour or the month, while these keys change it."""
        if held & {"minus", "equal"}:
            return self._month() or [("Month", "This glade was exported with Season off")]
        return [self._hour()] if held & {"left_bracket", "right_bracket"} else []

    def _hour(self) -> tuple[str, str]:
        minutes = int(60 * self.moment.controls.get("sky_hour", 0)) % (24 * 60)
        return "Hour", f"{minutes // 60:02}:{minutes % 60:02}"

    def _month(self) -> list[tuple[str, str]]:
        """The status row of the month, or none if the glade has no seasons."""
        if all(
            curve["by"] != "season_month" for curve in self.glade.index["uniforms"].get("year", ())
        ):
            return []
        month = self.glade.axes["season_month"].limited(self.moment.controls["season_month"])
        return [("Month", f"{month:.1f}, {MONTHS[int(month - 1) % 12]}")]

    def _nudge(self, name: str, change: float) -> None:
        if change and name in self.moment.controls:
            self.controls[name] = self.glade.axes[name].limited(self.moment.controls[name] + change)

    def _switch_camera(self) -> None:
        kind = OrbitCamera if type(self.pilot) is FreeCamera else FreeCamera
        self.pilot, self.fairy = kind(self.camera, self.glade.ground), None

    def _switch_walking(self) -> None:
        if isinstance(self.pilot, Walker):
            self._switch_camera()
        else:
            self.pilot, self.fairy = Walker(self.camera, self.glade.ground, self.glade.solids), None

    def _next_shot(self) -> None:
        self.shot = _after(self.shot, [None, *self.glade.camera_names])
        self.pilot = self.fairy = None

    def _next_fairy(self) -> None:
        fairies, camera = self.glade.index["fairies"], self.camera
        self.fairy = _after(self.fairy, [None, *range(len(fairies))])
        if self.fairy is not None:
            matrix = self.moment.matrix(fairies[self.fairy]["slot"])
            self.pilot = FairyPilot(matrix, camera, self.glade.ground)
        elif fairies:
            self.pilot = FreeCamera(camera, self.glade.ground)

    def _pause(self) -> None:
        self.paused = not self.paused

    def _next_weather(self) -> None:
        for name in WEATHERS[self.weather]:
            self.controls.pop(name, None)
        self.weather = _after(self.weather, list(WEATHERS))

    def _reset(self) -> None:
        self.controls, self.weather = {}, next(iter(WEATHERS))
        if self.fairy is not None:
            self._switch_camera()

    def _set_quality(self, name: str) -> None:
        self.quality = name


def _after(item: T, items: list[T]) -> T:
    return items[(items.index(item) + 1) % len(items) if item in items else 0]
