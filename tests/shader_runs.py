"""Runs shader node groups on the same inputs in three ways: in Cycles, in OpenGL and in numpy.

`inputs` has, by group, an array indexed [input, sample, xyz]. A float input takes x. Each way
gives, by group, an array indexed [output, sample, xyz], in which a float fills all three.
"""

import pickle
import subprocess
import sys
from pathlib import Path

import bpy
import numpy as np

from glade.glade_addon.compat import shader_tree
from glade.glade_addon.export.images import read_pixels
from glade.glade_addon.scene.meshes import write_attribute, write_mesh
from glade.glade_addon.shapes.mesh import Mesh, grid_quads
from glade.node_groups.translate import GLSL, Reader, write_source
from glade.node_groups.translate.arrays import evaluate

SAMPLES = 32
SMALLEST_PICTURE = 4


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


def in_opengl(inputs):
    reader = Reader()
    functions = [reader.function(group) for group in inputs]
    source = write_source(functions, GLSL)
    lines, first_input, row = ["RESULT = vec4(0.0);"], 0, 0
    for function in functions:
        arguments = [
            f"GIVEN({first_input + at}){'.x' * (parameter.kind == 'float')}"
            for at, parameter in enumerate(function.parameters)
        ]
        outs = [f"OUT{row + at}" for at in range(len(function.results))]
        kinds = [GLSL.types[result.kind] for _, result in function.results]
        lines += [f"{kind} {out};" for kind, out in zip(kinds, outs, strict=True)]
        name = source.functions[function]
        if len(outs) == 1:
            lines.append(f"{outs[0]} = {name}({', '.join(arguments)});")
        else:
            lines.append(f"{name}({', '.join(arguments + outs)});")
        lines += [f"if (ROW == {row + at}) RESULT.rgb = vec3({o});" for at, o in enumerate(outs)]
        first_input, row = first_input + len(arguments), row + len(outs)

    textures = {
        name: (read_pixels(sampler.image), sampler.interpolation == "Linear", sampler.extension)
        for sampler, name in source.samplers.items()
    }
    job = (source.text, textures, "\n".join(lines), np.concatenate(list(inputs.values())), row)
    command = [sys.executable, Path(__file__).with_name("run_glsl.py")]
    done = subprocess.run(command, input=pickle.dumps(job), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return by_group(pickle.loads(done.stdout), inputs)


def in_numpy(inputs):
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
