"""The kit of small plants, the assets made from it, and their dabs."""

from pathlib import Path
from re import findall

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from glade.glade_addon.geometry.arcs import arcs
from glade.glade_addon.geometry.dabs import DAB_TRIANGLES, dabs
from glade.glade_addon.geometry.loose_parts import part_numbers
from glade.glade_addon.geometry.plant_parts import LANCE, blades, leaves, tubes
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.recipe.designs import FlowerDesign
from glade.glade_addon.systems.flowers.shapes import flower
from glade.glade_addon.systems.grass.settings import Grass
from glade.glade_addon.systems.layers.assets import ASSETS
from glade.glade_addon.systems.layers.pictures import PICTURE_FOLDER, picture_of
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.water.plants import lilies, reeds

RECIPE = load_preset("blank")
PLANTS = [name for name, asset in ASSETS.items() if getattr(asset, "material", "") == "flowers"]
seeds, quick = st.integers(0, 2**31 - 1), settings(max_examples=20)


def random_arcs(rng, count=5):
    ranges = ((0, 7), (0.1, 2), (0, 3), (-2.5, 2.5))
    shape = (rng.uniform(*each, count) for each in ranges)
    return arcs(rng.normal(size=(count, 3)), *shape, late=rng.uniform(1, 3))


def areas(corners):
    a, b, c = corners.swapaxes(0, 1)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2


def assert_sound(mesh):
    triangles = np.vstack(mesh.faces)
    assert np.array_equal(np.unique(triangles), np.arange(len(mesh.positions)))
    assert areas(mesh.positions[triangles]).min() > 1e-9
    for values in mesh.attributes.values():
        assert len(values) == len(mesh.positions)
        assert np.isfinite(values).all()
    assert 0 <= mesh.attributes["colour"].min() <= mesh.attributes["colour"].max() <= 1


@quick
@given(seeds)
def test_an_arc_has_its_length_and_its_frames_follow_it(seed):
    lines, at = random_arcs(np.random.default_rng(seed)), np.linspace(0, 1, 101)
    steps = np.diff(lines.points(at), axis=1)
    lengths = np.linalg.norm(steps, axis=-1)
    assert lengths.sum(axis=1) == pytest.approx(lines.length, rel=0.03)
    frames = lines.frames(at[1:])
    assert np.allclose(frames @ frames.swapaxes(-1, -2), np.eye(3))
    assert ((frames[:, :, 2] * steps).sum(axis=-1) > 0.98 * lengths).all()


@quick
@given(seeds, st.floats(0, 1), st.floats(0.1, 3))
def test_branches_start_on_their_arc_and_leaflets_lie_flat_with_it(seed, share, lean):
    lines = random_arcs(np.random.default_rng(seed))
    under, _, tangent = lines.frames(share)[:, 0].repeat(2, axis=0).swapaxes(0, 1)
    leaflets = lines.pairs(share, 1, lean)
    for found in (lines.branches(share, (1, 4), 1, lean), leaflets):
        assert np.allclose(found.feet, lines.points(share)[:, 0].repeat(2, axis=0))
        assert np.allclose((found.heading * tangent).sum(axis=1), np.cos(lean))
    assert np.allclose(leaflets.frames(0)[:, 0, 0], under)


OVAL = ((0, 0), (0.2, 0.72), (0.55, 1), (0.87, 0.68), (1, 0))


@quick
@given(seeds, st.sampled_from([blades, leaves, tubes]), st.sampled_from([LANCE, OVAL]))
def test_each_part_is_one_sound_piece_coloured_from_foot_to_tip(seed, make, outline):
    lines = random_arcs(np.random.default_rng(seed))
    mesh = make(lines, outline, 0.05, ("#000000", "#ffffff"))
    assert_sound(mesh)
    assert part_numbers(mesh.faces[0]).max() + 1 == len(lines)
    for end in (0, 1):
        found = mesh.positions[mesh.attributes["colour"][:, 0] == end]
        assert np.allclose(found, lines.points(end)[:, 0])


@pytest.mark.parametrize("name", PLANTS)
def test_a_plant_is_light_and_rooted_and_flowers_above_the_grass(name):
    asset, grass = ASSETS[name], RECIPE[Grass]
    for variant in range(asset.variants):
        mesh = asset.model(RECIPE, variant)
        assert_sound(mesh)
        assert sum(map(len, mesh.faces)) <= 720
        heights, rise = mesh.positions[:, 2], mesh.attributes["rise"]
        assert heights.min() < 0.01
        assert rise[heights.argmin()] < 0.05
        assert rise.max() > 0.9
        assert (mesh.attributes["blade_height"] > 0).all()
        is_petal = mesh.attributes["petal"] > 0
        assert is_petal.any() == (asset.months is not None)
        if asset.months:
            assert np.median(heights[is_petal]) > (grass.height_min + grass.height_max) / 2


@pytest.mark.parametrize("name", PLANTS)
@pytest.mark.parametrize("most", [20, 90, 10_000])
def test_dabs_are_few_and_keep_the_size_and_the_colour_of_a_plant(name, most):
    mesh = ASSETS[name].model(RECIPE, 0)
    triangles, colours = np.vstack(mesh.faces), mesh.attributes["colour"]
    every, found = (dabs(mesh.positions, triangles, count) for count in (10_000, most))
    assert len(found.corners) <= most

    def paint(kites):
        sizes = areas(kites.corners[:, DAB_TRIANGLES].reshape(-1, 3, 3)).reshape(-1, 2).sum(axis=1)
        return sizes @ kites.spread(colours)[2::4]

    whole = areas(mesh.positions[triangles]) @ colours[triangles].mean(axis=1)
    assert (paint(every) > 0.49 * whole).all()
    assert (paint(every) < 1.1 * whole).all()
    assert paint(found) == pytest.approx(paint(every), rel=0.25)
    assert found.corners[..., 2].max() == pytest.approx(mesh.positions[:, 2].max(), rel=0.25)


@pytest.mark.parametrize(("kind", "petals", "most"), [("polar", 5, 70), ("garden", 6, 135)])
def test_the_meadows_flowers_are_light_and_as_tall_as_asked(kind, petals, most):
    mesh = flower(FlowerDesign(kind, petals=petals, height=0.5))
    assert_sound(mesh)
    assert sum(map(len, mesh.faces)) <= most
    head = mesh.positions[mesh.attributes["rise"] >= 1]
    assert head[:, 2].mean() == pytest.approx(0.5 if kind == "polar" else 0.56, abs=0.03)


@quick
@given(seeds, st.integers(1, 12))
def test_reeds_sway_from_their_own_feet_and_lily_pads_float(seed, count):
    rows = np.random.default_rng(seed).random((count, 10))
    rows[:, 2] = 3
    stand, raft = reeds(Look(), rows), lilies(Look(), rows[:, :8])
    assert_sound(stand)
    assert_sound(raft)
    assert stand.attributes["rise"][stand.positions[:, 2] < 3.01].max() < 0.02
    assert raft.positions[:, 2].min() == pytest.approx(3)


def test_every_asset_has_a_small_picture_and_is_in_the_manual():
    assert {file.stem for file in PICTURE_FOLDER.glob("*.jpg")} == set(ASSETS)
    for name in ASSETS:
        with Image.open(picture_of(name)) as picture:
            assert picture.size == (128, 128)
        assert picture_of(name).stat().st_size < 10_000
    page = (Path(__file__).parents[2] / "docs/manual/assets.md").read_text(encoding="utf-8")
    tables = "".join(findall(r"(?m)^\|.*", page))
    assert sorted(findall(r"`(\w+)`", tables)) == sorted(ASSETS)
