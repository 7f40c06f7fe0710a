"""The creatures' poses, skinned in numpy."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.posing import euler_matrices, posed_matrices, rest_matrix
from glade.glade_addon.recipe import load_preset, presets
from glade.glade_addon.systems.creatures.dragon import actions as dragon
from glade.glade_addon.systems.creatures.dragon.model import dragon_model
from glade.glade_addon.systems.creatures.dragon.pose import dragon_pose
from glade.glade_addon.systems.creatures.dragon.settings import Dragon
from glade.glade_addon.systems.creatures.fairy import actions as fairy
from glade.glade_addon.systems.creatures.fairy.model import fairy_model
from glade.glade_addon.systems.creatures.fairy.pose import fairy_pose
from glade.glade_addon.systems.creatures.fairy.settings import Fairy
from glade.glade_addon.systems.creatures.fairy.skeleton import FEET_BELOW, LEAN
from glade.glade_addon.systems.creatures.formulas import Clock

CLOCK = Clock(24, 20)
FLUTTER = {"wing_angle": 0.5, "wing_lag": 0.3, "wing_speed": 10, "hover_speed": 2}
FLUTTER |= {"wing_phase": 0, "hover_phase": 0, "hover_height": 0.05}
KINDS = {"dragon": dragon, "fairy": fairy}


@cache
def made(kind):
    if kind == "dragon":
        return dragon_model(Dragon()), dragon_pose(CLOCK)
    return fairy_model(Fairy()), fairy_pose(CLOCK, 1)


def skin(kind, name, seconds, bones=None, **more):
    """The skin's points in an action, from the ground, indexed [moment, point].

    With `bones`, only the points that bones with this in their names hold most.
    """
    (model, formulas), module, seconds = made(kind), KINDS[kind], np.atleast_1d(seconds)
    keyed = {n: k.at(seconds)[0] for n, k in module.ACTIONS[name].channels(module.ACTED).items()}
    values = dict.fromkeys(module.STEERED, 0) | FLUTTER | keyed | {"frame": 1 + 24 * seconds} | more
    names, rests = [b.name for b in model.bones], np.array([*map(rest_matrix, model.bones)])
    parents = [bone.parent and names.index(bone.parent) for bone in model.bones]
    moves = posed_matrices(rests, parents, formulas.matrices(names, values)) @ np.linalg.inv(rests)
    mesh = model.skins["master"]
    weights = np.array([mesh.weights.get(n, np.zeros(len(mesh.positions))) for n in names])
    chosen = np.array([bones in n for n in names]) @ weights > 0.8 if bones else slice(0, None, 3)
    rest = np.c_[mesh.positions, np.ones(len(mesh.positions))][chosen]
    points = (moves[:, :, :3] @ rest.T * weights[:, None, chosen]).sum(axis=1).swapaxes(1, 2)
    return (
        points @ euler_matrices((-LEAN, 0, 0)).T + (0, 0, FEET_BELOW) if module is fairy else points
    )


@pytest.mark.parametrize(
    ("kind", "name"),
    [(k, n) for k, m in KINDS.items() for n, a in m.ACTIONS.items() if a.on_ground],
)
def test_on_the_ground_its_feet_stay_put_and_nothing_sinks(kind, name):
    seconds = np.linspace(*KINDS[kind].ACTIONS[name].on_ground, 13)
    feet, resting = skin(kind, name, seconds, "foot"), skin(kind, "sit", 0, "foot")
    assert np.abs(feet - resting).max() < 0.025
    assert np.abs(skin(kind, name, seconds)[..., 2].min(axis=1)).max() < 0.03


@pytest.mark.parametrize(
    ("kind", "flying", "resting"), [("dragon", "flap", "sit"), ("fairy", "hover", "stand")]
)
def test_landing_and_taking_off_join_flight_to_rest_and_dip_under_its_weight(kind, flying, resting):
    module = KINDS[kind]

    def ends(name):
        return np.array(
            [k.values[[0, -1]] for k in module.ACTIONS[name].channels(module.ACTED).values()]
        ).T

    air, ground = ends(flying)[0], ends(resting)[0]
    assert np.array_equal(ends("land"), [air, ground])
    assert np.array_equal(ends("take_off"), [ground, air])
    for name in ("land", "take_off"):
        heads = skin(kind, name, np.linspace(*module.ACTIONS[name].on_ground, 13), "head")
        heights = heads[..., 2].mean(axis=1)
        assert heights.min() < 0.95 * min(heights[0], heights[-1])


def test_the_dragon_tucks_its_legs_in_flight_and_opens_its_jaws_to_roar():
    assert skin("dragon", "glide", 1, "foot")[..., 2].min() > 0.5

    def gape(seconds):
        jaw, head = (skin("dragon", "roar", seconds, part)[0] for part in ("jaw", "head"))
        return np.linalg.norm(jaw[jaw[:, 1].argmax()] - head[head[:, 1].argmax()])

    assert gape(1.5) > 0.7 > 0.3 > gape(0)


def test_the_dragon_throws_its_head_forward_and_spreads_its_wings_to_roar():
    head, wings = (skin("dragon", "roar", [0, 0.95, 1.5], part) for part in ("head", "finger"))
    still, drawn, roaring = head[..., 1].mean(axis=1)
    assert drawn + 0.3 < still < roaring - 0.5
    assert wings[2, :, 2].max() > wings[0, :, 2].max() + 1.5


@pytest.mark.parametrize("frame", [1, 6, 12, 17])
def test_the_dragon_leaves_the_ground_on_a_downstroke_whatever_the_clock_says(frame):
    leaving = KINDS["dragon"].ACTIONS["take_off"].on_ground[1]
    seconds = leaving + np.array([-0.25, 0, 0.2, 0.35, 0.5])
    wings = skin("dragon", "take_off", seconds, "finger", frame=frame + 24 * seconds)[..., 2]
    raised, halfway, down, *_ = wings.mean(axis=1)
    assert raised - 1 > halfway > down + 1
    assert wings.min() > 0


@pytest.mark.parametrize("kind", KINDS)
def test_it_blinks_now_and_then_and_breathes(kind):
    formulas, frames = made(kind)[1], np.arange(1.0, 481)
    still = dict.fromkeys(KINDS[kind].ACTED | KINDS[kind].STEERED, 0) | FLUTTER | {"frame": frames}
    lid = formulas.matrices(["eyelids" if kind == "fairy" else "eyelid.R"], still)[:, 0, 1, 3]
    assert 5 <= (lid > 0.9 * lid.max()).sum() <= (lid > 0).sum() < 40
    chest = skin(kind, "sit", np.linspace(0, 4, 9), "chest" if kind == "dragon" else "hand.L")
    assert 0.003 < np.ptp(chest, axis=0).max() < 0.1


def test_the_fairy_waves_an_open_hand_beside_her_head_and_smiles():
    hand = skin("fairy", "wave", np.array([0.6, 0.85]), "fingers").mean(axis=1)
    assert (hand[:, 2] > skin("fairy", "wave", 0.6, "head")[..., 2].min()).all()
    assert np.linalg.norm(hand[0] - hand[1]) > 0.05
    closed, opened = (skin("fairy", "stand", 0, "smile", smile=value) for value in (0, 1))
    assert (closed - opened)[..., 2].min() > 0.006


def test_only_the_presets_of_the_first_release_have_a_fairy_as_tall_as_her_door():
    released = json.loads((Path(__file__).parents[1] / "released/0.1.0/presets.json").read_bytes())
    sizes = {name: load_preset(name)[Fairy].size for name in presets() if name != "foliage_only"}
    assert {name for name, size in sizes.items() if size >= 0.9} == released.keys()
    span = np.ptp(made("fairy")[0].skins["gossamer"].positions[:, 0])
    # Her door is 0.7 m wide.
    assert all(size * span < 0.35 for name, size in sizes.items() if name not in released)


@settings(max_examples=12)
@given(st.sampled_from([12, 23.976, 240]), st.floats(1, 600), st.floats(0, 20), st.floats(0.2, 2))
def test_every_formula_fits_a_driver(fps, loop, lead, size):
    clock = Clock(fps, loop, False, lead)
    for formulas in (dragon_pose(clock, -1), fairy_pose(clock, size)):
        assert max(map(len, formulas.expressions().values())) < 256
