"""Routes: their place in recipes, and the motion that is planned for them."""

import tomllib
from dataclasses import replace

import numpy as np
import pytest

from glade.glade_addon.errors import InputError
from glade.glade_addon.geometry.curves import Spline, rounded
from glade.glade_addon.geometry.maths import TAU, distance, polar, turns, unit
from glade.glade_addon.geometry.space_curves import SpaceCurve
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.recipe import Recipe, apply_assignment
from glade.glade_addon.recipe.routes import ACTIONS, AIRBORNE, Route, Stop
from glade.glade_addon.recipe.toml import lists_text, with_table
from glade.glade_addon.systems.creatures.routes import doorsteps, finding
from glade.glade_addon.systems.creatures.routes.entrances import entrances
from glade.glade_addon.systems.creatures.routes.fliers import Flier
from glade.glade_addon.systems.creatures.routes.journeys import plan_journey
from glade.glade_addon.systems.creatures.routes.surroundings import Surroundings, clashes

FEET = np.array([(0.42, 0.8, 0), (-0.42, 0.8, 0), (0.6, -0.5, 0), (-0.6, -0.5, 0)])
FLIERS = {
    "dragon": Flier(4.8, 9, FEET, (0.8, 1.0), (0.6, 0.6), "sit"),
    "fairy": Flier(
        0.12,
        0.7,
        np.array([(0.01, 0, -0.1), (-0.01, 0, -0.1)]),
        (0.5, 0.6),
        (0.4, 0.4),
        "stand",
        is_upright=True,
    ),
}
NOTHING = np.empty((0, 6))
EXAMPLE = """
[[route]]
creature = "dragon"
index = 2
points = [[-40, 0, 25], [0, 30, 18], [30, 0, 0]]
loop = true
stops = [{ at = 3, action = "roar", seconds = 4 }]
"""


def land(height=lambda x, y: 2 * np.sin(x / 9) * np.cos(y / 13), trees=NOTHING):
    axis = np.linspace(-100, 100, 201)
    heights = height(axis[None], axis[:, None]) + np.zeros((201, 201))
    return Surroundings(Ground(axis, 0, heights, 0 * heights), np.array(trees), NOTHING)


def read(text):
    return with_table(Recipe(), tomllib.loads(text), "my.toml")


def played(journey, seconds):
    """Rows of x, y, z, heading, pitch and bank, as curves that repeat with an offset give them."""
    laps = (seconds - journey.first) // journey.lap * journey.repeats
    within = np.clip(seconds - laps * journey.lap, journey.first, journey.last)
    names = ("east", "north", "altitude", "heading", "pitch", "bank")
    curves = (journey.channels[name] for name in names)
    return np.column_stack([k.at(within)[0] + laps * (k.values[-1] - k.values[0]) for k in curves])


def random_route(seed):
    rng = np.random.default_rng(seed)
    creature, count = ("dragon", "fairy")[seed % 2], rng.integers(2, 8)
    wide = FLIERS[creature].reach * rng.choice([0.7, 4, 10])
    points = rng.uniform(-1, 1, (count, 3)) * (wide, wide, wide / 4) + (0, 0, 0.4 + wide / 2)
    if seed % 5 == 0:  # Straight up, and a point twice.
        points[1, :2] = points[0, :2]
        points[-1] = points[-2] if count > 2 else points[-1]
    kind = str(rng.choice(["bezier", "bezier", "poly", "nurbs"]))
    curve = SpaceCurve(rounded(points), bool(rng.integers(2)), kind).tidied()
    stops = tuple(
        Stop(int(rng.integers(count)) + 1, str(rng.choice([*ACTIONS[creature]])), 1.5, turn)
        for turn in rng.choice([0.0, 170.0], rng.integers(4))
    )
    return Route(creature, loop=bool(rng.integers(2)), curve=curve, stops=stops)


@pytest.mark.parametrize("seed", range(60))
def test_any_route_is_flown_with_no_jump_and_stands_still_on_its_feet(seed):
    route, around = random_route(seed), land()
    flier = FLIERS[route.creature]
    journey = plan_journey(route, flier, around, 40, delay=(0, 0, 2)[seed % 3])
    rows = played(journey, np.arange(0, 2 * journey.lap + 4, 1 / 24))
    velocity, fastest = np.diff(rows[:, :3], axis=0) * 24, max(journey.cruise, flier.cruise)
    assert distance(velocity, 0).max() < 1.35 * fastest
    assert distance(np.diff(velocity, axis=0), 0).max() < 0.15 * fastest
    assert np.abs(np.diff(rows[:, 3:], axis=0)).max() < 0.14
    if route.loop and journey.fits:
        first, last = played(journey, np.array([0, 40]))
        assert first[:3] == pytest.approx(last[:3], abs=1e-3)
        assert np.cos(first[3:] - last[3:]) == pytest.approx(1)

    assert [cue.end - cue.start for cue in journey.cues if cue.is_stop] == pytest.approx(
        [1.5] * len(route.stops)
    )
    assert bool(journey.landings) == any(stop.action not in AIRBORNE for stop in route.stops)
    for down, up in journey.landings:
        stood = played(journey, np.linspace(max(down, journey.first), min(up, journey.last), 9))
        assert np.ptp(stood[:-1], axis=0).max() < 1e-6
        *place, heading, pitch, bank = stood[4]
        feet = flier.feet @ (turned(2, heading) @ turned(1, -bank) @ turned(0, pitch)).T + place
        assert feet[:, 2] == pytest.approx(around.ground.floor(feet[:, :2]), abs=0.02)


def turned(axis, angle):
    matrix, (a, b) = np.eye(3), ((axis + 1) % 3, (axis + 2) % 3)
    matrix[[a, a, b, b], [a, b, a, b]] = np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle)
    return matrix


def test_it_passes_its_points_faces_its_course_and_banks_into_turns():
    (route,) = read(EXAMPLE).routes
    journey = plan_journey(route, FLIERS["dragon"], land(lambda x, y: 0), 20)
    rows = played(journey, np.arange(481) / 24)
    assert journey.fits
    assert journey.lap == pytest.approx(20)
    assert rows[0, :3] == pytest.approx(route.curve.points[0], abs=0.5)
    assert all(distance(rows[:, :3], point).min() < 0.5 for point in route.curve.points)
    assert rows[:, 2].min() > -0.01
    course = np.gradient(rows[:, :2], axis=0) * 24
    ahead, is_fast = np.c_[-np.sin(rows[:, 3]), np.cos(rows[:, 3])], distance(course, 0) > 3
    assert (unit(course) * ahead).sum(axis=1)[is_fast].min() > 0.97
    assert rows[:, 5].min() < -0.3, "it turns right all the way"
    assert rows[:, 5].max() < 0.15
    assert [cue.action for cue in journey.cues] == ["land", "roar", "take_off"]
    assert max(len(keys.seconds) for keys in journey.channels.values()) < 45


def test_its_wings_work_in_a_climb_and_fold_in_a_dive():
    curve = SpaceCurve(((-80, 0, 5), (-20, 0, 45), (20, 0, 5), (80, 0, 5)), curve="poly")
    journey = plan_journey(Route(loop=False, curve=curve), FLIERS["dragon"], land(), None)
    seconds = np.linspace(0, journey.last, 400)
    east, effort, dive = (journey.channels[n].at(seconds)[0] for n in ("east", "effort", "dive"))
    climbing, diving = (np.abs(east - x).argmin() for x in (-50, 0))
    assert (effort[climbing], dive[climbing]) == pytest.approx((1, 0), abs=0.05)
    assert (effort[diving], dive[diving]) == pytest.approx((0, 1), abs=0.05)


def test_a_lap_that_is_too_long_for_the_loop_keeps_its_own_pace():
    (route,) = read(EXAMPLE).routes
    journey = plan_journey(route, FLIERS["dragon"], land(), 8)
    assert (journey.fits, journey.cruise) == (False, 9)


def test_a_stop_at_the_lip_of_a_cliff_is_made_on_top_and_reached_from_below():
    around = land(lambda x, y: 12 * np.clip(x, 0, 1))
    curve = SpaceCurve(((-40, 0, 6), (-14, 0, 7), (1.1, 0, 12)))
    route = Route(loop=False, curve=curve, stops=(Stop(3, "roar"),))
    journey = plan_journey(route, FLIERS["dragon"], around, None)
    assert journey.line[-1, 2] == pytest.approx(12, abs=0.015)
    assert not journey.unsound
    assert not clashes(journey.line, FLIERS["dragon"], around)


def test_a_crown_and_a_hill_are_found_where_the_route_enters_them():
    around = land(lambda x, y: 20 * np.exp(-(((x - 40) / 8) ** 2)), [(-20, 0, 0.4, 4, 16, 0)])
    line = np.linspace((-60, 0, 10), (80, 0, 10), 200)
    found = clashes(line, FLIERS["dragon"], around)
    assert [clash.what for clash in found] == ["a crown", "the ground"]
    assert [clash.place[0] for clash in found] == pytest.approx([-25.5, 33.5], abs=1)
    assert not clashes(line + (0, 0, 11), FLIERS["dragon"], around)


@pytest.mark.parametrize("high", [0, 10])
@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize("at", [1, 3])
def test_each_stop_at_one_point_has_its_own_height_and_heading(high, loop, at):
    points = np.roll([(12, 0, high), (0, -16, 12), (-16, 0, 16)], at - 1, axis=0)
    turns = [("hover", 0), ("roar", 0), ("sit", 90), ("hover", 0), ("hover", -45)]
    stops = tuple(Stop(at, action, 1, turn) for action, turn in turns)
    route = Route(loop=loop, curve=SpaceCurve(rounded(points), loop), stops=stops)
    journey = plan_journey(route, FLIERS["dragon"], land(lambda x, y: 0), None)
    rows = played(journey, np.array([cue.start + 0.5 for cue in journey.cues if cue.is_stop]))
    aloft = max(high, 2.4)
    assert rows[:, :3] == pytest.approx(np.array([(12, 0, z) for z in (aloft, 0, 0, aloft, aloft)]))
    assert np.degrees(np.diff(rows[:, 3])) == pytest.approx([0, 90, 0, -45], abs=0.1)
    assert len(journey.landings) == 2
    whole = played(journey, np.arange(0, journey.lap + 2, 1 / 24))
    assert distance(np.diff(whole[:, :3], 2, axis=0) * 24, 0).max() < 1
    assert np.abs(np.diff(whole[:, 3:], axis=0)).max() < 0.14


def door_at(x, y, bearing):
    out = polar(np.array(bearing))
    return doorsteps.Door(np.array([x, y, 0]), np.r_[(x, y) + 1.13 * out, 0], out, 1.0)


@pytest.mark.parametrize("kind", ["bezier", "poly", "nurbs"])
@pytest.mark.parametrize("loop", [False, True])
def test_she_passes_her_open_door_at_full_size_wherever_it_is_moved(kind, loop):
    flier, old, door = FLIERS["fairy"], door_at(0, 0, -1.5), door_at(1, 0.5, -0.6)
    start = Route("fairy", loop=loop, curve=SpaceCurve(((4, 3, 1), (4, -3, 1)), loop, kind))
    ended = doorsteps.ending_at_door(start, old, flier)
    assert doorsteps.without_ending(ended).curve.points == start.curve.points
    route = doorsteps.with_ways_out(doorsteps.moved_with_door(ended, old, door, flier), [door])
    assert route.curve.points[:2] == start.curve.points
    journey = plan_journey(route, flier, land(lambda x, y: 0), None)
    seconds = np.arange(journey.first, journey.last, 0.05)
    keyed = {name: keys.at(seconds)[0] for name, keys in entrances(journey, flier, [door]).items()}
    away = played(journey, seconds)[:, :2] - door.sill[:2]
    is_in_wall = np.abs(distance(away, -1.13 * door.outward) - 1) < 0.13
    assert np.abs(np.diff(is_in_wall)).sum() == (4 if loop else 2)
    assert distance(away[is_in_wall], 0).max() < 0.33
    assert keyed["door"][is_in_wall].min() > 0.99
    assert keyed["door"][keyed["presence"] < 0.99].max() < 0.01
    assert keyed["presence"].min() < 0.05
    wave = next(cue for cue in journey.cues if cue.action == "wave")
    heading = played(journey, np.array([wave.start]))[0, 3]
    assert (-np.sin(heading), np.cos(heading)) == pytest.approx(door.outward, abs=0.03)


def test_a_recipes_route_calls_on_its_creature_unless_the_recipe_says_otherwise():
    assert read(EXAMPLE).value("dragon.count") == 2
    assert read("dragon.count = 1\n" + EXAMPLE).value("dragon.count") == 1
    off = Recipe().changed({"dragon.enabled": False})
    assert with_table(off, tomllib.loads(EXAMPLE), "my.toml").value("dragon.enabled")


def wooded(seed):
    rng = np.random.default_rng(seed)
    around = land(lambda x, y: 7 * np.sin(x / 17 + seed) * np.cos(y / 23))
    feet = rng.uniform(-90, 90, (260, 2))
    sizes = rng.uniform(0.6, 1.5, (260, 1)) * (0.3, 3.5, 12)
    return replace(around, trees=np.c_[feet, sizes, around.ground.floor(feet)])


@pytest.mark.parametrize("seed", range(6))
def test_a_round_with_a_landing_is_found_among_hills_and_trees(seed):
    around, flier = wooded(seed), FLIERS["dragon"]
    site = finding.landing_site(around, flier, np.zeros(2), np.empty((0, 2)), 80)
    other = finding.landing_site(around, flier, np.zeros(2), site[None], 80)
    assert distance(site, other) > 2 * flier.reach
    route = finding.found_round(Route(), site, finding.Round(15, 14, (("sit", 3),)), flier, around)
    for flown in (route, finding.landing_once(route, 15, flier, around)):
        journey = plan_journey(flown, flier, around, 20)
        assert journey.fits or not flown.loop
        assert len(journey.landings) == 1
        assert not journey.unsound
        assert not clashes(journey.line, flier, around)


@pytest.mark.parametrize("seed", range(3))
def test_a_stroke_is_lifted_over_what_stands_in_its_way(seed):
    around, flier = wooded(seed), FLIERS["dragon"]
    end = finding.landing_site(around, flier, np.array([60, 0]), np.empty((0, 2)), 30)
    stroke = Spline(rounded([(-70, 20), (0, -30 * np.cos(seed * TAU / 3)), end]))
    route = finding.over_stroke(Route(), stroke, 6, ("sit",), flier, around)
    journey = plan_journey(route, flier, around, None)
    assert not clashes(journey.line, flier, around)
    assert distance(journey.line[-1, :2], end) < 1


def test_a_recipe_gives_its_routes_back_and_one_can_be_set():
    recipe = read(
        EXAMPLE + '[[route]]\ncreature = "fairy"\ncurve = "nurbs"\nloop = false\n'
        "points = [[0, 0, 1], [2, 0, 1], [2, 2, 1]]\nweights = [1, 2, 1]"
    )
    assert recipe.routes[0].stops == (Stop(3, "roar", 4),)
    assert read(lists_text(recipe)).routes == recipe.routes
    changed = apply_assignment(recipe, "route.2.speed=3").routes
    assert changed == (recipe.routes[0], replace(recipe.routes[1], speed=3))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("at = 3", "at = 4", "route 1, stop 1, at: must be a point from 1 to 3"),
        ("at = 3,", "", "at: this key is missing"),
        ("roar", "wave", "one of a dragon's"),
        ("roar", "raor", "Did you mean 'roar'"),
        ("[30, 0, 0]", "[30, 0]", r"\[x, y, z\]"),
        ("[30, 0, 0]", "[30, 0, nan]", r"\[x, y, z\]"),
        ("[30, 0, 0]", "[9000, 0, 0]", "the most is 5,000 m"),
        ("[30, 0, 0]", "[1, 2, 3]," * 200, "the most is 200"),
        ("index = 2", "index = 0", "index: must be"),
        ("loop", "lop", "Did you mean 'loop'"),
        ("[[route]]", EXAMPLE + "[[route]]", "Dragon 2 has another route"),
    ],
)
def test_a_faulty_route_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(EXAMPLE.replace(old, new))


@pytest.mark.parametrize("gap", [4.6, 6, 9])
def test_it_drops_straight_into_a_gap_between_tall_trees(gap):
    ring = np.vstack([polar(turns(int(r)), r) for r in gap + 7 + np.array([0, 11, 22])])
    around = land(lambda x, y: 0, [(*foot, 1, 7, 30, 0) for foot in ring])
    flier, wanted = FLIERS["dragon"], finding.Round(15, 16, (("sit", 3),))
    route = finding.found_round(Route(), np.zeros(2), wanted, flier, around)
    stroke = finding.over_stroke(Route(), Spline(((-70, 0), (0, 0))), 12, ("sit",), flier, around)
    for flown in (route, stroke, finding.landing_once(route, 5, flier, around)):
        journey = plan_journey(flown, flier, around, 20)
        assert not clashes(journey.line, flier, around)
        assert journey.line[:, 2].max() < 55
        assert journey.fits or not flown.loop
