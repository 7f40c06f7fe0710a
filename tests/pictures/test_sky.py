"""The sky, its light, and bloom."""

import bpy
import numpy as np
import pytest
from glades import (
    add_ball,
    change,
    differing,
    empty_scene,
    evaluated,
    glowing,
    look_from,
    only,
    pixel_of,
    render,
    small_recipe,
    with_role,
)
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import compositor, compositor_output, start_compositor
from glade.glade_addon.errors import InputError
from glade.glade_addon.recipe import SECTIONS, load_recipe
from glade.glade_addon.systems.sky.settings import Sky


@pytest.fixture
def sky():
    scene = only("sky", sky__clouds=0.0, sky__hour=0.0, look__bloom=0.0)
    scene.eevee.use_shadows = False  # They cost a second a sample, though nothing casts one.
    return scene


def key_light(scene):
    lamps = [evaluated(obj.data) for obj in with_role(scene, "sun") + with_role(scene, "moon")]
    return sum(np.array(lamp.color) * lamp.energy / np.pi for lamp in lamps)


def shrunk(picture, factor):
    """Averaged in linear light."""
    rows, columns, _ = picture.shape
    blocks = picture.reshape(rows // factor, factor, columns // factor, factor, 3) ** 2.2
    return blocks.mean(axis=(1, 3))


@pytest.mark.parametrize(("role", "hour"), [("moon", 21.3), ("moon", 2.0), ("sun", 16.6)])
def test_each_disc_is_where_its_light_comes_from(sky, tmp_path, role, hour):
    change(sky, sky__hour=hour, sky__stars=0.0)
    lamp = evaluated(*with_role(sky, role))
    source = lamp.matrix_world.col[2].xyz * 100
    assert lamp.data.use_shadow
    look_from(sky, (0, 0, 0), source + Vector((6, 0, 3)), 60)
    picture = render(sky, tmp_path)[..., 0]
    disc = np.argwhere(picture > (0.995 if role == "sun" else 0.75))
    assert np.abs(disc.mean(axis=0) - pixel_of(sky, source)).max() < 1.5


def test_dusk_is_warmer_than_noon_and_the_light_never_jumps(sky):
    lights, shades = [], []
    for minute in range(12 * 60, 20 * 60):
        glade.find_root(sky)["sky_hour"] = minute / 60
        glade.find_root(sky).update_tag()
        lights.append(key_light(sky))
        shades.append(np.array(evaluated(sky)["glade_clear_shade"]))
    noon, dusk = lights[0], lights[5 * 60 + 20]
    assert dusk[0] / dusk[2] > 2 * noon[0] / noon[2]
    assert np.abs(np.diff(np.add(lights, shades), axis=0)).max() < 0.08
    assert lights[6 * 60].max() < 1e-3


@pytest.mark.quick
def test_the_hour_can_run_as_a_cycle(sky):
    change(sky, sky__cycle=True, sky__hour=12.0)
    heights = []
    for frame in (1, 121, 241, 481):
        sky.frame_set(frame)
        heights.append(evaluated(sky)["glade_sun_direction"][2])
    assert heights == pytest.approx([0.883, 0, -0.883, 0.883], abs=0.01)


def test_a_turn_moves_the_lamps_and_the_materials_light_alike(sky):
    change(sky, sky__hour=12.0, sky__turn=90.0)
    toward = evaluated(*with_role(sky, "sun")).matrix_world.col[2].xyz
    assert toward[:] == pytest.approx((0.469, 0, 0.883), abs=0.01)
    assert evaluated(sky)["glade_key_direction"][:] == pytest.approx(toward[:], abs=1e-3)


def test_clouds_grow_with_the_cover_and_the_rainbow_is_red_outside(sky, tmp_path):
    look_from(sky, (0, 0, 0), (0, 1, 0.3), 22)

    def picture(**values):
        change(sky, **values)
        return render(sky, tmp_path)

    clear = picture(sky__hour=12.0)
    light, heavy = (differing(picture(sky__clouds=cover), clear) for cover in (0.3, 0.55))
    assert 0.01 < light < 0.7 * heavy
    bow = (picture(sky__clouds=0.0, weather__enabled=True, weather__rainbow=1.0) - clear)[:, 64]
    red, green, blue = bow.argmax(axis=0)
    assert bow.max() > 0.1
    assert red <= green <= blue
    assert red < blue


def test_the_sky_round_a_low_sun_is_gold_and_not_grey(sky, tmp_path):
    change(sky, sky__hour=17.3)
    x, y, _ = evaluated(*with_role(sky, "sun")).matrix_world.col[2].xyz
    look_from(sky, (0, 0, 0), (x - 0.35 * y, y + 0.35 * x, 0.22), 120)
    red, green, blue = render(sky, tmp_path, (8, 8)).mean(axis=(0, 1))
    assert red > green + 0.15
    assert red > blue + 0.25


def test_stars_show_only_at_night_twinkle_and_keep_their_look_at_any_size(sky, tmp_path):
    look_from(sky, (0, 0, 0), (0, -1, 0.8), 120)

    def starlight(size=(320, 180), samples=4):
        change(sky, sky__stars=0.0)
        without = render(sky, tmp_path, size, samples)
        change(sky, sky__stars=1.0)
        return shrunk(render(sky, tmp_path, size, samples), size[0] // 16) - shrunk(
            without, size[0] // 16
        )

    small, large = starlight(), starlight((640, 360), 1)
    assert small.max() > 0.004
    assert small.sum() == pytest.approx(large.sum(), rel=0.2)
    assert np.corrcoef(small.ravel(), large.ravel())[0, 1] > 0.9
    sky.frame_set(20)
    assert np.abs(starlight() - small).max() > 0.1 * small.max()
    change(sky, sky__hour=12.0)
    assert not starlight((32, 18)).any()


def test_the_night_sky_shows_no_banding(tmp_path, run_build):
    changes = [f"{name}.enabled=false" for name in SECTIONS if name not in ("sky", "timeline")]
    changes += ["sky.stars=0", "sky.clouds=0", "look.bloom=0"]
    arguments = [f"--set={change}" for change in changes]
    run_build(
        "render", *arguments, "--size=480x480", "--quality=draft", cwd=tmp_path
    ).check_returncode()
    image = bpy.data.images.load(str(tmp_path / "out" / "frames" / "0001.png"))
    red = np.array(image.pixels[:]).reshape(480, 480, 4)[400:, :60, 0]
    # In a band, long runs of pixels have one value.
    assert (np.diff(red, axis=1) != 0).mean() > 0.25


def test_a_panorama_replaces_the_gradient_and_outlives_its_file(tmp_path):
    image = bpy.data.images.new("Green", 16, 8)
    image.pixels = [0, 1, 0, 1] * 128
    (tmp_path / "my skies").mkdir()
    image.save(filepath=str(tmp_path / "my skies" / "green.png"))
    (tmp_path / "recipe.toml").write_text("[sky]\npanorama = 'my skies\\green.png'\n")
    path = load_recipe(tmp_path / "recipe.toml")[Sky].panorama
    scene = only("sky", sky__panorama=path, look__bloom=0.0)
    (tmp_path / "my skies" / "green.png").unlink()
    scene.eevee.use_shadows = False
    change(scene, timeline__loop=10.0)
    assert np.median(render(scene, tmp_path), axis=(0, 1)) == pytest.approx((0, 1, 0), abs=0.02)


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone.exr", "no such file"), ("text.png", "not a whole"), ("a.txt", "must end")],
)
def test_a_bad_panorama_is_refused_and_nothing_changes(tmp_path, name, message):
    (tmp_path / "text.png").write_text("not a picture")
    scene = empty_scene()
    with pytest.raises(InputError, match=f"sky.panorama.*{message}"):
        glade.create(scene, small_recipe(sky__panorama=str(tmp_path / name)))
    assert not bpy.data.objects
    assert not bpy.data.images

    scene = only("sky")
    with pytest.raises(InputError, match=message):
        change(scene, sky__panorama=str(tmp_path / name))
    assert not [node for node in scene.world.node_tree.nodes if node.type == "TEX_ENVIRONMENT"]


@pytest.mark.every_blender
def test_bloom_spreads_only_what_is_bright_and_alike_at_any_size(tmp_path):
    scene = only()
    scene.eevee.use_shadows = False
    add_ball(scene, (-2, 10, 0), 0.3, glowing((6, 6, 6)))
    add_ball(scene, (3, 10, 0), 0.3, glowing((0.9, 0.9, 0.9)))
    look_from(scene, (0, 0, 0), (0, 1, 0))
    small = render(scene, tmp_path, (160, 80), 4)
    beside_bright, beside_dim = (small[pixel_of(scene, (x, 10, 0.55))][0] for x in (-2, 3))
    assert beside_bright > 0.2
    assert beside_dim < 0.01
    large = render(scene, tmp_path, (480, 240), 4)
    assert shrunk(small, 8).sum() == pytest.approx(shrunk(large, 24).sum(), rel=0.15)
    assert np.abs(shrunk(small, 8) - shrunk(large, 24)).max() < 0.1


@pytest.mark.every_blender
def test_bloom_leaves_the_artists_compositor_intact():
    scene = empty_scene()
    start_compositor(scene)
    tree = compositor(scene)
    end, own = compositor_output(tree), tree.nodes.new("CompositorNodeHueSat")
    tree.links.new(end.inputs[0].links[0].from_socket, own.inputs[0])
    tree.links.new(own.outputs[0], end.inputs[0])

    def links():
        return sorted((link.from_node.name, link.to_node.name) for link in tree.links)

    before = links()
    glade.create(scene, small_recipe())
    change(scene, look__bloom=3.0)
    bloom = end.inputs[0].links[0].from_node
    assert bloom.node_tree["glade_key"] == "bloom"
    assert bloom.inputs[0].links[0].from_node == own
    glade.remove(scene)
    assert (compositor(scene), links()) == (tree, before)
