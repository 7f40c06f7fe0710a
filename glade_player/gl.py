"""OpenGL contexts, programs made of the files in `glsl/`, and passes over a whole picture."""

import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import moderngl

from .errors import InputError, PlayerError
from .maths import Size

NEEDED = "The player needs OpenGL 3.3 or later"
PREAMBLE = """#version 330 core
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DShadow;
"""


def open_context(**options: Any) -> moderngl.Context:
    """Open an OpenGL context, or with no options take the one that is current."""
    try:
        context = moderngl.create_context(330, **options)
    except Exception as error:  # The library raises nothing more exact.
        raise PlayerError(f"{NEEDED}, and could not get it here: {error}") from error
    context.gc_mode = "auto"
    return context


def headless_context() -> moderngl.Context:
    """A context with no window."""
    # On Linux the usual backend needs a display. Windows and macOS have no EGL.
    return open_context(standalone=True, **({"backend": "egl"} if sys.platform == "linux" else {}))


@cache
def glsl(name: str) -> str:
    path = Path(__file__).parent / "glsl" / name
    try:
        return path.read_text(encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. This file is a part of the player.") from error


def shader(defines: Iterable[str], *parts: str) -> str:
    return "\n".join([PREAMBLE, *(f"#define {define}" for define in defines), *parts])


def is_software(context: moderngl.Context) -> bool:
    return "llvmpipe" in context.info["GL_RENDERER"]


def float_type(context: moderngl.Context) -> str:
    """Half floats save a graphics card's bandwidth, but software spends long converting them."""
    return "f4" if is_software(context) else "f2"


def light_texture(context: moderngl.Context, size: Size) -> moderngl.Texture:
    """A texture for linear light, which may be brighter than 1."""
    texture = context.texture(size, 4, dtype=float_type(context))
    texture.repeat_x = texture.repeat_y = False
    return texture


class ScreenPass:
    """A fragment shader that runs over a framebuffer's viewport."""

    def __init__(self, context: moderngl.Context, name: str, defines: Iterable[str] = ()) -> None:
        self._program = context.program(
            shader((), glsl("screen.vert")), shader(defines, glsl(name))
        )
        self._triangle = context.vertex_array(self._program, [])

    def draw(self, target: moderngl.Framebuffer, **uniforms: Any) -> None:
        for unit, (name, value) in enumerate(uniforms.items()):
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                value = unit
            self._program[name] = value
        target.use()
        self._triangle.render(vertices=3)
