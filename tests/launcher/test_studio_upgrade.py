"""A glade that was saved in the oldest Blender, and is opened in the newest."""

import subprocess

import pytest

from glade.launcher import debian_root

START = """
import bpy
from glades import change, grow, with_key
from glade.glade_addon import scene as glade

touched = []

def node(kind):
    "The first node of this kind, in one of Glade's groups that is still untouched."
    groups = [g for g in bpy.data.node_groups if g.name not in touched]
    found = next(n for group in groups for n in group.nodes if n.bl_idname.endswith(kind))
    touched.append(found.id_data.name)
    return found

def edited():
    return {{block.name for block in glade.edited_parts(bpy.context.scene)[0]}}
"""
SAVE = """
scene = grow("fairy_night", trees__far_woods=10, trees__count=1)
ground = with_key(bpy.data.materials, "ground")
next(n for n in ground.node_tree.nodes if n.type == "EMISSION").inputs["Strength"].default_value = 3
node("NodeRaycast").mapping = "NEAREST"  # It becomes a socket.
node("NodeInstanceOnPoints").inputs["Pick Instance"].default_value ^= True
node("ShaderNodeMix").clamp_result ^= True
node("NodeTexImage").projection = "BOX"
node("ShaderNodeMath").operation = "TANH"
scene["edited"] = [ground.name, *touched]
bpy.ops.wm.save_as_mainfile(filepath={blend!r})
"""
OPEN = """
bpy.ops.wm.open_mainfile(filepath={blend!r})
scene = bpy.context.scene
expected = set(scene["edited"])
blur = node("NodeBlur").inputs["Separable"]  # The older Blender had no such option.
blur.default_value = False
assert edited() ^ expected == {{blur.id_data.name}}, edited() ^ expected
blur.default_value = True

change(scene, look__bloom_threshold=7.0)
sockets = [s for node in with_key(bpy.data.node_groups, "bloom").nodes for s in node.inputs]
assert 7 in [socket.default_value for socket in sockets if socket.type == "VALUE"]
assert edited() == expected, edited() ^ expected
"""


@pytest.mark.engines
def test_just_what_the_artist_changed_counts_as_edited(write_script, tmp_path):
    places = {"blend": str(tmp_path / "old.blend")}
    for suite, source in ((debian_root.STABLE, SAVE), (debian_root.NEWEST, OPEN)):
        script = write_script((START + source).format(**places))
        command = debian_root.set_up(suite).script_command(script, [])
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
