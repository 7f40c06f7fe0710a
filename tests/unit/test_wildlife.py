"""Where small life keeps itself, in plain arrays."""

import numpy as np
import pytest
from bounds import drawn, examples, land, seeds
from hypothesis import given

from glade.glade_addon.geometry.maths import polar, turns
from glade.glade_addon.place.features import with_features
from glade.glade_addon.systems.creatures.wildlife import haunts
from glade.glade_addon.systems.creatures.wildlife.settings import (
    CREATURES,
    Birds,
    Dragonflies,
    Fish,
)

RING = polar(turns(7), 7.0)
LOOP = 20.0


def with_pond(seed):
    return with_features(land(seed, 3.0, 81), [drawn("pond", 1, RING)])


def creatures(mesh):
    """For each, the middle of its circuit, its reach and its bob."""
    values = mesh.attributes
    rows = np.unique(np.c_[mesh.positions, values["course"][:, 0], values["flow"][:, 0]], axis=0)
    return rows[:, :3], np.abs(rows[:, 3]), rows[:, 4]


def clearance(mesh, ground):
    """The least height over the ground or the water at which any could be."""
    middles, reaches, bobs = creatures(mesh)
    rims = middles[:, None, :2] + polar(turns(16)) * reaches[:, None, None]
    floors = ground.above(np.dstack([rims, 0 * rims[..., 0]]))[..., 2]
    return (middles[:, 2] - bobs - floors.max(axis=1)).min()


@examples(5)
@given(seeds)
def test_birds_fish_and_dragonflies_are_as_many_as_asked_and_keep_to_their_places(seed):
    ground, rng = with_pond(seed), np.random.default_rng(seed)
    birds = haunts.flocks(rng, Birds(count=37, height=9), ground, LOOP)
    fish = haunts.shoals(rng, Fish(count=15), ground, LOOP)
    flies = haunts.over_water(rng, Dragonflies(count=6), ground, LOOP)
    assert [len(creatures(each)[0]) for each in (birds, fish, flies)] == [37, 15, 6]
    assert clearance(birds, ground) > 8.5
    assert clearance(flies, ground) > 0.3
    assert (ground.distance("water", creatures(flies)[0][:, :2]) < 0).all()
    middles, reaches, _ = creatures(fish)
    assert (ground.distance("water", middles[:, :2]) + reaches < -0.5).all()
    assert middles[:, 2] == pytest.approx(ground.levels[1], abs=0.01)


def test_dry_land_has_no_fish_and_no_dragonflies():
    rng = np.random.default_rng(1)
    assert not len(haunts.shoals(rng, Fish(), land(), LOOP).positions)
    assert not len(haunts.over_water(rng, Dragonflies(), land(), LOOP).positions)


def test_a_short_loop_makes_a_small_circuit_and_not_a_fast_bird():
    short, long = (
        creatures(haunts.flocks(np.random.default_rng(1), Birds(), land(), loop))[1].max()
        for loop in (4.0, 16.0)
    )
    assert short < 0.3 * long


@pytest.mark.parametrize("creature", CREATURES)
def test_each_creature_lives_where_its_outline_is_drawn(creature):
    ground = with_pond(1)
    haunt = drawn("wildlife", 2, 0.5 * RING + (3, 0), creature=creature, count=9, tint="#ff0000")
    mesh, _ = haunts.living_in(np.random.default_rng(1), haunt, ground, LOOP)
    middles = np.unique(mesh.positions, axis=0)
    assert len(middles) == 9
    assert haunt.shape.distance(middles[:, :2]).max() < 1
    assert (middles[:, 2] > ground.above(middles * (1, 1, 0))[:, 2]).all()
    assert not mesh.attributes["colour"][:, 1:3].any()
