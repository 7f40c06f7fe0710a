"""The manual's strip of a year: one shot, in which only the month is keyed."""

from pathlib import Path

import bpy
from PIL import Image, ImageDraw, ImageFont

from .. import glade_player as player
from ..glade_addon import scene as glade
from ..glade_addon.blender.compat import action_curves
from ..glade_addon.blender.typed import present
from ..glade_addon.export import export_glade
from ..glade_addon.rebuild.animation_digests import action_of
from ..glade_addon.recipe import load_preset
from ..glade_player.session import MONTHS
from .drawn_pictures import MANUAL, context

_TILE, _COLUMNS = (400, 225), 3


def year(folder: Path) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = present(bpy.context.scene)
    recipe = load_preset("summer_day").changed({"season.enabled": True, "dragon.enabled": False})
    root = glade.create(scene, recipe)
    # A frame for the middle of each month.
    for frame in (1, len(MONTHS)):
        root["season_month"] = frame + 0.5
        root.keyframe_insert('["season_month"]', frame=frame)
    for curve in action_curves(present(action_of(root))):
        for point in curve.keyframe_points:
            point.interpolation = "LINEAR"
    scene.frame_end = len(MONTHS) + 1
    export_glade(scene, folder, targets=["player"])

    export, (width, height) = player.Glade(folder), _TILE
    renderer = player.Renderer(context(), export, "high")
    sheet = Image.new("RGB", (_COLUMNS * width, len(MONTHS) // _COLUMNS * height))
    for index, name in enumerate(MONTHS):
        moment = export.moment(export.time_of(index + 1))
        # Drawn larger, or bare twigs would be specks.
        large = renderer.image(moment, export.camera(moment, "wide"), (2 * width, 2 * height))
        picture = large.reduce(2)
        ImageDraw.Draw(picture).text((8, 5), name, "white", ImageFont.load_default(14))
        sheet.paste(picture, (index % _COLUMNS * width, index // _COLUMNS * height))
    sheet.save(MANUAL / "images/seasons.jpg", quality=84)
