from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.curves import flattened
from glade.glade_addon.geometry.maths import distance, stream
from glade.glade_addon.geometry.noise import fractal
from glade.glade_addon.geometry.textures import TEXTURES
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.footprints import Course, Footprint
from glade.glade_addon.place.land import base_land
from glade.glade_addon.place.landforms.composer import compose
from glade.glade_addon.place.relief import Relief
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.place.tiles import tiles
from glade.glade_addon.recipe import Recipe
from glade.glade_addon.systems.grass.land import Land
from glade.glade_addon.systems.grass.points import sow, spread_of
from glade.glade_addon.systems.grass.settings import Grass
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.paths.settings import PathFeature
from glade.glade_addon.systems.sky import daylight
from glade.glade_addon.systems.sky.settings import Sky
from glade.glade_addon.systems.terrain.brief import brief_of
from glade.glade_addon.systems.terrain.shapes import grass_warmth, greens_at
from glade.glade_addon.systems.trees.settings import Trees
from glade.glade_addon.systems.trees.sites import plan_sites
from glade.glade_addon.systems.water.settings import PondFeature

seeds = st.integers(0, 2**31 - 1)
quick = settings(max_examples=12)


def plan(**values):
    values = {key.replace("__", "."): value for key, value in values.items()}
    recipe = Recipe().changed({"terrain.resolution": 33} | values)
    composition = compose(recipe.seed, recipe[Terrain], brief_of(recipe), {})
    path = Course.along([flattened(composition.path)], composition.path_width)
    features = [
        Footprint(0, "pond", PondFeature(), composition.pond),
        Footprint(0, "path", PathFeature(levelling=0.0), path),
    ]
    ground = with_features(base_land(recipe.seed, recipe[Terrain], composition, Relief()), features)
    greens = greens_at(grass_warmth(recipe.seed, ground), recipe[Look])
    sites = plan_sites(recipe.seed, recipe[Trees], composition)
    return SimpleNamespace(
        recipe=recipe, composition=composition, ground=ground, greens=greens, sites=sites
    )


@quick
@given(seeds)
def test_noise_is_smooth_and_tiles(seed):
    axis = np.linspace(0, 8, 401)
    noise = fractal(stream(seed, "test"), axis, axis, 3, period=4)
    assert np.abs(np.diff(noise)).max() < 0.1 < noise.std()
    assert np.allclose(noise[:200, :200], noise[200:400, 200:400], atol=1e-4)


def test_each_octave_has_half_the_amplitude():
    axis = np.linspace(0, 40, 500)
    sums = [fractal(stream(1, "test"), axis, axis, octaves) for octaves in (1, 2, 3)]
    first, second, third = sums[0].std(), (sums[1] - sums[0]).std(), (sums[2] - sums[1]).std()
    assert (second / first, third / second) == pytest.approx((0.5, 0.5), abs=0.05)


@quick
@given(seeds, st.floats(10, 1000), st.floats(10, 100), st.floats(0, 20), st.floats(0, 5))
def test_any_terrain_is_finite_and_grows_every_blade(seed, size, clearing, relief, path_width):
    made = plan(
        seed=seed,
        terrain__size=size,
        terrain__clearing=clearing,
        terrain__relief=relief,
        terrain__path_width=path_width,
        grass__blades=1001,
    )
    land = Land(made.composition, made.ground, np.empty((0, 3)))
    sowing = sow(seed, made.recipe[Grass], land, spread_of(made.recipe[Grass], land))
    points = sowing.points(np.arange(len(sowing.sample)), land, made.greens)
    planned = sowing.sample.points[sowing.is_counted]
    assert np.isfinite(made.ground.heights).all()
    assert all(np.isfinite(values).all() for values in points.attributes.values())
    assert points.attributes["blades"].sum() == 1001
    assert sum(len(tile.rows) for tile in tiles(planned, planned, 20, {}).values()) == 167
    ys = np.linspace(*made.composition.path_knots[[0, -1], 1], 10_000)
    middle = np.c_[made.composition.path_x(ys), ys]
    assert min(distance(middle, point).min() for point in points.positions[:, :2]) > path_width / 2


@quick
@given(seeds)
def test_the_clearing_is_level_and_hills_hide_the_edge_of_the_world(seed):
    ground = plan(seed=seed).ground
    away = np.hypot(ground.axis[None], ground.axis[:, None])
    assert np.ptp(ground.heights[(away < 10) & (ground.mask("water") > 1)]) < 1.8
    bearings = np.linspace(0, 2 * np.pi, 90)[:, None, None]
    reach = np.linspace(20, 820, 80)[:, None]
    points = np.concatenate([reach * np.cos(bearings), reach * np.sin(bearings)], axis=-1)
    slopes = ground.sample(ground.heights, points.reshape(-1, 2)).reshape(90, 80) / reach.T
    assert (slopes.max(axis=1) > 1.5 * slopes[:, -1]).all()


@quick
@given(seeds, st.integers(0, 300), st.floats(10, 100))
def test_one_more_tree_moves_no_other(seed, count, clearing):
    fewer, more = (
        plan(seed=seed, trees__count=n, terrain__clearing=clearing).sites
        for n in (count, count + 1)
    )
    assert len(fewer) == count + Recipe()[Trees].bushes == len(more) - 1
    assert set(map(repr, fewer)) < set(map(repr, more))


@quick
@given(seeds)
def test_trees_keep_apart_and_off_the_path_and_the_vista(seed):
    made = plan(seed=seed)
    points = np.array([site.point for site in made.sites if site.species != "bush"])
    assert (distance(points[:, None], points) + 9 * np.eye(len(points))).min() > 1
    assert made.composition.path_clearance(*points.T).min() > 1
    assert made.composition.vista_clearance(*points.T).min() > 1


def test_textures_are_in_range_and_leaves_differ():
    pixels = {key: texture.paint() for key, texture in TEXTURES.items()}
    assert all(0 <= image.min() < image.max() <= 1 for image in pixels.values())
    leaves = [image[..., 3] > 0.5 for key, image in pixels.items() if key.startswith("leaves")]
    assert len({outline.tobytes() for outline in leaves}) >= 4
    for outline in leaves:
        assert 0.15 < outline.mean() < 0.7
        assert not outline[[0, -1]].any()
        assert not outline[:, [0, -1]].any()


def test_baked_furrows_are_occluded_and_concave():
    occlusion, curvature = np.moveaxis(TEXTURES["bark_furrowed_masks"].paint(), -1, 0)[:2]
    normals = TEXTURES["bark_furrowed_normal"].paint()[..., :3] * 2 - 1
    assert occlusion[curvature < 0.3].mean() < occlusion[curvature > 0.6].mean() - 0.1
    assert np.allclose(np.linalg.norm(normals, axis=-1), 1)
    assert normals[..., 0].std() > 2 * normals[..., 1].std()


def test_light_never_jumps_and_only_one_lamp_shines():
    hours = np.linspace(0, 24, 2401)
    sun, moon = daylight.sunlight(hours), daylight.moonlight(hours)
    assert np.abs(np.diff(sun + moon, axis=0)).max() < 0.06
    assert not (sun * moon > 1e-9).any()


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_a_tint_keeps_the_brightness_of_the_light_and_a_grey_one_keeps_its_hue(channels):
    shade = daylight.sky_colours(np.linspace(0, 24, 25), Sky())["shade"]
    tinted = daylight.tinted(shade, f"#{bytes(channels).hex()}")
    assert (tinted - shade) @ (0.2126, 0.7152, 0.0722) == pytest.approx(0, abs=1e-9)
    strongest = np.argmax(channels)
    assert (tinted[:, strongest] >= shade[:, strongest] - 1e-9).all()
    assert np.allclose(tinted, shade, rtol=1e-9) == (len({*channels}) == 1)
