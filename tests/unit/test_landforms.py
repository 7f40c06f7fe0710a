"""What must hold of every composed landform, for any seed and on any land."""

import numpy as np
import pytest
from coarse_models import SEEDS, model_of, terrain_of
from sight_checks import view_faults

from glade.glade_addon.geometry.curves import flattened
from glade.glade_addon.geometry.digests import deep_digest
from glade.glade_addon.geometry.distances import is_inside, outside_ribbon
from glade.glade_addon.geometry.maths import distance, stream
from glade.glade_addon.geometry.noise import fractal
from glade.glade_addon.geometry.tracks import Track
from glade.glade_addon.place.coarse_model import coarse_model
from glade.glade_addon.place.landforms import COMPOSED_LANDFORMS
from glade.glade_addon.place.relief import HeightMap, Relief
from glade.glade_addon.place.viewpoints.search import VIEWS, find_views
from glade.glade_addon.recipe import FEATURE_KINDS
from glade.glade_addon.recipe.lists import check_totals
from glade.glade_addon.systems.cameras.planned_scenery import planned_scenery
from glade.glade_addon.systems.paths.grading import STAIR

every_landform = pytest.mark.parametrize("landform", COMPOSED_LANDFORMS)
# Metres past the edge at which a path has left the land.
GONE = 100


def lines_of(model, *kinds):
    return {f.name: model.lines[f.name] for f in model.features if f.kind in kinds}


def outside(line, points):
    return outside_ribbon(line, np.reshape(points, (-1, 2)), 1e3)[0]


def has_left(model, point):
    return np.abs(point[:2]).max() > model.survey.half + GONE


def buildings_of(model):
    return [f for f in model.features if FEATURE_KINDS[f.kind].form == "spot"]


def dry_rivers(model):
    """The streams whose lower end leads to no lake, sea or edge, even by way of other streams."""
    streams, ponds = lines_of(model, "stream"), lines_of(model, "pond").values()
    # A sea may have several outlines, and islands.
    seas = [f for f in model.features if f.kind == "pond" and f.settings.sea]
    seas = [[flattened(spline) for spline in sea.splines] for sea in seas]
    mouths = {}
    for name, line in streams.items():
        ends, survey = line[[0, -1], :2], model.survey
        shelves = survey.at(model.heights - survey.heights, ends) * survey.holds(ends)
        first, last = survey.far_at(ends) + shelves
        mouths[name] = line[0 if last > first + 0.5 else -1, :2]
    drained = {
        name
        for name, mouth in mouths.items()
        if np.abs(mouth).max() > model.survey.half - 0.1
        or any(is_inside([p], mouth[None])[0] or outside(p, mouth)[0] < 0.7 for p in ponds)
        or any(is_inside(rings, mouth[None])[0] for rings in seas)
    }
    for _ in streams:
        drained |= {
            n for n in streams if any(outside(streams[d], mouths[n])[0] < 0 for d in drained)
        }
    return sorted(streams.keys() - drained)


def unreached_buildings(model):
    """Those with no path at the door, from which paths lead off the land."""
    paths = lines_of(model, "path")
    joined = {
        n for n, line in paths.items() if has_left(model, line[0]) or has_left(model, line[-1])
    }

    def meet(a, b):
        ends = outside(paths[a], paths[b][[0, -1], :2]), outside(paths[b], paths[a][[0, -1], :2])
        return np.min(ends) < 0.5

    for _ in paths:
        joined |= {name for name in paths.keys() - joined if any(meet(name, n) for n in joined)}
    return [
        each.name
        for each in buildings_of(model)
        if not any(outside(paths[n], each.at)[0] < model.lines[each.name][0, 2] + 3 for n in joined)
    ]


def steep_paths(model):
    found = []
    for name, line in lines_of(model, "path").items():
        track = Track(line)
        points = track.at(along := track.steps(2.0))
        grades = np.abs(np.diff(model.survey.at(model.heights, points))) / along[1]
        found += [name] * bool(grades[model.survey.holds(points[1:])].max(initial=0) > STAIR)
    return found


def loose_ends(model):
    """The paths that end at no other path, building, water or sight, and have not left the land."""
    paths, found = lines_of(model, "path"), []
    places = [(*each.at, model.lines[each.name][0, 2] + 3) for each in buildings_of(model)]
    places = np.reshape(places + [(*s.point, s.radius + 3) for s in model.sights], (-1, 3))
    for name, line in paths.items():
        others = [each for each in paths.values() if each is not line]
        for end in line[[0, -1], :2] if not Track(line).is_loop else ():
            is_met = has_left(model, end) or any(outside(each, end)[0] < 0.5 for each in others)
            is_met |= (distance(places[:, :2], end) < places[:, 2]).any()
            is_met |= model.survey.at(model.to_water, end) < 4
            found += [name] * (not is_met)
    return found


def blocked_cameras(model):
    scenery = planned_scenery(model)
    views = find_views(scenery, 1, 0.0)
    faults = [
        fault for view in views for fault in view_faults(view, scenery.surface, scenery.bodies)
    ]
    return faults + ["too few"] * (len(views) < VIEWS)


CHECKS = dry_rivers, unreached_buildings, steep_paths, loose_ends, blocked_cameras


@every_landform
@pytest.mark.parametrize("faults_of", CHECKS)
def test_no_seed_has_a_fault(landform, faults_of):
    faults = {seed: faults_of(model_of(landform, seed)) for seed in SEEDS}
    assert not {seed: names for seed, names in faults.items() if names}


@every_landform
def test_each_seed_has_a_land_and_a_plan_of_its_own(landform):
    models = [model_of(landform, seed) for seed in SEEDS]
    assert all(m.sights and lines_of(m, "path") and (m.layers or m.biomes) for m in models)
    likeness = np.corrcoef([model.heights.ravel() for model in models[:12]])
    assert np.median(likeness) < 0.5
    assert len({deep_digest([f.splines for f in model.features]) for model in models}) == len(
        models
    )


@every_landform
def test_a_seed_always_gives_the_same_plan(landform):
    first, again = model_of(landform, 1), coarse_model(1, terrain_of(landform))
    assert (first.features, first.layers) == (again.features, again.layers)


@every_landform
def test_without_compose_there_is_only_land(landform):
    model = coarse_model(1, terrain_of(landform, compose=False))
    assert not (model.features)
    assert not (model.layers)
    assert not (model.biomes)
    assert np.array_equal(model.heights, model_of(landform, 1).survey.heights)


@every_landform
@pytest.mark.parametrize(("size", "height"), [(10, 3), (50, 6), (300, 0), (300, 400), (4000, 600)])
def test_it_composes_on_any_land(landform, size, height):
    axis = np.linspace(0, 3, 65)
    hills = HeightMap(0.5 + 0.6 * fractal(stream(size, "map"), axis, axis, 4), height)
    for own in (Relief(hills), Relief()) if height < 400 or size > 300 else (Relief(hills),):
        model = coarse_model(2, terrain_of(landform, size=size), own)
        check_totals(model.features, landform)
        assert np.isfinite(model.survey.far_heights).all()
        assert model.survey.holds(model.stage)
        assert not dry_rivers(model) + unreached_buildings(model) + blocked_cameras(model)


@pytest.mark.parametrize("size", [200, 4000])
def test_a_survey_gets_its_lakes_rivers_paths_and_woods(size):
    axis = np.linspace(0, 3, 65)
    hills = HeightMap(fractal(stream(5, "map"), axis, axis, 4), size / 14)
    model = coarse_model(1, terrain_of("valley", size=size), Relief(hills))
    assert {"pond", "stream", "path"} <= {each.kind for each in model.features}
    assert (model.woods > 0).mean() > 0.2
    assert not dry_rivers(model) + unreached_buildings(model) + steep_paths(model)


def test_path_width_scales_the_seeds_paths_and_moves_nothing():
    usual = model_of("valley", 1).features
    wide, none = (coarse_model(1, terrain_of("valley", path_width=w)).features for w in (2.6, 0))
    assert none == tuple(each for each in usual if each.kind != "path")
    for before, after in zip(usual, wide, strict=True):
        assert before.splines == after.splines
        assert before.kind != "path" or after.settings.width == 2 * before.settings.width


def test_a_valley_has_a_river_that_runs_downhill_a_fall_a_bridge_and_a_mill():
    for seed in SEEDS:
        model = model_of("valley", seed)
        assert {"fall", "bridge", "mill"} <= {sight.name for sight in model.sights}, seed
        river = model.lines["River"]
        assert has_left(model, river[0]), seed
        assert has_left(model, river[-1]), seed
        levels = model.survey.far_at(river)
        climbs = (levels - np.minimum.accumulate(levels))[model.survey.holds(river)]
        assert climbs.max() < (3.5 if "Lake" in model.lines else 0.8), seed
