"""Each dragon's gust bows the plants and sways the crowns, and a fairy presses the grass."""

from dataclasses import replace

import numpy as np
import player_runs
from glades import differing, look_from, only, with_key, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points, write_mesh
from glade.glade_addon.export import export_glade
from glade.glade_addon.recipe.lists import checked_layers, checked_routes

SIZE = (160, 64)
# By the frame at which it is among the plants. At the first, none is.
VISITORS = {2: "dragon", 3: "dragon/1", 4: "dragon/3", 5: "fairy/0"}


def test_grass_and_crowns_give_way_to_each_dragon_and_grass_to_a_fairy(tmp_path):
    calm = {"look__bloom": 0.0, "look__fog": 0.0, "wind__strength": 0.0, "fairy__light": 0.0}
    scene = only(
        "dragon", "fairy", **calm, dragon__count=4, fairy__size=2.0, terrain__landform="flat"
    )
    layers = checked_layers([{"asset": each, "density": 0.01} for each in ("wheat", "sapling")], "")
    routes = checked_routes([{"creature": "fairy", "points": [[0, 0, 1], [5, 0, 1]]}], "")
    glade.create(
        scene, replace(glade.read_recipe(glade.find_root(scene)), layers=layers, routes=routes)
    )
    for layer in with_role(scene, "layer"):
        x, size = (-3.0, 3.0) if "Wheat" in layer["glade_layer"] else (3.0, 2.5)
        one = read_points(layer.data).picked(np.array([0])).given(size=np.array([size]))
        write_mesh(layer.data, replace(one, positions=np.array([(x, 0, 0)])))
    for skin in with_role(scene, "skin"):
        skin.hide_render = True
    for visit, key in (*VISITORS.items(), (0, "dragon/2")):
        creature = with_key(scene.objects, key)
        creature.animation_data_clear()
        creature.parent, creature["flap"] = glade.find_root(scene), 1.0
        creature["ground"], creature["high"] = 0.0, 16.0
        for frame in range(1, 6):
            creature.location = (-3.5, 0, 0.5 if frame == visit else 90)
            creature.keyframe_insert("location", frame=frame)
    scene.frame_end = 5
    look_from(scene, (0, -22, 3), (0, 0, 3)).data.clip_end = 30

    export_glade(scene, tmp_path / "export", "desktop", targets=["player"])
    played = player_runs.run(player_runs.frames, tmp_path / "export", [1, *VISITORS], SIZE)
    still = np.hsplit(played.pop(1), 2)
    for frame, picture in played.items():
        wheat, tree = map(differing, still, np.hsplit(picture, 2))
        assert wheat > 0.01, frame
        assert tree > 0.005 if VISITORS[frame] != "fairy/0" else tree == 0, frame
