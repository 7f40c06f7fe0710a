"""A layer's plants give way as the grass does, however each copy is turned and sized."""

from dataclasses import replace

import bpy
import numpy as np
import player_runs
import pytest
from glades import change, look_from, only, render, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points, write_mesh
from glade.glade_addon.export import export_glade
from glade.glade_addon.recipe.lists import checked_layers

SIZE = (192, 96)
CALM, WINDY, PRESSED = 1, 2, 3


def middles(picture):
    """Of the plants in the left and the right half: pixels to the east and to the north."""
    is_plant = np.abs(picture - picture[0, 0]).max(axis=-1) > 0.05
    return np.array([np.argwhere(half).mean(0)[::-1] * (1, -1) for half in np.hsplit(is_plant, 2)])


@pytest.mark.every_blender
def test_turned_and_scaled_copies_bow_downwind_by_their_height_and_from_a_pusher(tmp_path):
    scene = only("wind", look__bloom=0.0, look__fog=0.0, wind__gusts=0.0, wind__direction=90.0)
    layers = checked_layers([{"asset": "wheat", "density": 0.01}], "test")
    root = glade.find_root(scene)
    glade.create(scene, replace(glade.read_recipe(root), layers=layers))
    (layer,) = with_role(scene, "layer")
    pair = read_points(layer.data).picked(np.array([0, 0]))
    pair = pair.given(size=np.array([1.0, 3.0]), yaw=np.array([0.3, 2.5]))
    write_mesh(layer.data, replace(pair, positions=np.array([(-3.0, 0, 0), (3, 0, 0)])))
    scene.collection.objects.link(pusher := bpy.data.objects.new("Pusher", None))
    root["own_pusher_1"], scene.frame_end = pusher, PRESSED
    change(scene, grass__push_1=4.0)
    feet = read_points(layer.data).positions
    for frame in (CALM, WINDY, PRESSED):
        root["wind_strength"] = 1.5 * (frame == WINDY)
        root.keyframe_insert('["wind_strength"]', frame=frame)
        pusher.location = feet[0] + (0, 1 if frame == PRESSED else 50, 0)
        pusher.keyframe_insert("location", frame=frame)
    camera = look_from(scene, (0, -0.01, feet[0, 2] + 13), (0, 0, feet[0, 2]))
    camera.data.clip_end = 20

    eevee, scene.eevee.use_shadows = {}, False
    for frame in (CALM, WINDY, PRESSED):
        scene.frame_set(frame)
        eevee[frame] = render(scene, tmp_path, SIZE)
    export_glade(scene, tmp_path / "export", "desktop", targets=["player"])
    played = player_runs.run(player_runs.frames, tmp_path / "export", list(eevee), SIZE)
    for pictures in (eevee, played):
        calm, windy, pressed = map(middles, pictures.values())
        (small, large), pushed = windy - calm, (pressed - calm)[0]
        assert small[1] > abs(small[0])
        assert large[1] > 2 * abs(large[0])
        assert 2.2 < large[1] / small[1] < 5.5
        assert pushed[1] < -2.5
    assert middles(played[WINDY]) == pytest.approx(middles(eevee[WINDY]), abs=1.2)
