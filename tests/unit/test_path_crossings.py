"""Paths, bridges and steps on random land, judged by the meshes that they give."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.curves import Spline, flattened, round_outline, rounded
from glade.glade_addon.geometry.maths import lifted, polar, turns
from glade.glade_addon.geometry.mesh import joined
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.geometry.triangles import Triangles
from glade.glade_addon.place.crossings import crossings_of
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.footprints import Course, Footprint, Outline
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.place.relief import from_mesh
from glade.glade_addon.systems.cliffs.settings import CliffFeature
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.paths.arch_bridge import WALL
from glade.glade_addon.systems.paths.deck import deck_over
from glade.glade_addon.systems.paths.dirt import dirt_sheet
from glade.glade_addon.systems.paths.paving import boardwalk, flagstones
from glade.glade_addon.systems.paths.pieces import Palette
from glade.glade_addon.systems.paths.settings import PathFeature
from glade.glade_addon.systems.paths.spans import span_of, spans_of
from glade.glade_addon.systems.paths.styles import MODELS, style_of
from glade.glade_addon.systems.paths.ways import ways_of
from glade.glade_addon.systems.streams.settings import StreamFeature
from glade.glade_addon.systems.terrain.shapes import height_field
from glade.glade_addon.systems.water.settings import PondFeature
from glade.tools.walk_obstacles import structures

seeds, resolutions = st.integers(0, 2**31 - 1), st.sampled_from([21, 77, 161])
quick = settings(max_examples=12)


def land(seed, resolution=121, relief=2.0, shape=lambda x: 0 * x):
    axis = np.linspace(-30, 30, resolution)
    heights = relief * grid_noise(seed, "test", axis / 25, 2) + shape(axis)
    return Ground(axis, 0, heights, 0 * heights)


def drawn(number, kind, chosen, *curves):
    lines = [flattened(Spline(rounded(np.array(points, float)))) for points in curves]
    return Footprint(number, kind, chosen, Course.along(lines, chosen.width))


def path(number, *curves, **values):
    return drawn(number, "path", PathFeature(**values), *curves)


def pond(number, centre, radius):
    ring = flattened(round_outline(np.random.default_rng(number), centre, radius))[:-1]
    return Footprint(number, "pond", PondFeature(), Outline.through([ring]))


def eastward(rng):
    """A slanting, curved line through the middle."""
    return np.array([(-20, rng.uniform(-12, 12)), (0, 0), (20, rng.uniform(-12, 12))])


def northward(rng, x=0):
    return np.c_[x + rng.uniform(-1, 1, 3) * (4, 0, 4), (-26, 0, 26)]


def found(ground, rule):
    every = (c for each in ground.of_kind("path") for c in crossings_of(each, ground))
    return [span_of(crossing, ground) for crossing in every if crossing.rule == rule]


def palette():
    return Palette(Look(), np.random.default_rng(0))


def faces_of(mesh):
    fans = [f[:, [0, n, n + 1]] for f in mesh.faces for n in range(1, f.shape[1] - 1)]
    corners = mesh.positions[np.vstack(fans)].astype(float)
    assert np.isfinite(corners).all()
    return Triangles(corners, corners)


def walk(span, mesh, along):
    """The top of a model under a foot, which is too large to fall through a joint."""
    feet = span.way.at(along)[:, None] + polar(turns(5), 0.025)
    return np.fmax.reduce(faces_of(mesh).span(feet.reshape(-1, 2))[1].reshape(-1, 5), axis=1)


def check_bridge(span, style):
    way, mesh = span.way, MODELS[style][1](span, palette())
    along = np.linspace(span.start + 0.04, span.end - 0.04, 60)
    deck, floor, water = walk(span, mesh, along), way.floor(along), way.water(along)
    assert (deck > np.fmax(floor - 0.02, water + 0.1)).all()
    for end in (0, -1):
        if np.isnan(water[end]):
            assert deck[end] == pytest.approx(floor[end], abs=0.05)
    # It stands in the ground at both ends, and no more than an arch apart.
    buried = mesh.positions[mesh.positions[:, 2] < way.ground.floor(mesh.positions[:, :2]), :2]
    away = np.linalg.norm(way.at(along)[:, None] - buried, axis=-1).min(axis=1)
    assert away[[0, -1]].max() < way.half(along).max() + 0.6
    assert away.max() < 4.2


def check_steps(span, style):
    way, mesh = span.way, MODELS[style][1](span, palette())
    along = np.arange(span.start + 0.03, span.end - 0.02, 0.03)
    treads, floor = walk(span, mesh, along), way.floor(along)
    assert (treads > floor - 0.02).all()
    assert np.abs(np.diff(np.r_[floor[0], treads, floor[-1]])).max() < 0.26
    assert np.abs(treads[33:] - treads[:-33]).max(initial=0) < 1.3
    buried = mesh.positions[mesh.positions[:, 2] < way.ground.floor(mesh.positions[:, :2]), :2]
    assert np.linalg.norm(way.at(along[::9])[:, None] - buried, axis=-1).min(axis=1).max() < 1.5


@quick
@given(seeds, resolutions, st.booleans())
def test_one_bridge_meets_the_path_at_both_ends_and_goes_when_they_part(seed, resolution, is_pond):
    rng = np.random.default_rng(seed)
    stream = drawn(2, "stream", StreamFeature(width=rng.uniform(2, 6)), northward(rng))
    water = pond(2, (0, 0), rng.uniform(2, 9)) if is_pond else stream
    points, base = eastward(rng), land(seed, resolution, rng.uniform(0, 4))
    (span,) = found(
        with_features(base, [path(1, points, width=rng.uniform(0.6, 3)), water]), "bridge"
    )
    assert MODELS[style_of(span, "auto")][0] == "bridge"
    for style in ("planks", "arch"):
        check_bridge(span, style)
    assert not found(with_features(base, [path(1, points / 4 + (20, 0)), water]), "bridge")


@quick
@given(seeds, resolutions)
def test_narrow_water_gets_stones_that_stand_on_its_bed_however_slanting(seed, resolution):
    rng = np.random.default_rng(seed)
    brook = drawn(2, "stream", StreamFeature(width=rng.uniform(0.5, 1.2)), northward(rng))
    ground = with_features(land(seed, resolution), [path(1, eastward(rng) * (1, 2)), brook])
    (span,) = found(ground, "bridge")
    role, model = MODELS[style_of(span, "auto")]
    assert role == "stepping_stones"
    mesh = model(span, palette())
    rings = mesh.positions.reshape(-1, 5, 9, 3)
    feet, tops = rings[:, 0].reshape(-1, 3), rings[:, -1].mean(axis=1)
    assert (feet[:, 2] < ground.floor(feet[:, :2])).all()
    assert (tops[:, 2] > ground.above(lifted(tops[:, :2], 0))[:, 2]).all()
    assert np.hypot(*np.diff(tops[:, :2], axis=0).T).max(initial=0) < 0.85


LINE, RIVER = [(-20, 0), (20, 0)], drawn(8, "stream", StreamFeature(), [(0, -26), (0, 26)])
ROUND = np.c_[polar(np.linspace(0, 2 * np.pi, 60), 9) - (9, 0), np.ones(60)]


@pytest.mark.parametrize(
    ("features", "count"),
    [
        pytest.param(
            [path(1, LINE), pond(2, (-3, 0), 4), pond(3, (3, 0), 4)], 1, id="joined ponds"
        ),
        pytest.param([path(1, LINE), pond(2, (2, 0), 4), RIVER], 1, id="a stream's mouth"),
        pytest.param([path(1, LINE), pond(2, (-12, 0), 3), RIVER], 2, id="two waters"),
        pytest.param([path(1, LINE), path(2, LINE[::-1]), RIVER], 1, id="one path on another"),
        pytest.param([path(1, LINE, LINE), RIVER], 1, id="one spline on another"),
        pytest.param([path(1, LINE), path(2, [(0, -20), (0, 20)]), pond(3, (0, 0), 7)], 2, id="x"),
        pytest.param([path(1, [(-20, 0), (0, 0)]), pond(2, (0, 0), 7)], 1, id="ends in water"),
        pytest.param([path(1, [(0, 0), (0.3, 0)]), pond(2, (0, 0), 7)], 1, id="tiny, in water"),
        pytest.param([path(1, [(2, -20), (2, 20)]), RIVER], 0, id="along a bank"),
        pytest.param([path(1, [(-99, 0), (99, 0)]), RIVER], 1, id="off the land"),
        pytest.param(
            [Footprint(1, "path", PathFeature(), Course.along([ROUND], 1.3)), pond(2, (0, 0), 3)],
            1,
            id="a loop's seam",
        ),
    ],
)
def test_no_water_is_bridged_twice(features, count):
    spans = found(with_features(land(1, relief=1), features), "bridge")
    assert len(spans) == count
    for span in spans:
        for style in ("planks", "arch"):
            check_bridge(span, style)


@quick
@given(seeds, resolutions, st.sampled_from([0.0, 1.0]))
def test_a_cliff_gets_one_stair_that_can_be_walked(seed, resolution, levelling):
    rng = np.random.default_rng(seed)
    chosen = CliffFeature(height=rng.uniform(1, 5), flip=bool(seed % 2), depth=40)
    cliff, base = drawn(2, "cliff", chosen, northward(rng)), land(seed, resolution, 1)
    points = eastward(rng) * (0.7, 0.4)
    spans = found(with_features(base, [path(1, points, levelling=levelling), cliff]), "steps")
    assert [span.other.id for span in spans] == [2]
    for style in ("stone", "timber"):
        check_steps(spans[0], style)
    apart = path(1, points / 4 + (-20 if chosen.flip else 20, 0))
    assert not found(with_features(base, [apart, cliff]), "steps")


@quick
@given(seeds, st.floats(23, 45), st.floats(0, 17))
def test_only_a_climb_of_over_twenty_degrees_gets_steps(seed, steep, gentle):
    def stairs(degrees, points):
        base = land(seed, relief=0.3, shape=lambda x: np.tan(np.radians(degrees)) * x.clip(-6, 6))
        return found(with_features(base, [path(1, points)]), "steps")

    (span,) = stairs(steep, LINE[:: 1 if seed % 2 else -1])
    assert span.length == pytest.approx(12, abs=3.5)
    check_steps(span, "stone")
    assert not stairs(gentle, LINE)
    assert not stairs(steep, [(0, -20), (1, 20)])


@quick
@given(seeds, resolutions)
def test_paths_are_crisp_lie_on_the_ground_and_meet_in_one_sheet(seed, resolution):
    rng = np.random.default_rng(seed)
    knot = rng.uniform(-12, 12, (6, 2))
    paths = [path(1, eastward(rng)), path(2, northward(rng), width=2), path(3, knot), path(4, knot)]
    ground = with_features(land(seed, resolution, 4), paths)
    sheets = faces_of(joined([dirt_sheet(each, ground, Look(), None) for each in paths]))
    points = np.vstack([rng.uniform(-14, 14, (3000, 2)), rng.uniform(-2, 2, (500, 2))])
    hits, spots = sheets.crossings(points)
    layers = np.bincount(hits, minlength=len(points))
    outside = ground.distance("path", points)
    assert layers[outside < -0.05].all()
    # A point on an edge is in the triangles on both sides of it.
    assert np.bincount(hits[spots.shares.min(axis=1) > 1e-5]).max() == 1
    assert not layers[outside > 0.3].any()
    above = (sheets.span(points)[1] - ground.floor(points))[layers > 0]
    assert above.min() > 0
    assert above.max() < 0.03


def test_a_path_lies_on_the_artists_own_faces_and_not_on_the_grid():
    fine, axis = land(3, 241), np.linspace(-30, 30, 41)
    own = faces_of(height_field(fine.axis, fine.heights + 0.15 * np.sin(2 * fine.axis)))
    heights = from_mesh(own, axis)
    base = Ground(axis, 0, heights, 0 * heights, np.ones(heights.shape, bool), own=own)
    ground = with_features(base, [lane := path(1, [(-20, -3), (20, 4)])])
    points = ways_of(lane, ground)[0].at(np.linspace(0, 40, 500), 0.3)
    sheet = faces_of(dirt_sheet(lane, ground, Look(), None))
    above = sheet.span(points)[1] - own.span(points)[1]
    assert np.array_equal(ground.heights, heights)
    assert above.min() > 0
    assert above.max() < 0.06


@settings(max_examples=6)
@given(seeds, st.sampled_from([("flagstones", flagstones), ("boardwalk", boardwalk)]))
def test_paving_covers_a_junction_once(seed, paving):
    rng, (surface, pave) = np.random.default_rng(seed), paving
    paths = [path(n, line(rng), surface=surface) for n, line in ((1, eastward), (2, northward))]
    ground, points = with_features(land(seed), paths), rng.uniform(-2, 2, (3000, 2))
    points = points[ground.distance("path", points) < -0.15]
    meshes = [pave(ways_of(p, ground)[0], spans_of(p, ground), palette()) for p in paths]
    above = np.array([faces_of(m).span(points)[1] - ground.floor(points) for m in meshes])
    is_paved = above > 0.03
    assert is_paved.all(axis=0).mean() < 0.04
    assert is_paved.any(axis=0).mean() > 0.5
    assert np.nanmax(above) < 0.15


@pytest.mark.parametrize(
    "curve", [[(0, 0), (0.02, 0)], [(0, 0), (0.2, 0)], [(90, 0), (99, 0)], [(0, 0), (5, 0), (0, 0)]]
)
def test_odd_curves_give_sound_surfaces(curve):
    ground = with_features(land(1), [lane := path(1, curve)])
    meshes = [f(w, [], palette()) for w in ways_of(lane, ground) for f in (flagstones, boardwalk)]
    for mesh in (*meshes, dirt_sheet(lane, ground, Look(), None)):
        assert (np.abs(mesh.positions) < 6).all()
    assert not spans_of(lane, ground)


@quick
@given(seeds, resolutions, st.booleans(), st.booleans())
def test_bridges_that_meet_over_water_can_be_walked_from_one_to_the_other(
    seed, resolution, is_pond, does_cross
):
    rng = np.random.default_rng(seed)
    river = drawn(3, "stream", StreamFeature(width=7), [(0, -26), (0, 26)])
    far = polar(rng.uniform(0.8, 2.3), 20)
    paths = [path(1, LINE, surface="flagstones"), path(2, [far, -far * does_cross])]
    water = pond(3, (0, 0), rng.uniform(5, 9)) if is_pond else river
    spans = found(with_features(land(seed, resolution, 1), [*paths, water]), "bridge")
    assert [style_of(span, "auto") for span in spans] == ["planks", "planks"]
    for first in ("planks", "arch"):
        models = (
            MODELS[s][1](span, palette()) for s, span in zip((first, "planks"), spans, strict=True)
        )
        both = joined([*models])
        for span in spans:
            along = np.arange(span.start + 0.05, span.end - 0.05, 0.05)
            along = along[np.hypot(*span.way.at(along).T) < 2]
            assert np.abs(np.diff(walk(span, both, along))).max() < 0.1
    for span in spans:
        check_bridge(span, "planks")


@pytest.mark.parametrize("grade", [0.0, 0.12, -0.25])
def test_the_feet_of_an_arch_reach_the_bed_on_both_sides_of_a_falling_stream(grade):
    base = land(1, relief=0.2, shape=lambda y: grade * y[:, None])
    river = drawn(2, "stream", StreamFeature(width=4), [(0, -26), (0, 26)])
    (span,) = found(with_features(base, [path(1, LINE, width=2), river]), "bridge")
    deck, faces = deck_over(span, 1, 0.5), faces_of(MODELS["arch"][1](span, palette()))
    wet = span.along[~np.isnan(deck.water)]
    along = np.repeat([wet[0] - 0.2, wet[-1] + 0.2], 2)
    feet = span.way.at(along, np.tile((-1, 1), 2) * (deck.half(along) + WALL + 0.03))
    assert (faces.span(feet)[0] < span.way.ground.floor(feet) - 0.1).all()
    # Just inside the water's edge, stone stands on the bed and does not hang over it.
    along += np.repeat([0.25, -0.25], 2)
    edges = span.way.at(along, np.tile((-1, 1), 2) * (deck.half(along) + WALL + 0.03))
    assert (faces.span(edges)[0] < span.way.ground.floor(edges)).all()


def test_the_walker_keeps_out_of_all_of_a_bridge():
    ground = with_features(land(1, relief=1), [path(1, LINE), RIVER])
    (span,), discs = found(ground, "bridge"), structures(ground)
    stones = MODELS["arch"][1](span, palette()).positions[::7, None, :2]
    assert (np.linalg.norm(stones - discs[:, :2], axis=-1) < discs[:, 2]).any(axis=1).all()
    assert np.abs(discs[:, :2]).max() < 6
