"""The measurements of player.py, each of which prints a line or two."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from PIL import Image

from ..glade_addon.blender.typed import present
from ..glade_addon.export import export_glade
from ..glade_addon.geometry.maths import polar, turns
from ..glade_addon.recipe import DEFAULT_PRESET, SECTIONS, load_preset
from ..glade_addon.scene import create
from ..glade_player.benchmark import CameraPath, camera_path, time_frames
from ..glade_player.camera import Camera
from ..glade_player.gl import headless_context
from ..glade_player.glade import Glade
from ..glade_player.maths import Size
from ..glade_player.quality import QUALITIES, Quality
from ..glade_player.renderer import Renderer
from ..tools.gallery_pictures import presets_with_cameras
from ..tools.toolchain import REPOSITORY
from .measurements import report_ratio
from .plain_multimesh import godot_seconds
from .timing import median_seconds

SIZE = (1280, 720)
STOPS = 4
# The radius of the rim path, in metres from the middle of the clearing.
RIM = 10.5
HIGH = QUALITIES["high"]
# As in Godot's defaults, there is no anti-aliasing, shadow or bloom.
BARE = replace(HIGH, smooth_edges=False, shadows=0, bloom=False)
GRASS_ALONE = {f"{name}.enabled": name in ("grass", "wind", "timeline") for name in SECTIONS}

_scratch = TemporaryDirectory(prefix="glade-benchmark-")
_context = cache(headless_context)


def exported(
    name: str, preset: str = DEFAULT_PRESET, values: Mapping[str, object] | None = None
) -> Glade:
    folder = Path(_scratch.name, name)
    if not folder.exists():
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        scene = present(bpy.context.scene)
        create(scene, load_preset(preset).changed(values or {}))
        export_glade(scene, folder, targets=["player"])
    return Glade(folder)


def rim_path(glade: Glade) -> CameraPath:
    """A camera path round the clearing, looking across it from head height.

    Heights are taken above the highest point of that circle.
    """
    level = 1.9 + max(glade.ground.height(place) or 0 for place in polar(turns(256), RIM))
    eyes = np.c_[polar(turns(STOPS) - np.pi / 2, RIM), np.full(STOPS, level)]
    subject, fov = np.array([0, 0, level + 1.3]), 2 * np.arctan(18 / 22)
    return [
        (glade.duration * stop / STOPS, Camera.looking(eye, subject, fov))
        for stop, eye in enumerate(eyes)
    ]


def paths(glade: Glade) -> dict[str, CameraPath]:
    """The two camera paths. The orbit is the harder: it keeps low, where the grass is thickest."""
    return {"rim": rim_path(glade), "orbit": camera_path(glade, stops=STOPS)}


def frame_seconds(glade: Glade, quality: Quality, path: CameraPath, size: Size = SIZE) -> float:
    return pictures_and_seconds(glade, quality, path, size)[1]


def pictures_and_seconds(
    glade: Glade, quality: Quality, path: CameraPath, size: Size
) -> tuple[list[Image.Image], float]:
    renderer = Renderer(_context(), glade, quality)
    pictures = [renderer.image(glade.moment(time), camera, size) for time, camera in path]
    return pictures, time_frames(renderer, path, renderer.framebuffer(size)).frame


def difference(a: Image.Image, b: Image.Image) -> float:
    """The mean difference of two pictures over all pixels and channels, as a share of white."""
    return float(np.abs(np.asarray(a, float) - np.asarray(b, float)).mean() / 255)


def _against_plain(name: str, glade: Glade, quality: Quality) -> None:
    plain = replace(quality, culling=False, detail_levels=False)
    for way, path in paths(glade).items():
        pictures, ours = pictures_and_seconds(glade, quality, path, SIZE)
        plain_pictures, baseline = pictures_and_seconds(glade, plain, path, SIZE)
        report_ratio(f"{name}, {way}", ours, baseline, 5)
        worst = max(map(difference, pictures, plain_pictures))
        print(f"{'':16}{100 * worst:6.1f} % apart in the worst view. Target: 2")


def detail() -> None:
    _against_plain("LOD grass", exported("grass", "summer_day", GRASS_ALONE), BARE)
    _against_plain("LOD glade", exported("whole"), HIGH)


def godot() -> None:
    glade = exported("grass", "summer_day", GRASS_ALONE)
    for way, path in paths(glade).items():
        folder = Path(_scratch.name, f"godot {way}")
        folder.mkdir()
        ours, baseline = frame_seconds(glade, BARE, path), godot_seconds(glade, path, SIZE, folder)
        report_ratio(f"Godot, {way}", ours, baseline, 5)


def area() -> None:
    def grass(times: int) -> Glade:
        values = {"terrain.size": 150 * times**0.5, "grass.blades": 300_000 * times}
        values |= {"terrain.enabled": True, "grass.focus": 0.0}
        return exported(f"grass {times}", "summer_day", GRASS_ALONE | values)

    small, large = grass(1), grass(10)
    path = camera_path(small, stops=STOPS)
    before, after = (pictures_and_seconds(each, HIGH, path, SIZE)[1] for each in (small, large))
    times = f"{after * 1e3:.0f} ms against {before * 1e3:.0f} ms"
    print(f"{'Tenfold area':16}{after / before:6.2f} times as long ({times}). Target: 1.5")


def overhead() -> None:
    folder = exported("whole").folder.path

    def play(*arguments: str | Path, **variables: str) -> str:
        command = [sys.executable, folder / "play.py", *arguments]
        return subprocess.check_output(command, env=os.environ | variables, text=True)

    # With this, Mesa takes every call and draws nothing.
    [frame] = re.findall(r"^frame +(\S+)", play("--benchmark", GALLIUM_NOOP="1"), re.MULTILINE)
    print(f"{'Python':16}{float(frame):6.1f} ms a frame, with Mesa's share of each call. Target: 2")
    shot = "--screenshot", folder / "shot.png", "--size", "64x36"
    cached = {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": str(folder / "cache")}
    first, later = (median_seconds(lambda: play(*shot, **cached), runs) for runs in (1, 3))
    print(f"{'Start-up':16}{later:6.1f} s, or {first:.1f} s with no shader cache. Target: 2")


def million() -> None:
    glade = exported("million", values={"grass.blades": 1_000_000})
    seconds, card = (
        frame_seconds(glade, HIGH, camera_path(glade, stops=STOPS), (1920, 1080)),
        _context().info["GL_RENDERER"],
    )
    print(
        f"{'A million blades':16}{seconds * 1e3:6.1f} ms at 1080p on {card}. Target: 2.5 on a GPU"
    )


def eevee_picture(preset: str) -> Image.Image:
    out, script = Path(_scratch.name, f"eevee {preset}"), REPOSITORY / "build.py"
    render = ["render", preset, "--size", "480x270", "--quality", "draft", "--frames", "1"]
    blender = [bpy.app.binary_path, "--background", "--factory-startup", "--python", script]
    subprocess.run([*blender, "--", *render, "--out", out], check=True, capture_output=True)
    return Image.open(out / "frames/0001.png").convert("RGB")


def eevee() -> None:
    """Compare the player's pictures with EEVEE's, and draw the manual's sheet of both."""
    names = presets_with_cameras()
    width, height = 320, 180
    sheet = Image.new("RGB", (4 * width, -(-len(names) // 2) * height))
    for number, preset in enumerate(names):
        glade, theirs = exported(preset, preset), eevee_picture(preset)
        moment = glade.moment(glade.time_of(1))
        ours = Renderer(_context(), glade).image(moment, glade.camera(moment), theirs.size)
        apart = difference(ours.reduce(3), theirs.reduce(3))
        print(f"{preset:16}{100 * apart:6.1f} % from EEVEE at 160x90. Target: 6")
        for column, picture in enumerate((theirs, ours), 2 * (number % 2)):
            sheet.paste(picture.resize((width, height)), (column * width, number // 2 * height))
    sheet.save(REPOSITORY / "docs/manual/images/player.jpg", quality=65, optimize=True)


def main(names: Sequence[str]) -> None:
    known = {each.__name__: each for each in (detail, godot, area, overhead, million, eevee)}
    for name in names or list(known)[:4]:
        known[name]()
