"""What EEVEE shows of the land and its plants. Each new material costs seconds to compile."""

import bpy
import numpy as np
import pytest
from glades import (
    add_ball,
    change,
    differing,
    glowing,
    ground_height,
    grown,
    look_from,
    only,
    pixel_of,
    read_pixels,
    render,
    small_probe,
    with_key,
    with_role,
)
from PIL import Image

from glade.glade_addon import scene as glade


@pytest.fixture
def meadow():
    values = {"grass__blades": 20_000, "trees__count": 1, "trees__bushes": 0, "sky__clouds": 0.0}
    scene = only(
        "terrain",
        "grass",
        "trees",
        "wind",
        "sky",
        "weather",
        **values,
        weather__drops=0,
        look__bloom=0.0,
        by=grown,
    )
    scene.eevee.use_shadows = False
    return scene


def test_the_saved_file_renders_and_moves_without_the_add_on(meadow, tmp_path, run_blender):
    meadow.camera = glade.cameras(meadow)["meadow"]
    here = render(meadow, tmp_path)
    with small_probe(meadow):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "glade.blend"))
    (tmp_path / "render farm").mkdir()
    moved = (tmp_path / "glade.blend").rename(tmp_path / "render farm/glade.blend")
    arguments = ["--factory-startup", "--disable-autoexec", moved]
    run_blender(*arguments, "-o", tmp_path / "#", "-f", "1,30,481").check_returncode()
    first, later, looped = (read_pixels(tmp_path / f"{frame}.png") for frame in (1, 30, 481))
    assert differing(first, here) == 0
    assert differing(first, looped) == 0
    assert differing(first[50:], later[50:]) > 0.1


def test_a_moved_turned_and_scaled_glade_looks_the_same(meadow, tmp_path):
    change(meadow, look__fog=0.0)
    before = render(meadow, tmp_path)
    root = glade.find_root(meadow)
    root.location, root.rotation_euler, root.scale = (40, -7, 3), (0, 0, 2), (1.05, 1.05, 1.05)
    assert differing(before, render(meadow, tmp_path)) < 0.02


def test_with_no_wind_only_the_dragon_moves_the_plants(meadow, tmp_path):
    change(meadow, wind__strength=0.0, dragon__enabled=True)
    for obj in (*with_role(meadow, "skin"), with_key(meadow.objects, "dragon/contact")):
        obj.hide_render = True
    pictures = {}
    for frame in (150, 390, 340):
        meadow.frame_set(frame)
        pictures[frame] = render(meadow, tmp_path)
    assert differing(pictures[150], pictures[390]) == 0
    assert differing(pictures[150][45:], pictures[340][45:]) > 0.05
    assert differing(pictures[150][8:28, 70:110], pictures[340][8:28, 70:110]) > 0.1


def test_trees_cast_coloured_shadows(meadow, tmp_path):
    change(meadow, sky__hour=12.0, grass__enabled=False)
    tree = with_key(meadow.objects, "tree/great").location
    look_from(meadow, (tree.x, tree.y - 14, 7), tree)
    unshadowed = render(meadow, tmp_path)[36:]
    meadow.eevee.use_shadows = True
    shadowed = render(meadow, tmp_path)[36:]
    in_shadow = (unshadowed - shadowed)[..., 1] > 0.12
    assert in_shadow.sum() > 30
    assert shadowed[in_shadow].max(axis=-1).min() > 0.1

    def blueness(picture):
        return (picture[in_shadow][:, 2] / picture[in_shadow][:, 0]).mean()

    assert blueness(shadowed) > 1.1 * blueness(unshadowed)


def test_an_artists_lamp_lights_the_grass_unless_it_is_unlit(meadow, tmp_path):
    change(meadow, sky__hour=0.0, terrain__enabled=True)
    spot = (3, -9, ground_height(meadow, 3, -9))
    change(meadow, terrain__enabled=False)
    look_from(meadow, (3, -13, spot[2] + 1.2), spot)
    dark = render(meadow, tmp_path)
    lamp = bpy.data.objects.new("Lamp", bpy.data.lights.new("Lamp", "POINT"))
    lamp.location, lamp.data.color, lamp.data.energy = (3, -9, spot[2] + 1.5), (1, 0, 0), 400
    meadow.collection.objects.link(lamp)
    red, green, _ = (render(meadow, tmp_path) - dark)[25:45, 50:78].mean(axis=(0, 1))
    assert red > 0.1 + abs(green)
    change(meadow, grass__lit=False)
    assert (render(meadow, tmp_path) - dark)[25:45, 50:78, 0].mean() < 0.01


def test_a_lit_sphere_has_the_set_number_of_bands(tmp_path):
    scene = only(
        "terrain", "sky", sky__clouds=0.0, look__softness=0.0, look__fog=0.0, look__bloom=0.0
    )
    scene.eevee.use_shadows, scene.render.filter_size = False, 0
    ball = add_ball(scene, (0, 0, 300), 1, with_key(bpy.data.materials, "ground"))
    ball.data.attributes.new("colour", "FLOAT_COLOR", "POINT").data.foreach_set(
        "color", [0.4] * 4 * len(ball.data.vertices)
    )
    # The ground's tufts vary its brightness, but only bands change the ratio of sun to shade.
    look_from(scene, (0, -40, 300), (0, 0, 300), 780)
    for bands in (2, 4, 6):
        change(scene, look__bands=bands)
        rows, columns = np.ogrid[-32:32, -32:32]
        pixels = render(scene, tmp_path, (64, 64))[np.hypot(rows, columns) < 32]
        warmth = np.sort(pixels[:, 0] / pixels[:, 2])
        levels = np.split(warmth, np.flatnonzero(np.diff(warmth) > 0.011) + 1)
        assert sum(len(level) > 25 for level in levels) == bands


def test_the_foreground_is_deeper_than_the_distance_and_wet_ground_is_darker(meadow, tmp_path):
    change(meadow, grass__enabled=False, look__foreground=0.0)
    even = render(meadow, tmp_path)
    change(meadow, look__foreground=1.0)
    dry = render(meadow, tmp_path)
    assert dry[66:].mean() < 0.97 * even[66:].mean()
    assert differing(dry[:44], even[:44]) == 0
    change(meadow, weather__wetness=0.6)
    assert render(meadow, tmp_path)[48:].mean() < 0.93 * dry[48:].mean()


def test_snow_lies_on_a_crown_but_not_under_it_and_raises_the_ground(meadow, tmp_path):
    change(meadow, trees__great_tree="thick", grass__enabled=False, weather__snow_cover=1.0)
    x, y, z = with_key(meadow.objects, "tree/great").location

    def snowy(eye, subject):
        look_from(meadow, eye, subject, 60)
        change(meadow, weather__snow_cover=0.0)
        bare = render(meadow, tmp_path, (48, 48))
        change(meadow, weather__snow_cover=1.0)
        return ((render(meadow, tmp_path, (48, 48)) - bare)[14:34, 14:34, 2] > 0.2).mean()

    assert snowy((x, y - 2, z + 30), (x, y, z + 9)) > 0.6
    assert snowy((x + 2, y - 1, z + 0.5), (x + 2.5, y, z + 6)) < 0.15

    # Seen from just above the soil, the risen snow hides the foot of a ball.
    soil = ground_height(meadow, -4, 0)
    add_ball(meadow, (-4, 0, soil + 0.05), 0.12, glowing((0.1, 0, 0)))
    look_from(meadow, (-4, -1, soil + 2), (-4, 0, soil), 60)
    buried = render(meadow, tmp_path, (48, 48))[pixel_of(meadow, (-4, 0, soil + 0.1))]
    change(meadow, weather__snow_cover=0.4)
    showing = render(meadow, tmp_path, (48, 48))[pixel_of(meadow, (-4, 0, soil + 0.1))]
    assert buried.min() > 0.7 > showing.min()


def test_cycles_gives_a_picture_too(meadow, tmp_path):
    meadow.render.engine = "CYCLES"
    meadow.cycles.samples, meadow.cycles.use_denoising = 4, False
    # Its map of where the sky is bright would take far longer than the picture.
    meadow.world.cycles.sampling_method, meadow.world.cycles.sample_map_resolution = "MANUAL", 64
    red, green, blue = render(meadow, tmp_path, (64, 36))[26:].mean(axis=(0, 1))
    assert green > max(red, blue, 0.3)


def test_a_far_crown_is_as_full_in_a_small_picture_as_in_a_large_one(tmp_path):
    scene = only("trees", trees__count=1, trees__bushes=0, trees__great_tree="thick")
    x, y, z = with_key(scene.objects, "tree/great").location
    look_from(scene, (x, y - 250, z + 8), (x, y, z + 8), 550)
    scene.eevee.use_shadows, scene.render.film_transparent = False, True
    scene.render.image_settings.color_mode = "RGBA"

    def covered(side):
        render(scene, tmp_path, (side, side))
        return np.asarray(Image.open(tmp_path / "picture.png"))[..., 3].mean() / 255

    assert 0.1 < 0.8 * covered(160) < covered(16)
