"""Runs a shader through EGL. It is a program of its own, as Blender has its own contexts.

Reads the arguments of `run` and writes its result, both pickled.
"""

import pickle
import sys

import moderngl
import numpy as np


def float_texture(context, pixels, smooth, extension):
    height, width, channels = pixels.shape
    data = np.ascontiguousarray(pixels, np.float32)
    texture = context.texture((width, height), channels, data, dtype="f4")
    texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
    texture.repeat_x = texture.repeat_y = extension == "REPEAT"
    return texture


def run(corners, pixel, textures, size):
    """The stages are GLSL or SPIR-V. Textures get units in their order."""
    context = moderngl.create_context(standalone=True, backend="egl")
    program = context.program(corners, pixel)
    for unit, (name, texture) in enumerate(textures.items()):
        float_texture(context, *texture).use(unit)
        if isinstance(pixel, str) and program.get(name, None):
            program[name] = unit
    target = context.simple_framebuffer(size, dtype="f4")
    target.use()
    context.vertex_array(program, []).render(vertices=3)
    return np.frombuffer(target.read(dtype="f4"), np.float32).reshape(*size[::-1], 3)


if __name__ == "__main__":
    pickle.dump(run(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
