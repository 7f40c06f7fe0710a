"""The skeleton, the wood and the clumps of every form of every tree."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import TAU, distance, stream, unit
from glade.glade_addon.place.landforms.valley import COUNTRY as VALLEY
from glade.glade_addon.recipe.designs import SHARE, TreeDesign
from glade.glade_addon.systems.layers.assets import ASSETS
from glade.glade_addon.systems.trees.branches import limbs_of
from glade.glade_addon.systems.trees.country_woods import country_form
from glade.glade_addon.systems.trees.crowns import grow_crown
from glade.glade_addon.systems.trees.design import design_tree
from glade.glade_addon.systems.trees.sites import FAR_SPECIES
from glade.glade_addon.systems.trees.species import SPECIES, designed

seeds, shares = st.integers(0, 9999), st.floats(*SHARE)
designs = st.builds(
    TreeDesign,
    species=st.sampled_from([*SPECIES]),
    height=shares,
    spread=shares,
    girth=shares,
    lobes=shares,
    in_wood=st.booleans(),
)
great = st.sampled_from([each.grown() for name, each in SPECIES.items() if name != "bush"])
forms = st.sampled_from([*SPECIES.values()]) | great | designs.map(designed)
trees = st.builds(design_tree, seeds, st.just("test"), forms)
some = settings(max_examples=25, deadline=None)


def triangles(mesh):
    fans = [part[:, [0, at, at + 1]] for part in mesh.faces for at in range(1, part.shape[1] - 1)]
    return mesh.positions[np.vstack(fans)]


def windings(points, mesh):
    """How many closed surfaces each point is inside, by the solid angle of their triangles."""
    a, b, c = unit(triangles(mesh)[None] - points[:, None, None]).transpose(2, 0, 1, 3)
    spans = 1 + (a * b + b * c + c * a).sum(axis=-1)
    return np.arctan2((a * np.cross(b, c)).sum(axis=-1), spans).sum(axis=1) / (2 * np.pi)


@some
@given(trees)
def test_limbs_are_one_tree_that_reaches_every_bud_and_keeps_the_pipe_rule(tree):
    skeleton = tree.skeleton
    points, parents = skeleton.points, skeleton.parents
    assert (parents[1:] < np.arange(1, len(parents))).all()
    assert points[0, 2] < -0.3
    assert skeleton.is_tip.sum() == len(tree.crown.buds)
    assert distance(tree.crown.buds[:40, None], points).min(axis=1).max() < 1e-9
    assert distance(points, points[parents])[skeleton.bole :].max() < tree.species.height

    squares = skeleton.radii(tree.species.trunk_radius) ** 2
    children = np.bincount(parents[1:], squares[1:], len(parents))
    assert children[~skeleton.is_tip] == pytest.approx(squares[~skeleton.is_tip])
    assert squares[: skeleton.bole] == pytest.approx(tree.species.trunk_radius**2)


@pytest.mark.parametrize("name", SPECIES)
@settings(max_examples=2, deadline=None)
@given(seed=seeds)
def test_twigs_end_inside_the_envelope_which_has_the_species_size(name, seed):
    species = SPECIES[name]
    tree = design_tree(seed, name, species)
    tips = tree.trunk.positions[tree.trunk.attributes["tip"]]
    assert np.mean(windings(tips[:: len(tips) // 25], tree.crown.envelope) > 0.5) > 0.9
    envelope = tree.crown.envelope.positions
    assert envelope[:, 2].max() == pytest.approx(species.height, rel=0.15)
    assert distance(envelope[:, :2], 0).max() == pytest.approx(species.radius, rel=0.45)


@some
@given(trees)
def test_no_limb_pinches_or_is_thicker_than_what_bears_it(tree):
    limbs = limbs_of(tree.skeleton, tree.species.trunk_radius)
    is_inner = ~(limbs.is_last[1:] | limbs.is_first[1:])
    kept = limbs.radii[1:][is_inner] / limbs.radii[:-1][is_inner]
    assert kept.min() > 0.5
    assert kept.max() < 1.2
    assert limbs.radii.max() == pytest.approx(tree.species.trunk_radius)


@some
@given(trees)
def test_the_wood_is_a_sound_mesh_whose_roots_flare_into_the_ground(tree):
    trunk, stem = tree.trunk, tree.stem
    assert np.isfinite(trunk.positions).all()
    assert np.isfinite(trunk.uvs).all()
    assert len(trunk.uvs) == sum(part.size for part in trunk.faces)
    assert all((np.diff(np.sort(part), axis=1) > 0).all() for part in trunk.faces)
    axis = stem.mean(axis=1)
    assert (np.diff(axis[:, 2]) > 0).all()
    assert axis[-1, 2] == pytest.approx(tree.species.fork, abs=0.01)
    if tree.species.roots:
        at_soil = np.abs(axis[:, 2]).argmin()
        reach = distance(stem[at_soil], axis[at_soil]) / tree.species.trunk_radius
        assert reach.max() > 1.4 * reach.min() > 1.4


def test_a_seed_gives_one_tree_and_another_seed_another():
    first, again, other = (
        design_tree.__wrapped__(s, "oak", SPECIES["thick"]).trunk for s in (1, 1, 2)
    )
    assert np.array_equal(first.positions, again.positions)
    assert not np.array_equal(first.positions[-50:], other.positions[-50:])


@pytest.mark.parametrize("name", ["thick", "slender", "conifer", "pine", "maple", "ancient_oak"])
def test_a_tree_in_a_wood_has_a_tall_clear_trunk(name):
    asset = ASSETS[name]
    assert asset.among(asset.density, (0.7, 1.3)) == asset
    in_wood = asset.among(0.025, (0.7, 1.3))
    assert replace(in_wood, in_wood=False) == asset != in_wood
    tree = design_tree(1, name, in_wood.form)
    assert tree.skeleton.points[tree.skeleton.bole :, 2].min() > 4
    assert tree.crown.envelope.positions[:, 2].min() > 4.5


@settings(max_examples=10)
@given(seeds, st.sampled_from(FAR_SPECIES))
def test_a_far_tree_has_little_wood(seed, name):
    assert len(triangles(design_tree(seed, name, SPECIES[name].distant()).trunk)) <= 130


@settings(max_examples=10)
@given(seeds)
def test_an_enlarged_far_fir_is_a_closed_cone_round_its_wood(seed):
    form = country_form("conifer", VALLEY)
    tree = design_tree(seed, "conifer", form)
    assert len(triangles(tree.trunk)) <= 130
    skin = tree.crown.envelope.positions
    skin = skin[distance(skin[:, :2], 0) > 1e-6]
    straight = form.radius * (form.height - skin[:, 2]) / (form.height - form.crown_base)
    assert (distance(skin[:, :2], 0) > 0.6 * straight).all()


def test_a_layers_tree_form_overrides_its_density():
    oak = ASSETS["thick"]
    assert oak.among(1, (1, 1), "open") == oak
    assert oak.among(0, (1, 1), "wood") == oak.among(1, (1, 1)) != oak


@pytest.mark.parametrize("seed", range(3))
def test_from_beneath_a_fir_in_a_wood_the_sky_shows_between_its_boughs(seed):
    def open_share(species):
        points = grow_crown(stream(seed, "fir"), species).envelope.positions
        x, y, _ = points[distance(points[:, :2], 0) > 0.55 * species.radius].T
        bearings = np.sort(np.arctan2(y, x))
        gaps = np.diff(bearings, append=bearings[0] + TAU)
        return gaps[gaps > 0.25].sum() / TAU

    fir = SPECIES["conifer"].in_wood()
    assert open_share(fir) > 0.25 > open_share(replace(fir, is_ranked=False))
