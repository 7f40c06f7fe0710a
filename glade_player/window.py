"""A GLFW window: its OpenGL context, its keys and its mouse."""

from types import SimpleNamespace
from typing import Any

import glfw
import moderngl

from .errors import PlayerError
from .gl import NEEDED
from .maths import Size
from .pilots import Steering

# Keys are named by their place on a US keyboard, so W A S D keep their shape on any layout.
KEY_NAMES = {
    code: name.removeprefix("KEY_").lower()
    for name, code in vars(glfw).items()
    if name.startswith("KEY_")
} | {glfw.KEY_LEFT_SHIFT: "shift", glfw.KEY_RIGHT_SHIFT: "shift"}
# A slow frame must not throw the camera far.
LONGEST_STEP = 0.5


class Window:
    def __init__(self, title: str, size: Size) -> None:
        try:
            self._handle = _open(title, size)
        except glfw.GLFWError as error:
            raise PlayerError(
                f"{NEEDED} and a display, and could not open a window: {error}. "
                "--screenshot needs no display."
            ) from error
        # From here on, an error is a feature that the desktop lacks, such as placing a window.
        glfw.ERROR_REPORTING = "ignore"
        glfw.make_context_current(self._handle)
        glfw.swap_interval(1)
        # moderngl's own loader needs a library that only developers have installed.
        moderngl.init_context(SimpleNamespace(load_opengl_function=_function_address))
        self.context = moderngl.get_context()
        self.context.gc_mode = "auto"
        self._title = title
        self._held: set[str] = set()
        self._pressed: list[str] = []
        self._mouse: tuple[float, float] | None = None
        self._windowed, self._polled = (0, 0, *size), glfw.get_time()
        glfw.set_key_callback(self._handle, self._on_key)
        glfw.set_mouse_button_callback(self._handle, self._on_click)

    @property
    def is_open(self) -> bool:
        return not glfw.window_should_close(self._handle)

    @property
    def pixels(self) -> Size:
        return glfw.get_framebuffer_size(self._handle)

    @property
    def density(self) -> float:
        return glfw.get_window_content_scale(self._handle)[0]

    def poll(self) -> tuple[list[str], Steering]:
        """The keys pressed since the last call, and the steering. Waits while it is minimised."""
        glfw.poll_events()
        while self.is_open and (
            glfw.get_window_attrib(self._handle, glfw.ICONIFIED) or 0 in self.pixels
        ):
            glfw.wait_events_timeout(LONGEST_STEP)
        moved = (0.0, 0.0)
        if self._mouse:
            before, self._mouse = self._mouse, glfw.get_cursor_pos(self._handle)
            moved = self._mouse[0] - before[0], self._mouse[1] - before[1]
        earlier, self._polled = self._polled, glfw.get_time()
        pressed, self._pressed = self._pressed, []
        # A tap that began and ended within one frame still counts.
        held = self._held.union(pressed)
        return pressed, Steering(held, min(self._polled - earlier, LONGEST_STEP), moved)

    def screen(self) -> moderngl.Framebuffer:
        """The window's own framebuffer, at its present size."""
        screen = self.context.screen
        screen.viewport = screen.scissor = (0, 0, *self.pixels)
        return screen

    def show(self, title: str) -> None:
        if title != self._title:
            glfw.set_window_title(self._handle, title)
            self._title = title
        glfw.swap_buffers(self._handle)

    def toggle_full_screen(self) -> None:
        if glfw.get_window_monitor(self._handle):
            no_monitor: Any = None
            glfw.set_window_monitor(self._handle, no_monitor, *self._windowed, glfw.DONT_CARE)
            return
        self._windowed = (*glfw.get_window_pos(self._handle), *glfw.get_window_size(self._handle))
        monitor = glfw.get_primary_monitor()
        mode = glfw.get_video_mode(monitor)
        glfw.set_window_monitor(self._handle, monitor, 0, 0, *mode.size, mode.refresh_rate)

    def _on_key(self, _window: object, code: int, _scan: int, action: int, modifiers: int) -> None:
        key = KEY_NAMES.get(code, "")
        if action == glfw.RELEASE:
            self._held.discard(key)
        elif key == "q" and modifiers & glfw.MOD_CONTROL:
            glfw.set_window_should_close(self._handle, True)
        elif key == "escape":
            glfw.set_input_mode(self._handle, glfw.CURSOR, glfw.CURSOR_NORMAL)
            self._mouse = None
        elif action == glfw.PRESS:
            self._held.add(key)
            self._pressed.append(key)

    def _on_click(self, _window: object, _button: int, action: int, _modifiers: int) -> None:
        if action == glfw.PRESS:
            glfw.set_input_mode(self._handle, glfw.CURSOR, glfw.CURSOR_DISABLED)
            self._mouse = glfw.get_cursor_pos(self._handle)


def _open(title: str, size: Size) -> Any:
    glfw.ERROR_REPORTING = "raise"
    glfw.init()
    for hint, value in (
        (glfw.CONTEXT_VERSION_MAJOR, 3),
        (glfw.CONTEXT_VERSION_MINOR, 3),
        (glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE),
        (glfw.OPENGL_FORWARD_COMPAT, True),
        (glfw.SCALE_TO_MONITOR, True),
        (glfw.DEPTH_BITS, 0),
    ):
        glfw.window_hint(hint, value)
    return glfw.create_window(*size, title, None, None)


def _function_address(name: str) -> Any:
    return glfw.get_proc_address(name) or 0
