"""The manual's pictures of the dragon and the fairy."""

import numpy as np
from bpy.types import Object

from .. import glade_player as player
from ..glade_addon.blender.compat import suit_strip
from ..glade_addon.blender.typed import present
from ..glade_addon.geometry.maths import transformed
from ..glade_addon.rebuild import tags
from ..glade_addon.recipe import load_preset
from ..glade_addon.systems.creatures.fairy.skeleton import FEET_BELOW
from ..glade_addon.systems.creatures.rigs import stocked_actions
from .pictures import PAGE, grown, labelled, played, save_for_page, sheet, shot

_TILE, _COLUMNS = (400, 300), 3
_TINY = {"fairy.size": 0.3, "fairy.hover": 0.02, "fairy.light": 20, "fireflies.enabled": False}
# By creature: each action, the frame of it to show, and the eye and the subject from its root.
_SHOTS = {
    "dragon": [
        ("land", 21, (6.5, 4.5, 1.6), (0, 0, 2.3)),
        ("roar", 40, (4.6, 5.2, 1.3), (0, 0.2, 2.1)),
        ("sleep", 1, (-3.8, 3.2, 2.2), (-0.4, 0, 0.7)),
    ],
    "fairy/0": [
        ("wave", 21, (-0.4, 0.9, 0.2), (0, 0, 0.14)),
        ("cast", 42, (0.42, 0.1, 0.02), (0, 0.04, 0.02)),
        ("sit", 1, (-0.3, 0.18, 0), (0, 0, -0.03)),
    ],
}
# A frame on which the dragon rests, and where the fairy stands from her home.
_RESTING, _DOORSTEP = 390, (0, -1.4, 0.6)


def actions() -> None:
    scene = grown(load_preset("summer_day").changed(_TINY | {"dragon.start": 0.0}))
    parts = {obj.get(tags.KEY): obj for obj in scene.objects}
    scene.frame_set(_RESTING)
    parts["dragon"].animation_data_clear()
    _stand_on_doorstep(parts["fairy/0"], parts["home"])
    for key, shots in _SHOTS.items():
        _hold_each(parts[key], [(name, frame) for name, frame, *_ in shots])
    scene.frame_end = _COLUMNS + 1
    scene.frame_set(1)
    pictures = []
    with played(scene) as renderer:
        for key, shots in _SHOTS.items():
            for frame, (name, _, *view) in enumerate(shots, 1):
                camera = player.Camera.looking(
                    *transformed(parts[key].matrix_world, np.array(view))
                )
                picture = shot(renderer, camera, _TILE, renderer.glade.time_of(frame))
                pictures.append(labelled(picture, name))
    save_for_page(sheet(pictures, _COLUMNS), "actions")


def portrait() -> None:
    """The fairy at night, from her own camera."""
    with played(grown(load_preset("fairy_night"), is_still=True)) as renderer:
        save_for_page(shot(renderer, "fairy", PAGE), "fairy")


def _stand_on_doorstep(fairy: Object, home: Object) -> None:
    step = np.array(home.ray_cast(_DOORSTEP, (0, 0, -1), distance=3)[1])
    fairy.parent = home.parent
    waist = transformed(home.matrix_world, step) + (0, 0, FEET_BELOW * _TINY["fairy.size"])
    fairy.location = waist.tolist()
    fairy.rotation_euler.z = home.rotation_euler.z + np.pi


def _hold_each(root: Object, poses: list[tuple[str, int]]) -> None:
    """Show one frame of each action, on one frame of the scene after another."""
    for start, (name, frame) in enumerate(poses, 1):
        track = present(root.animation_data_create()).nla_tracks.new()
        strip = track.strips.new(name, start, stocked_actions(root)[name])
        suit_strip(strip)
        strip.action_frame_start, strip.extrapolation = frame, "HOLD_FORWARD"
