"""Godot and three.js read glade.glb, whose batches share their data, as it is written."""

import json
import subprocess

import numpy as np
import pytest
from browser import NODE_MODULES
from engines import run_godot
from exports import exported, tiny

# Each prints the triangles that it read, and the sum of the green at their corners.
GODOT = """extends SceneTree

func _init():
	var state := GLTFState.new()
	assert(GLTFDocument.new().append_from_file("res://glade.glb", state) == OK)
	var corners := 0
	var green := 0.0
	for each in state.get_meshes():
		for surface in each.mesh.get_surface_count():
			var arrays = each.mesh.get_surface_arrays(surface)
			corners += arrays[Mesh.ARRAY_INDEX].size()
			for index in arrays[Mesh.ARRAY_INDEX]:
				green += arrays[Mesh.ARRAY_COLOR][index].g
	print(JSON.stringify([corners / 3, green]))
	quit()
"""
THREE = """
const {GLTFLoader} = await import(process.argv[1]);
const bytes = new Uint8Array((await import("node:fs")).readFileSync(process.argv[2]));
let corners = 0, green = 0;
(await new GLTFLoader().parseAsync(bytes.buffer, "")).scene.traverse(({geometry}) => {
    corners += geometry?.index.count ?? 0;
    for (const index of geometry?.index.array ?? []) green += geometry.attributes.color.getY(index);
});
console.log(JSON.stringify([corners / 3, green]));
"""


def test_godot_and_three_js_read_every_triangle_with_its_colour(tmp_path):
    values = {"terrain__resolution": 17, "grass__blades": 5000, "flowers__count": 400}
    result = exported(tiny("terrain", "grass", "flowers", **values), tmp_path)
    glb = result.glb
    assert len(glb.with_role("grass")) > 2
    green = sum(
        np.sum(glb.attribute(node, "COLOR_0", at)[triangles, 1])
        for node in glb.nodes
        if "mesh" in node
        for at, triangles in enumerate(glb.triangles(node))
    )
    (tmp_path / "project.godot").write_text("config_version=5\n")
    (tmp_path / "read.gd").write_text(GODOT)
    loader = NODE_MODULES / "three/examples/jsm/loaders/GLTFLoader.js"
    node = ["node", "--input-type=module", "-e", THREE, loader, result.path]
    for said in (
        run_godot(tmp_path, "--script", "read.gd", window=False),
        subprocess.run(node, stdout=subprocess.PIPE, text=True, check=True).stdout,
    ):
        found = json.loads(said.splitlines()[-1])
        assert found == [result.index["glb"]["triangles"], pytest.approx(green, rel=1e-4)]
