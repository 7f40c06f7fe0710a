"""The dragon's and the fairy's named actions, in Godot's AnimationPlayer."""

import json

import numpy as np
import pytest
from engines import run_godot
from exports import tiny
from glades import with_role
from glb import Glb

from glade.glade_addon.export import export_selected
from glade.glade_addon.systems.creatures.dragon.actions import ACTIONS as DRAGON
from glade.glade_addon.systems.creatures.fairy.actions import ACTIONS as FAIRY

# By file and clip, it prints the clip's length and where each bone is after one second.
PLAY = """extends SceneTree

func _process(_delta):
	var found := {}
	for file in ["Dragon", "Fairy"]:
		var creature: Node = load("res://%s.glb" % file).instantiate()
		root.add_child(creature)
		var player: AnimationPlayer = creature.get_node("AnimationPlayer")
		var skeleton: Skeleton3D = creature.find_children("*", "Skeleton3D")[0]
		found[file] = {}
		for clip in player.get_animation_list():
			player.play(clip)
			player.seek(1.0, true)
			var bones := {}
			for bone in skeleton.get_bone_count():
				var at := skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin
				bones[skeleton.get_bone_name(bone)] = [at.x, at.y, at.z]
			found[file][clip] = {"seconds": player.current_animation_length, "bones": bones}
	print(JSON.stringify(found))
	return true
"""


def test_each_action_plays_by_its_name(tmp_path):
    scene = tiny("dragon", "fairy")
    export_selected(scene, with_role(scene, "dragon") + with_role(scene, "fairy"), tmp_path)
    (tmp_path / "project.godot").write_text("config_version=5\n")
    (tmp_path / "play.gd").write_text(PLAY)
    run_godot(tmp_path, "--import", window=False)
    said = run_godot(tmp_path, "--script", "play.gd", "--quit-after", 5, window=False)
    found = json.loads(said.splitlines()[-1])
    for file, actions in (("Dragon", DRAGON), ("Fairy", FAIRY)):
        glb = Glb(tmp_path / f"{file}.glb")
        assert found[file].keys() == {file, *actions}
        for name, action in actions.items():
            glb.play(1, name)
            assert found[file][name]["seconds"] == pytest.approx(action.seconds, abs=0.04)
            bones = found[file][name]["bones"]
            assert len(bones) > 20
            written = [glb.named(bone)["world"][:3, 3] for bone in bones]
            assert np.abs(np.subtract([*bones.values()], written)).max() < 0.04, name
