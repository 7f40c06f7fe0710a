"""Which water the player gives a true mirror image."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from mirror_cases import cases, level, random_levels, view

from glade.glade_player.mirror_choice import MirrorChoice

IN_A_ROW = MirrorChoice([level(0, (0, -15)), level(1, (0, 0)), level(2, (0, 15))])


def test_the_nearest_water_has_the_mirror():
    assert IN_A_ROW.shares(view((0, -30, 5), (0, 0, 0))) == {0: 1}
    assert IN_A_ROW.shares(view((0, 30, 5), (0, 0, 0))) == {2: 1}


def test_water_that_is_out_of_view_or_above_the_eye_has_none():
    assert IN_A_ROW.shares(view((0, -11, 4), (0, 15, 4))) == {1: 1}
    assert IN_A_ROW.shares(view((0, 30, 1.5), (0, 0, 0))) == {1: 1}
    assert IN_A_ROW.shares(view((0, -30, 5), (0, -60, 0))) == {}


def test_a_lone_pond_keeps_its_mirror_to_the_edge_of_the_picture():
    lone = MirrorChoice([level(0, (0, 0))])
    found = [lone.shares(view((0, -20, 3), (x, 0, 0))) for x in np.linspace(0, 40, 200)]
    assert {tuple(shares.items()) for shares in found} == {((0, 1),), ()}


def test_a_far_pond_shares_the_mirror_of_a_near_one_on_its_level():
    choice = MirrorChoice([level(0, (0, -15), (0, 15)), level(1, (0, 0))])
    assert choice.shares(view((0, 30, 5), (0, 0, 0))) == {0: 1}


def test_two_levels_that_are_equally_near_both_have_one():
    choice = MirrorChoice([level(0, (-6, 0)), level(1, (6, 0))])
    shares = choice.shares(view((0, -25, 5), (0, 0, 0)))
    assert shares.keys() == {0, 1}
    assert min(shares.values()) > 0.9


def test_there_are_never_more_than_two_images():
    counts = [np.count_nonzero(case["shares"]) for case in cases()]
    assert set(counts) == {0, 1, 2}


@settings(max_examples=15)
@given(st.integers(0, 2**32 - 1))
def test_no_share_jumps_as_the_camera_moves(seed):
    rng = np.random.default_rng(seed)
    # A pond under the subject stays in view, so that a picture never starts or ends having water.
    mirrors = [level(-3, (0, 0), radius=8), *random_levels(rng)]
    choice, (start, end) = MirrorChoice(mirrors), rng.uniform((-50, -50, 0), (50, 50, 9), (2, 3))

    def shares(along):
        found = choice.shares(view(start + (end - start) * along, (0, 0, -3)))
        return np.array([found.get(number, 0) for number in range(len(mirrors))])

    def check(low, high, at_low, at_high):
        """A step that is only steep becomes small when it is halved. A jump does not."""
        if np.abs(at_high - at_low).max() > 0.1:
            assert high - low > 1e-7
            at_middle = shares(middle := (low + high) / 2)
            check(low, middle, at_low, at_middle)
            check(middle, high, at_middle, at_high)

    stops = np.linspace(0, 1, 30)
    values = [shares(stop) for stop in stops]
    for step in zip(stops, stops[1:], values, values[1:], strict=False):
        check(*step)
