"""Runs shader node groups on the same inputs in Cycles, in numpy and in each language.

`inputs` has, by group, an array indexed [input, sample, xyz]. A float input takes x. Each way
gives, by group, an array indexed [output, sample, xyz], in which a float fills all three.
"""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import bpy
import numpy as np
from engines import run_godot

from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.blender.meshes import write_attribute, write_mesh
from glade.glade_addon.export.sampling.images import read_pixels
from glade.glade_addon.geometry.mesh import Mesh, grid_quads
from glade.node_groups.translate import GLSL, Reader, write_source
from glade.node_groups.translate.arrays import evaluate
from glade.node_groups.translate.godot import GODOT
from glade.node_groups.translate.hlsl import HLSL

SAMPLES = 32
SMALLEST_PICTURE = 4
TESTS = Path(__file__).parent

GLSL_CORNERS = """#version 300 es
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
"""
GLSL_PIXEL = """#version 300 es
{library}
uniform highp sampler2D INPUTS;
out vec3 RESULT;
vec3 GIVEN(int index) {{ return texelFetch(INPUTS, ivec2(gl_FragCoord.x, index), 0).xyz; }}
void main() {{
    int ROW = int(gl_FragCoord.y);
    {body}
}}
"""
HLSL_CORNERS = """
float4 main(uint corner : SV_VertexID) : SV_Position {
    return float4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
"""
HLSL_PIXEL = """{library}
Texture2D INPUTS;
#define GIVEN(index) INPUTS.Load(int3(PIXEL.x, index, 0)).xyz
float4 main(float4 PIXEL : SV_Position) : SV_Target {{
    int ROW = int(PIXEL.y);
    float3 RESULT = 0.0;
    {body}
    return float4(RESULT, 1.0);
}}
"""
# Godot draws into bytes, so each pixel holds the four bytes of one float.
GODOT_PIXEL = """shader_type canvas_item;
render_mode blend_disabled, unshaded;
{library}
uniform highp sampler2D INPUTS;
#define GIVEN(index) texelFetch(INPUTS, ivec2(int(FRAGCOORD.x) / 3, index), 0).xyz
void fragment() {{
    int ROW = int(FRAGCOORD.y);
    vec3 RESULT = vec3(0.0);
    {body}
    uvec4 BITS = uvec4(floatBitsToUint(RESULT[int(FRAGCOORD.x) % 3]));
    COLOR = vec4((BITS >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) / 255.0;
}}
"""


def sockets(group, direction):
    return [item for item in group.interface.items_tree if getattr(item, "in_out", "") == direction]


def by_group(rows, groups):
    ends = np.cumsum([len(sockets(group, "OUTPUT")) for group in groups])
    return dict(zip(groups, np.split(rows, ends)[:-1], strict=True))


def in_cycles(inputs, folder):
    """One render, with a glowing face for each pixel and a row of them for each output."""
    scene = bpy.data.scenes.new("Samples")
    rows = [(group, at) for group in inputs for at in range(len(sockets(group, "OUTPUT")))]
    height = max(len(rows), SMALLEST_PICTURE)
    corners = [(x, y, 0.0) for y in range(2) for x in range(SAMPLES + 1)]
    strip = Mesh(np.array(corners), [grid_quads(2, SAMPLES + 1)])
    for row, (group, output) in enumerate(rows):
        mesh = bpy.data.meshes.new("Row")
        write_mesh(mesh, strip)
        for index, values in enumerate(inputs[group]):
            write_attribute(mesh, f"input {index}", values, "FACE")
        mesh.materials.append(glowing(group, output))
        obj = bpy.data.objects.new("Row", mesh)
        obj.location = (-SAMPLES / 2, row - height / 2, -1)
        scene.collection.objects.link(obj)

    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.collection.objects.link(scene.camera)
    camera, render, cycles = scene.camera.data, scene.render, scene.cycles
    camera.type, camera.sensor_fit, camera.ortho_scale = "ORTHO", "HORIZONTAL", SAMPLES
    render.engine, render.resolution_x, render.resolution_y = "CYCLES", SAMPLES, height
    cycles.samples, cycles.filter_width, cycles.use_denoising = 1, 0.01, False
    render.image_settings.file_format, render.image_settings.color_depth = "OPEN_EXR", "32"
    render.filepath = str(folder / "samples.exr")
    bpy.ops.render.render(write_still=True, scene=scene.name)
    return by_group(read_pixels(bpy.data.images.load(render.filepath))[..., :3], inputs)


def glowing(group, output):
    material = bpy.data.materials.new("Row")
    material.cycles.emission_sampling = "NONE"
    tree = shader_tree(material)
    call = tree.nodes.new("ShaderNodeGroup")
    call.node_tree = group
    for index, socket in enumerate(call.inputs):
        attribute = tree.nodes.new("ShaderNodeAttribute")
        attribute.attribute_name = f"input {index}"
        source = attribute.outputs["Color" if socket.type == "RGBA" else "Vector"]
        if socket.type not in ("VECTOR", "RGBA"):
            parts = tree.nodes.new("ShaderNodeSeparateXYZ")
            tree.links.new(source, parts.inputs[0])
            source = parts.outputs["X"]
        tree.links.new(source, socket)
    emission = tree.nodes.new("ShaderNodeEmission")
    tree.links.new(call.outputs[output], emission.inputs["Color"])
    tree.links.new(emission.outputs[0], tree.get_output_node("ALL").inputs["Surface"])
    return material


def translated(inputs, language):
    """The source, statements that set RESULT for each ROW, the rows' number, and the textures.

    The statements read the texture INPUTS with GIVEN(input).
    """
    reader = Reader()
    functions = [reader.function(group) for group in inputs]
    source = write_source(functions, language)
    lines, first_input, row = [], 0, 0
    for function in functions:
        arguments = [
            f"GIVEN({first_input + at}){'.x' * (parameter.kind == 'float')}"
            for at, parameter in enumerate(function.parameters)
        ]
        outs = [f"OUT{row + at}" for at in range(len(function.results))]
        kinds = [language.types[result.kind] for _, result in function.results]
        lines += [f"{kind} {out};" for kind, out in zip(kinds, outs, strict=True)]
        name = source.functions[function]
        if len(outs) == 1:
            lines.append(f"{outs[0]} = {name}({', '.join(arguments)});")
        else:
            lines.append(f"{name}({', '.join(arguments + outs)});")
        splats = map(language.templates["splat"].format, outs)
        lines += [f"if (ROW == {row + at}) {{ RESULT = {s}; }}" for at, s in enumerate(splats)]
        first_input, row = first_input + len(arguments), row + len(outs)

    rows = slice(None, None, 1 if language is GLSL else -1)  # The others have the top row first.
    textures = {
        name: (read_pixels(s.image)[rows], s.interpolation == "Linear", s.extension)
        for s, name in source.samplers.items()
    }
    given = np.pad(np.concatenate(list(inputs.values())), [(0, 0), (0, 0), (0, 1)])
    return source.text, "\n".join(lines), row, {"INPUTS": (given, False, "EXTEND"), **textures}


def in_opengl(corners, pixel, rows, textures):
    job = pickle.dumps((corners, pixel, textures, (SAMPLES, rows)))
    done = subprocess.run([sys.executable, TESTS / "run_glsl.py"], input=job, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(done.stdout)


def compiled(path, text, *options):
    """Runs glslangValidator on `text`. The name of `path` gives the stage and the language."""
    path.write_text(text, encoding="utf-8")
    done = subprocess.run(["glslangValidator", *options, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def in_glsl(inputs, folder):
    library, body, rows, textures = translated(inputs, GLSL)
    pixel = GLSL_PIXEL.format(library=library, body=body)
    compiled(folder / "pixel.frag", pixel)
    return by_group(in_opengl(GLSL_CORNERS, pixel, rows, textures), inputs)


def in_hlsl(inputs, folder):
    """Compiled to SPIR-V, which OpenGL runs."""
    library, body, rows, textures = translated(inputs, HLSL)
    pixel = HLSL_PIXEL.format(library=library, body=body)
    for unit, name in enumerate(textures):  # SPIR-V has no names to bind by.
        pixel = pixel.replace(f"Texture2D {name};", f"Texture2D {name} : register(t{unit});")
    for stage, text in (("vert", HLSL_CORNERS), ("frag", pixel)):
        options = ["-G", "-e", "main", "--auto-sampled-textures", "-o", folder / stage]
        compiled(folder / f"shader.{stage}.hlsl", text, *options)
    stages = [(folder / stage).read_bytes() for stage in ("vert", "frag")]
    return by_group(in_opengl(*stages, rows, textures), inputs)


def in_godot(inputs, folder):
    library, body, rows, textures = translated(inputs, GODOT)
    for name, (pixels, *_) in textures.items():
        (folder / f"{name}.bin").write_bytes(pixels.astype(np.float32).tobytes())
    job = {
        "code": GODOT_PIXEL.format(library=library, body=body),
        "textures": {name: pixels.shape for name, (pixels, *_) in textures.items()},
        "width": 3 * SAMPLES,
        "height": rows,
    }
    (folder / "job.json").write_text(json.dumps(job))
    (folder / "project.godot").touch()
    run_godot(folder, "--rendering-driver", "opengl3", "--script", TESTS / "godot/run_shader.gd")
    return by_group(np.fromfile(folder / "result.bin", "<f4").reshape(rows, SAMPLES, 3), inputs)


def in_numpy(inputs, _folder):
    reader = Reader()

    def outputs(group):
        function = reader.function(group)
        given = {
            parameter: values.T[: 1 if parameter.kind == "float" else 3].astype(np.float32)
            for parameter, values in zip(function.parameters, inputs[group], strict=True)
        }
        results = (evaluate(result, given.get, read_pixels) for _, result in function.results)
        return np.stack([np.broadcast_to(result.T, (SAMPLES, 3)) for result in results])

    return {group: outputs(group) for group in inputs}


WAYS = [in_numpy, in_glsl, in_hlsl, *([] if "GLADE_TEST_NO_ENGINES" in os.environ else [in_godot])]
