"""Runs GLSL ES 3.00 through EGL. It is a program of its own, as Blender has its own contexts.

Reads the arguments of `run` and writes its result, both pickled. `body` sets RESULT for each ROW,
and reads `inputs`, indexed [input, sample], with GIVEN(input).
"""

import pickle
import sys

import moderngl
import numpy as np

CORNERS = """#version 300 es
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
"""
PIXEL = """#version 300 es
{library}
uniform highp sampler2D INPUTS;
out vec4 RESULT;
vec3 GIVEN(int index) {{ return texelFetch(INPUTS, ivec2(gl_FragCoord.x, index), 0).xyz; }}
void main() {{
    int ROW = int(gl_FragCoord.y);
    {body}
}}
"""


def float_texture(context, pixels, smooth=False, extension="REPEAT"):
    height, width, channels = pixels.shape
    data = np.ascontiguousarray(pixels, np.float32)
    texture = context.texture((width, height), channels, data, dtype="f4")
    texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
    texture.repeat_x = texture.repeat_y = extension == "REPEAT"
    return texture


def run(library, textures, body, inputs, rows):
    context = moderngl.create_context(standalone=True, backend="egl")
    program = context.program(CORNERS, PIXEL.format(library=library, body=body))
    for unit, (name, texture) in enumerate({"INPUTS": (inputs,), **textures}.items()):
        if program.get(name, None):
            float_texture(context, *texture).use(unit)
            program[name] = unit
    samples = inputs.shape[1]
    target = context.simple_framebuffer((samples, rows), dtype="f4")
    target.use()
    context.vertex_array(program, []).render(vertices=3)
    return np.frombuffer(target.read(dtype="f4"), np.float32).reshape(rows, samples, 3)


if __name__ == "__main__":
    pickle.dump(run(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
