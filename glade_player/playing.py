"""The window's loop: keys, then a frame, then the text over it."""

import gc
from time import perf_counter

from .errors import PlayerError
from .gl import is_software
from .maths import Size
from .overlay import Panel, Rows
from .quality import QUALITIES
from .renderer import Renderer
from .screenshots import free_name, save_png
from .session import HELP, Session
from .window import Window

HINT = (("H", "Help"), ("G", "Walk"))
# Seconds for which the hint and a message stay, and between updates of the statistics.
MESSAGE_SECONDS, STATISTICS_SECONDS = 5.0, 0.5
# The most of the window's width that the statistics take.
STATISTICS_SHARE = 0.4


class Player:
    def __init__(self, session: Session, size: Size) -> None:
        self._session, self.window = session, Window("Glade", size)
        context = self.window.context
        self._start_renderer()
        self._left = Panel(context, right=False)
        self._right = Panel(context, right=True)
        self._shows_help = self._shows_statistics = False
        self._statistics: Rows = ()
        self._frames, self._counted_from = 0, perf_counter()
        self._say(HINT)

    def run(self) -> None:
        session, window = self._session, self.window
        while window.is_open:
            pressed, steering = window.poll()
            for key in pressed:
                self._press(key)
            session.advance(steering)
            if changing := session.changing(steering.held):
                self._say(tuple(changing))
            if self._renderer.quality != QUALITIES[session.quality]:
                self._start_renderer()
            screen = window.screen()
            self._renderer.draw(session.moment, session.camera, screen)
            if problems := self._renderer.residency.problems:
                self._say(tuple(("Left out", problem) for problem in problems))
                problems.clear()
            self._count_frame()
            self._message_left -= steering.seconds
            right = STATISTICS_SHARE * bool(self._shows_statistics and self._statistics)
            if self._shows_help or self._message_left > 0:
                rows = HELP if self._shows_help else self._message
                self._left.draw(screen, rows, window.density, 1 - right)
            if right:
                self._right.draw(screen, self._statistics, window.density, right)
            window.show(session.title())

    def _start_renderer(self) -> None:
        session = self._session
        self._renderer = Renderer(self.window.context, session.glade, session.quality)
        # Software would do most of the work again as it draws.
        if not is_software(self.window.context):
            self._renderer.compile(session.glade.moment(0))
        # As cells come and go, Python would now and then stop a frame to look through all of this.
        gc.unfreeze()
        gc.collect()
        gc.freeze()

    def _press(self, key: str) -> None:
        match key:
            case "h" | "f1":
                self._shows_help, self._message_left = not self._shows_help, 0.0
            case "f3":
                self._shows_statistics = not self._shows_statistics
            case "f11":
                self.window.toggle_full_screen()
            case "f12":
                self._screenshot()
            case _:
                self._session.press(key)

    def _screenshot(self) -> None:
        session, path = self._session, free_name()
        try:
            save_png(self._renderer.image(session.moment, session.camera, self.window.pixels), path)
        except PlayerError as error:
            self._say((("Not saved", str(error)),))
        else:
            self._say((("Saved", str(path.resolve())),))

    def _say(self, message: Rows) -> None:
        self._message, self._message_left = message, MESSAGE_SECONDS

    def _count_frame(self) -> None:
        self._frames += 1
        seconds = perf_counter() - self._counted_from
        if seconds >= STATISTICS_SECONDS:
            self._statistics = (
                (
                    "Speed",
                    f"{self._frames / seconds:.1f} fps, {1000 * seconds / self._frames:.1f} ms",
                ),
                ("Size", "{} x {}".format(*self.window.pixels)),
                *((name.capitalize(), f"{n:,}") for name, n in self._renderer.counts.items()),
                *self._session.status(),
            )
            self._frames, self._counted_from = 0, perf_counter()
