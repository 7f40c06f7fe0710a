"""A year in one shot, in which only the month is keyed: moving, and as the manual's sheet."""

from ..glade_addon import scene as glade
from ..glade_addon.blender.compat import action_curves
from ..glade_addon.blender.typed import present
from ..glade_addon.rebuild.animation_digests import action_of
from ..glade_addon.recipe import load_preset
from ..glade_player.session import MONTHS
from .pictures import GALLERY, grown, labelled, played, save_for_page, save_moving, sheet, shot

_MOVING, _TILE, _COLUMNS = (640, 360), (400, 225), 3
_FRAMES_A_MONTH, _SECONDS_A_MONTH = 4, 0.8


def year() -> None:
    changes = {"season.enabled": True, "dragon.enabled": False}
    scene = grown(load_preset("summer_day").changed(changes))
    root, frames = present(glade.find_root(scene)), range(_FRAMES_A_MONTH * len(MONTHS))
    for frame in (frames[0], frames[-1]):
        root["season_month"] = 1 + frame / _FRAMES_A_MONTH
        root.keyframe_insert('["season_month"]', frame=frame + 1)
    for curve in action_curves(present(action_of(root))):
        for point in curve.keyframe_points:
            point.interpolation = "LINEAR"
    scene.frame_end = len(frames) + 1
    with played(scene) as renderer:
        times = [renderer.glade.time_of(frame + 1) for frame in frames]
        pictures = [shot(renderer, "wide", _MOVING, time) for time in times]

    middles = zip(pictures[_FRAMES_A_MONTH // 2 :: _FRAMES_A_MONTH], MONTHS, strict=True)
    tiles = [labelled(picture.resize(_TILE), month) for picture, month in middles]
    save_for_page(sheet(tiles, _COLUMNS), "seasons")
    pictures = [labelled(pictures[frame], MONTHS[frame // _FRAMES_A_MONTH]) for frame in frames]
    save_moving(pictures, GALLERY / "year.webp", [_SECONDS_A_MONTH / _FRAMES_A_MONTH] * len(frames))
