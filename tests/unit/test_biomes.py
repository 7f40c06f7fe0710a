"""Biomes in recipes and files, and how they share the land."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.errors import InputError
from glade.glade_addon.place.biome_shares import Claim, Share, claims_on
from glade.glade_addon.place.footprints import Outline
from glade.glade_addon.recipe import apply_assignment, load_recipe, recipe_text
from glade.glade_addon.recipe.biome_files import (
    BIOME_FOLDER,
    biome_text,
    built_in_biomes,
    load_biome,
)
from glade.glade_addon.systems.biomes.shapes import patch_ranks, patchy

NAMES = ("", "a", "b", "c")
POINTS = np.random.default_rng(1).uniform(-40, 40, (3000, 2))


def claim(name, centre, half, blend):
    ring = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half + centre
    return Claim(name, Outline.through([ring.astype(float)]), blend)


def share(name, claims, everywhere=""):
    return Share(name, claims_on(name, claims, name == everywhere), name == everywhere, {})


places = st.tuples(st.integers(-25, 25), st.integers(-25, 25))
claims = st.builds(claim, st.sampled_from(NAMES), places, st.integers(2, 15), st.integers(0, 8))


@settings(max_examples=30)
@given(st.lists(claims, max_size=6))
def test_shares_add_up_to_the_whole_and_keep_to_their_areas(drawn):
    shares = {name: share(name, drawn, "c").at(POINTS) for name in NAMES}
    assert sum(shares.values()) == pytest.approx(1)
    for name in "ab":
        outside = [c.outline.distance(POINTS) > 0.7 * c.blend for c in drawn if c.biome == name]
        assert not shares[name][np.all([np.ones(len(POINTS)), *outside], axis=0)].any()


def test_two_areas_that_touch_blend_with_no_gap_and_a_smaller_one_shows_in_a_larger():
    drawn = [claim("a", (-15, 0), 15, 5), claim("b", (16, 0), 16, 5), claim("c", (-15, 0), 5, 2)]
    line = np.c_[np.linspace(-7, 7, 200), np.zeros(200)]
    a, b = (share(name, drawn).at(line) for name in "ab")
    assert a + b == pytest.approx(1)
    assert 3 < 0.07 * ((a > 0.01) & (b > 0.01)).sum() < 6
    assert [share(name, drawn).at(np.array([(-15.0, 0)]))[0] for name in "ac"] == [0, 1]


def test_a_far_area_is_no_part_of_a_share():
    wood = claim("a", (0, 0), 10, 5)
    assert share("a", [wood, claim("b", (40, 0), 3, 5)]).claims == (wood,)


def test_rows_run_along_an_areas_length():
    field = share("a", [claim("a", (0, 0), (4, 20), 0)])
    steps, still = np.linspace(-3.9, 3.9, 400), np.full(400, 0.1)
    assert np.abs(np.diff(field.at(np.c_[steps, still], rows=2))).sum() >= 7
    assert np.ptp(field.at(np.c_[still, steps], rows=2)) == 0


@pytest.mark.parametrize("name", built_in_biomes())
def test_a_built_in_biome_has_a_picture_and_survives_saving(name, tmp_path):
    whole = built_in_biomes()[name]
    assert whole.layers
    assert (BIOME_FOLDER / f"{name}.jpg").exists()
    (path := tmp_path / f"{name}.toml").write_text(biome_text(*whole), "utf-8")
    assert load_biome(path) == whole


def recipe_of(tmp_path, text):
    (tmp_path / "my.toml").write_text(text, "utf-8")
    return load_recipe(tmp_path / "my.toml")


def test_a_recipes_biome_starts_from_the_built_in_one_and_is_saved_whole(tmp_path):
    recipe = recipe_of(tmp_path, '[[biome]]\nname = "Pine Wood"\neverywhere = true\nmoss = 0.9')
    (biome,) = (recipe := apply_assignment(recipe, "biome.pine_wood.blend=1")).biomes
    assert (biome.name, biome.moss, biome.blend) == ("pine_wood", 0.9, 1)
    assert biome.meadow == built_in_biomes()["pine_wood"].ground.meadow
    assert recipe_of(tmp_path, recipe_text(recipe)) == recipe


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[biome]]\nmoss = 1", "biome 1, name: this key is missing"),
        ('[[biome]]\nname = "a"\nmos = 1', "biome 1, mos: unknown key. Did you mean 'moss'"),
        ('[[biome]]\nname = "a"\n[[biome]]\nname = "A"', "biome 2, name: another"),
        (f'[[biome]]\nname = "{"林" * 20}"', "too long"),
        ('[[biomes]]\nname = "a"', r"Did you mean \[\[biome\]\]"),
        ('biome = [{name = "a", everywhere = true}, {name = "b", everywhere = true}]', "only one"),
    ],
)
def test_a_faulty_biome_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        recipe_of(tmp_path, text)


@pytest.mark.parametrize("asked", [0, 0.1, 0.5, 0.85, 1])
def test_a_material_covers_the_share_that_is_asked(asked):
    ranks = patch_ranks(3, "moss", np.linspace(-100, 100, 257))
    assert (patchy(np.full(ranks.shape, asked), ranks) > 0.5).mean() == pytest.approx(
        asked, abs=0.04
    )
