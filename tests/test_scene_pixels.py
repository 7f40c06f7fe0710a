"""What EEVEE shows."""

import bpy
import numpy as np
from glades import change, grow, read_pixels, render, set_draft

from glade.glade_addon import scene as glade

MEADOW = {"grass__blades": 20_000, "trees__count": 1, "trees__bushes": 0}


def differing(a, b):
    return (np.abs(a - b).max(axis=-1) > 0.04).mean()


def test_the_saved_file_renders_and_moves_without_the_add_on(tmp_path, run_blender):
    scene = grow(**MEADOW, sky__clouds=0.0)
    scene.camera = glade.cameras(scene)["meadow"]
    here = render(scene, tmp_path)
    set_draft(scene)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "glade.blend"))
    arguments = ["--factory-startup", "--disable-autoexec", tmp_path / "glade.blend"]
    run_blender(*arguments, "-o", tmp_path / "#", "-f", "1,30,481").check_returncode()
    first, later, looped = (read_pixels(tmp_path / f"{frame}.png") for frame in (1, 30, 481))
    assert differing(first, here) == 0
    assert differing(first, looped) == 0
    assert differing(first[50:], later[50:]) > 0.1

    change(scene, wind__strength=0.0)
    still = render(scene, tmp_path)
    scene.frame_set(30)
    assert differing(still, render(scene, tmp_path)) == 0


def test_a_moved_turned_and_scaled_glade_looks_the_same(tmp_path):
    scene = grow(**MEADOW)
    before = render(scene, tmp_path)
    root = glade.find_root(scene)
    root.location, root.rotation_euler, root.scale = (40, -7, 3), (0, 0, 2), (1.5, 1.5, 1.5)
    assert differing(before, render(scene, tmp_path)) < 0.04


def test_trees_cast_coloured_shadows(tmp_path):
    scene = grow(**MEADOW, sky__hour=12.0, sky__clouds=0.0)
    scene.camera = glade.cameras(scene)["tree"]
    shadowed = render(scene, tmp_path)
    scene.eevee.use_shadows = False
    unshadowed = render(scene, tmp_path)
    in_shadow = (unshadowed - shadowed)[..., 1] > 0.12
    assert in_shadow[45:].sum() > 30
    assert shadowed[in_shadow].max(axis=-1).min() > 0.1

    def blueness(picture):
        return (picture[in_shadow][:, 2] / picture[in_shadow][:, 0]).mean()

    assert blueness(shadowed) > 1.1 * blueness(unshadowed)


def test_cycles_gives_a_picture_too(tmp_path):
    scene = grow(**MEADOW)
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 4, False
    red, green, blue = render(scene, tmp_path, (64, 36))[26:].mean(axis=(0, 1))
    assert green > max(red, blue, 0.3)
