"""The pond, the flowers round it, and what falls on both."""

import bpy
import numpy as np
import pytest
from glades import (
    add_ball,
    attribute,
    change,
    differing,
    evaluated,
    gathered,
    glowing,
    ground_height,
    look_from,
    only,
    pixel_of,
    render,
    show_designs,
    with_key,
    with_role,
    world_points,
)
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.tracks import push_down
from glade.glade_addon.errors import InputError
from glade.glade_addon.geometry.maths import distance

UNDRESSED = {"pond__reeds": 0, "pond__stones": 0, "pond__lilies": 0, "pond__ripples": 0.0}


def water(*sections, **values):
    scene = only("pond", "sky", *sections, **UNDRESSED, look__bloom=0.0, sky__clouds=0.0, **values)
    scene.eevee.use_shadows = False
    return scene, with_role(scene, "pond")[0].location.copy()


@pytest.mark.quick
@pytest.mark.every_blender
def test_a_red_ball_is_mirrored_and_more_strongly_at_a_grazing_angle(tmp_path):
    scene, centre = water()
    ball = add_ball(scene, centre, 0.7, glowing((1, 0, 0)))
    reds = []
    for rise in (0.2, 1.0):
        ball.location = centre + Vector((0, 5, 5 * rise))
        look_from(scene, centre + Vector((0, -5, 5 * rise)), centre, 50)
        picture = render(scene, tmp_path)
        mirrored, beside = (
            picture[pixel_of(scene, centre + Vector((x, 5, -5 * rise)))] for x in (0, 2)
        )
        assert mirrored[0] - mirrored[2] > beside[0] - beside[2] + 0.15
        assert beside[2] > 0.6
        reds.append(mirrored[0])
    assert reds[0] > reds[1] + 0.2


def test_with_its_mirror_off_a_pond_shows_the_same_sky_but_nothing_else(tmp_path):
    scene, centre = water(sky__hour=17.8)
    add_ball(scene, centre + Vector((0, 5, 1.5)), 0.7, glowing((1, 0, 0)))
    look_from(scene, centre + Vector((0, -5, 1.5)), centre, 50)
    on = render(scene, tmp_path)
    change(scene, pond__mirror="off")
    assert not with_role(scene, "mirror")
    off = render(scene, tmp_path)
    ball, beside = (pixel_of(scene, centre + Vector((x, 5, -1.5))) for x in (0, 2))
    assert on[ball][1] < on[beside][1] - 0.15
    assert off[ball] == pytest.approx(on[beside], abs=0.05)
    clear_of_ball = np.abs(np.arange(on.shape[1]) - ball[1]) > 16
    assert differing(on[:, clear_of_ball], off[:, clear_of_ball]) < 0.005


def test_a_crown_in_the_wind_shows_in_the_water(tmp_path):
    scene, centre = water("trees", "wind", trees__count=1, trees__bushes=0)
    with_key(scene.objects, "tree/great").location = centre + Vector((0, 30, 0))
    look_from(scene, centre + Vector((0, -5, 1.2)), centre, 70)
    picture = render(scene, tmp_path)
    row, column = pixel_of(scene, centre + Vector((0, 30, -6.5)))
    crown = picture[row - 4 : row + 4, column - 8 : column + 8]
    assert (crown[..., 0] > crown[..., 1] + 0.03).mean() > 0.5, "blossom, with gaps of sky"


def test_rings_appear_only_while_it_rains(tmp_path):
    scene, centre = water("weather", weather__drops=0, weather__wetness=1.0)
    look_from(scene, centre + Vector((0, -1, 3)), centre, 60)

    def roughness():
        return np.abs(np.diff(render(scene, tmp_path), axis=1)).max(axis=-1)

    assert roughness().max() < 0.02
    change(scene, weather__rain=1.0)
    assert (roughness() > 0.05).mean() > 0.02


@pytest.mark.parametrize("falling", ["rain", "snowfall"])
def test_drops_fall_wherever_the_camera_is_and_loop(tmp_path, falling):
    scene = only("weather", look__bloom=0.0, weather__drops=14_000)
    scene.eevee.use_shadows = False
    look_from(scene, (300, 40, 5), (0, 0, 5))
    assert render(scene, tmp_path).max() < 0.01
    assert change(scene, **{f"weather__{falling}": 1.0}) == []
    pictures = []
    for frame in (1, 9, 481):
        scene.frame_set(frame)
        pictures.append(render(scene, tmp_path))
    assert differing(pictures[0], pictures[1]) > 0.005
    assert differing(pictures[0], pictures[2]) == 0


@pytest.mark.quick
def test_a_shower_has_a_before_a_during_and_an_after():
    scene = only("weather", "sky")
    glade.key_weather(scene, "rain", 101, 201)

    def weather(frame):
        scene.frame_set(frame)
        return [
            round(evaluated(scene)[f"glade_{name}"]) for name in ("overcast", "rain", "wetness")
        ]

    assert [weather(frame) for frame in (1, 116, 150, 166, 210)] == [
        [0, 0, 0],
        [1, 0, 0],
        [1, 1, 1],
        [1, 0, 1],
        [0, 0, 0],
    ]
    with pytest.raises(InputError, match="already has keys"):
        glade.key_weather(scene, "snow", 150, 400)
    glade.key_weather(scene, "snow", 301, 401)
    scene.frame_set(360)
    assert evaluated(scene)["glade_snow_cover"] == 1


@pytest.mark.every_blender
@pytest.mark.parametrize("frames", [(150, 400), (301, 401)])
def test_a_spell_does_not_hide_weather_that_is_keyed_in_a_strip(frames):
    scene = only("weather", "sky")
    root = glade.find_root(scene)
    glade.key_weather(scene, "rain", 101, 201)
    track = push_down(root)
    with pytest.raises(InputError, match="Clouds has keys in the NLA strip"):
        glade.key_weather(scene, "snow", *frames)
    scene.frame_set(150)
    assert evaluated(scene)["glade_wetness"] == 1

    animation = root.animation_data
    animation.nla_tracks[track].mute = True
    glade.key_weather(scene, "snow", *frames)

    animation.nla_tracks[track].mute = False
    animation.action = animation.nla_tracks[track].strips[0].action
    glade.key_weather(scene, "snow", 301, 401)
    for frame, name in ((150, "glade_wetness"), (360, "glade_snow_cover")):
        scene.frame_set(frame)
        assert evaluated(scene)[name] == 1


def test_a_strip_of_other_settings_is_not_in_the_way_of_a_spell():
    scene = only("weather", "sky")
    root = glade.find_root(scene)
    root.keyframe_insert('["sky_hour"]', frame=150)
    push_down(root)
    glade.key_weather(scene, "rain", 101, 201)
    scene.frame_set(150)
    assert evaluated(scene)["glade_rain"] == 1


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_pond_has_a_bank_all_round_and_nothing_grows_in_it(seed):
    scene = only(
        "terrain",
        "pond",
        "grass",
        "flowers",
        seed=seed,
        terrain__resolution=257,
        grass__blades=30_000,
        flowers__count=2000,
    )
    (pond,) = with_role(scene, "pond")
    level, sheet = pond.location.z, world_points(pond)
    assert all(ground_height(scene, x, y) > level for x, y, _ in sheet[:97])
    assert ground_height(scene, *pond.location.xy) < level - 0.5
    plants = gathered(with_role(scene, "grass") + with_role(scene, "flowers"), "position")
    assert plants[distance(plants[:, :2], pond.location.xy) < 5.5, 2].min() > level


@pytest.mark.quick
def test_flowers_grow_in_drifts_of_one_kind():
    scene = only("terrain", "flowers", "pond", flowers__count=5000)
    polar, garden = (
        np.array(
            [
                v.co
                for t in with_role(scene, "flowers")
                if t["glade_kind"] == kind
                for v in t.data.vertices
            ]
        )
        for kind in ("polar", "garden")
    )
    assert len(polar) + len(garden) == 5000
    sample = polar[::10, None]
    nearest_own = np.sort(distance(sample, polar), axis=1)[:, 1]
    assert (nearest_own < distance(sample, garden).min(axis=1)).mean() > 0.8
    for x, y, z in garden[::100]:
        assert z == pytest.approx(ground_height(scene, x, y), abs=2e-3)


@pytest.mark.parametrize("petals", [5, 8])
def test_a_polar_flower_has_its_petals_on_a_stem(petals):
    scene = only("flowers", flowers__petals=petals)
    show_designs()
    bpy.context.view_layer.update()
    flower = with_key(scene.objects, "flower/polar")
    points, tinted = attribute(flower, "position"), attribute(flower, "petal") == 1
    radii = distance(points[tinted], points[tinted].mean(axis=0))
    assert np.abs(np.fft.rfft(radii - radii.mean())).argmax() == petals
    assert points[:, 2].min() < 0 < 0.4 < points[tinted, 2].min()
