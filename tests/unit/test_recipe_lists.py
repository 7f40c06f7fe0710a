"""[[feature]] and [[layer]] in TOML, and the curves that they describe."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.errors import InputError
from glade.glade_addon.geometry.curves import CURVES, KNOTS, SPACING, Spline, flattened
from glade.glade_addon.recipe import (
    FEATURE_KINDS,
    Feature,
    apply_assignment,
    load_preset,
    load_recipe,
    recipe_text,
    settings_of,
)
from glade.glade_addon.recipe.declaration import as_text
from glade.glade_addon.recipe.lists import LONGEST, MOST_FEATURES
from glade.glade_addon.systems.layers.settings import Layer

PATH = '[[feature]]\nkind = "path"\n'
POND = '[[feature]]\nkind = "pond"\n'
LINE = "points = [[0, 0], [9, 2]]\n"
TEXT = st.text(max_size=12).map(as_text) | st.just('"]\n[[layer]] \\ # \u2028'.replace("\n", " "))
NUMBER = st.floats(-40, 40)


def allowed(declared):
    match declared.kind:
        case "number":
            return st.floats(*declared.limits)
        case "range":
            return st.tuples(*[st.floats(*declared.limits)] * 2).map(sorted).map(tuple)
        case "choice":
            return st.sampled_from([*declared.choices])
        case "text":
            return TEXT
    return st.just(declared.default)


def any_settings(declared):
    return st.builds(declared, **{k: allowed(each) for k, each in settings_of(declared).items()})


@st.composite
def any_splines(draw, is_outline=False):
    def for_each_point(item):
        return tuple(draw(st.just(()) | st.lists(item, min_size=count, max_size=count)))

    points = draw(st.lists(st.tuples(NUMBER, NUMBER), min_size=2, max_size=7))
    count, curve = len(points), draw(st.sampled_from(CURVES))
    return Spline(
        tuple(points),
        is_outline or draw(st.booleans()),
        curve,
        for_each_point(st.floats(0, 3)),
        for_each_point(st.just(()) | st.tuples(*[NUMBER] * 4)) if curve == "bezier" else (),
        for_each_point(st.floats(0.1, 5)),
        draw(st.integers(2, 6)),
        draw(st.sampled_from(KNOTS)),
    ).tidied()


@st.composite
def any_features(draw):
    name, kind = draw(st.sampled_from([*FEATURE_KINDS.items()]))
    feature = Feature(name, draw(any_settings(kind.settings)), name=draw(TEXT))
    if kind.form == "spot":
        sizes = st.tuples(st.sampled_from([1.0, -0.5]), *[st.sampled_from([1.0, 2.5])] * 2)
        at, turn = (draw(NUMBER), draw(NUMBER)), draw(st.floats(-180, 180))
        return replace(feature, at=at, turn=turn, size=draw(sizes))
    if kind.closed and draw(st.booleans()):
        return replace(feature, at=(draw(NUMBER), draw(NUMBER)), radius=draw(st.floats(0.2, 50)))
    splines = any_splines(kind.closed).filter(Spline.has_area if kind.closed else Spline.has_length)
    return replace(feature, splines=tuple(draw(st.lists(splines, min_size=1, max_size=2))))


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    def load(text):
        path = tmp_path_factory.getbasetemp() / "my.toml"
        path.write_text(text, "utf-8")
        return load_recipe(path)

    return load


@settings(max_examples=60)
@given(st.lists(any_features(), max_size=3), st.lists(any_settings(Layer), max_size=2))
def test_lists_survive_saving(load, features, layers):
    features, layers = (
        tuple(replace(entry, id=7 * at) for at, entry in enumerate(entries))
        for entries in (features, layers)
    )
    recipe = replace(load_preset("summer_day"), features=features, layers=layers)
    assert load(recipe_text(recipe)) == recipe


@given(any_splines().filter(Spline.has_length))
def test_a_polyline_has_short_steps_and_stays_near_its_points(spline):
    line = flattened(spline)
    steps = np.hypot(*np.diff(line[:, :2], axis=0).T)
    assert np.all((steps > 0) & (steps <= SPACING + 1e-9))
    assert np.abs(line[:, :2]).max() <= 2 * np.abs(spline.hull()).max()
    assert line[:, 2].min() >= min(spline.radii or [1]) - 1e-9
    if spline.curve != "nurbs":
        for point in spline.points:
            assert np.hypot(*(line[:, :2] - point).T).min() < 1e-6


@pytest.mark.parametrize("radius", [0.5, 6, 300])
def test_a_round_outline_has_the_mean_radius_that_is_asked_for(load, radius):
    (pond,) = load(f"{POND}at = [20, 10]\nradius = {radius}").features
    for number in range(1, 20):
        (outline,) = replace(pond, id=number).outlined()
        reach = np.hypot(*(flattened(outline)[:-1, :2] - (20, 10)).T) / radius
        assert reach.mean() == pytest.approx(1, abs=0.02)
        assert 0.1 < np.ptp(reach) < 0.45


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (PATH.replace("[[feature]]", "[feature]") + LINE, PATH + LINE),
        ('feature = [{kind = "Path", points = [[0, 0, 5], [9, 2, -1]]}]', PATH + LINE),
        (PATH + "points = [[0, 0], [0, 0], [9, 2], [9.0, 2.0]]", PATH + LINE),
        (PATH + "[[feature.spline]]\n" + LINE, PATH + LINE),
        (
            POND + "points = [[0, 0], [4, 0], [0, 4], [0, 0]]",
            POND + "points = [[0, 0], [4, 0], [0, 4]]",
        ),
    ],
)
def test_other_spellings_give_the_obvious_feature(load, text, same):
    assert load(text).features == load(same).features != ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((PATH + LINE) * 3 + "width = 50", "feature 3, width: must be a number from 0.2 to 20 m"),
        (PATH + LINE + "width = nan", "feature 1, width: must be a number"),
        (PATH + LINE + "widht = 2", "feature 1, widht: unknown key. Did you mean 'width'?"),
        (PATH + "at = [1, 2]", "feature 1, at: unknown key. A path has"),
        ('[[feature]]\nkind = "pnod"', "not 'pnod'. Did you mean 'pond'?"),
        ('[[feature]]\nkinds = "pond"', "feature 1, kinds: unknown key. Did you mean 'kind'?"),
        ("[[feature]]\n" + LINE, "feature 1, kind: this key is missing"),
        ('[[features]]\nkind = "path"', "Did you mean [[feature]]?"),
        ("[[pond]]\nradius = 3", 'write [[feature]], and under it kind = "pond"'),
        ("[layer]\n[layer]", "Start every layer with [[layer]], in double brackets"),
        (PATH + LINE + "seed = 3", "feature 1, seed: move this line above the first"),
        ("layer = 3", "start each layer with a line [[layer]]"),
        (PATH, "feature 1: a path needs points"),
        (POND + "radius = 3", "feature 1: a pond needs at"),
        (PATH + "points = [[1, 2]]", "feature 1, points: a curve needs 2 or more"),
        (PATH + "points = [[1, 2], [1, 2]]", "at different places"),
        (PATH + "points = [1, 2]", "feature 1, points: must be a list of points"),
        (PATH + "points = [[0, 0], [nan, 2]]", "feature 1, point 2: must be [x, y]"),
        (PATH + "points = [[0, 0], [1e9, 2]]", "from -10,000 to 10,000 m"),
        (PATH + 'points = [[0, 0], [true, "2"]]', "feature 1, point 2"),
        (PATH + LINE + "radii = [1]", "for each of the 2 points"),
        (PATH + LINE + "handles = [[1], []]", "feature 1, handles: must be"),
        (PATH + LINE + "order = 3", 'feature 1, order: this key needs curve = "nurbs"'),
        (PATH + "[[feature.spline]]\nwidth = 2", "feature 1, spline 1, width: unknown key"),
        (POND + "points = [[0, 0], [1, 1], [2, 2]]", "not on one line"),
        (POND + LINE + "at = [0, 0]", "feature 1, at: cannot go with points"),
        (POND + "at = [0, 0]\nmirror = 'of'", "Did you mean 'off'?"),
        ((PATH + LINE + "id = 4\n") * 2, "feature 2, id: feature 1 has 4 too"),
        (PATH + LINE + 'name = "a\\nb"', "feature 1, name: must be one line"),
        ("[[layer]]\n[[layer]]\nslope = [60, 25]", "layer 2, slope: must be [low, high]"),
        (PATH + LINE + "composed = true\nwidth = 2", "takes only a curve. Set terrain.path_width"),
        ("[[layer]]\nslope = 30", "layer 1, slope: must be [low, high], each from 0 to 90"),
        ("[[layer]]\ndensty = 1", "Did you mean 'density'?"),
        ((PATH + LINE) * (MOST_FEATURES + 1), f"The most is {MOST_FEATURES}."),
        ((PATH + "points = [[0, 0], [9000, 0]]\n") * 3, f"the most is {LONGEST:,} m"),
        (PATH + f"points = {[[at % 2, at / 1e3] for at in range(10_001)]}", "the most is 10,000"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_entry(load, text, message):
    with pytest.raises(InputError, match=rf"my\.toml: .*{re.escape(message)}"):
        load(text)


def test_the_most_features_and_the_longest_curves_are_taken(load):
    text = PATH + f"points = [[0, 0], [{LONGEST / MOST_FEATURES}, 0]]\n"
    assert len(load(text * MOST_FEATURES).features) == MOST_FEATURES


def test_an_assignment_reaches_an_entry_by_number_or_name_and_keeps_the_rest(load):
    recipe = load(f'{PATH}{LINE}{POND}at = [1, 2]\n[[layer]]\nname = "Scree 1.5"')
    for text in ("feature.2.depth=2", "layer.Scree 1.5.slope=[25, 60]", "grass.blades=5"):
        recipe = apply_assignment(recipe, text)
    path, pond = recipe.features
    assert (path.settings.width, pond.settings.depth, pond.at) == (1.3, 2, (1, 2))
    assert recipe.layers[0].slope == (25, 60)
    for text, message in {
        "feature.3.width=2": "from 1 to 2",
        "feature.width=2": "feature.NAME.key",
        "feature.1.depth=2": "feature 1, depth: unknown key",
        "layer.1.density=-1": "layer 1, density: must be",
    }.items():
        with pytest.raises(InputError, match=message):
            apply_assignment(recipe, text)
