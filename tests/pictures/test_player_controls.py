"""What each control does to the scene and the camera."""

import numpy as np
import player_runs
import pytest
from glades import with_role
from references import reference

from glade.glade_addon.geometry.maths import unit
from glade.glade_player.glade import Glade
from glade.glade_player.pilots import Steering
from glade.glade_player.session import Session


@pytest.fixture(scope="module")
def glade():
    return Glade(reference().folder)


@pytest.fixture
def session(glade):
    session = Session(glade, 0, {}, None, "high")
    session.press("p")
    return session


def hold(session, *keys, seconds=0.5, mouse=(0, 0)):
    """How far the camera moved, along its former right, up and back."""
    before = session.camera
    session.advance(Steering(set(keys), seconds, mouse))
    return (session.camera.eye - before.eye) @ before.matrix[:3, :3]


def test_the_clock_pauses_scrubs_and_runs_three_times_as_fast(session):
    times = []
    for keys in ((), ("period",), ("comma",)):
        hold(session, *keys)
        times.append(session.time)
    session.press("p")
    for keys in ((), ("shift",)):
        hold(session, *keys)
        times.append(session.time)
    assert times == [0, 2, 0, 0.5, 2]


@pytest.mark.parametrize(
    ("key", "direction"),
    [("w", (0, 0, -1)), ("s", (0, 0, 1)), ("a", (-1, 0, 0)), ("d", (1, 0, 0)), ("r", (0, 1, 0))],
)
@pytest.mark.parametrize("spaces", [1, 2], ids=["free", "orbit"])
def test_both_cameras_start_from_the_view_and_move(session, spaces, key, direction):
    start = session.camera.matrix
    for _ in range(spaces):
        session.press("space")
    hold(session)
    assert session.camera.matrix == pytest.approx(start, abs=1e-5)
    assert hold(session, key, seconds=0.2) @ direction > 0.95


def test_the_orbit_stays_aimed_at_one_point(session):
    hold(session, "d")
    sights = []
    for keys in (("d",), ("left",), ("w", "a")):
        hold(session, *keys)
        sights.append(session.camera.matrix[:3, 2:].T)
    (back, eye), (other_back, other_eye), (last_back, last_eye) = sights
    near = np.linalg.lstsq(np.c_[back, -other_back], other_eye - eye)[0][0]
    assert np.cross(eye + near * back - last_eye, last_back) == pytest.approx(0, abs=1e-4)


def test_the_mouse_and_the_arrows_look(session):
    session.press("space")
    for keys, mouse in ((("right", "up"), (0, 0)), ((), (40, -40))):
        before = session.camera.matrix[:3, :3]
        assert hold(session, *keys, seconds=0.1, mouse=mouse) == pytest.approx(0)
        right, up, _ = -session.camera.matrix[:3, 2] @ before
        assert min(right, up) > 0.1


def test_the_camera_stays_above_the_ground(session, glade):
    session.press("space")
    hold(session, "f", seconds=10)
    assert session.camera.eye[2] - glade.ground.height(session.camera.eye) == pytest.approx(0.5)


def test_a_fairy_takes_her_light_her_fireflies_and_the_camera_along(session, glade):
    def places():
        lamps = session.moment.lamps[:, 0, :3]
        return np.vstack([session.moment.slots[slots, :3, 3], lamps, session.camera.eye])

    [fairy] = glade.index["fairies"]
    slots, exported = [fairy["slot"], *fairy["attracts"]], session.moment.slots
    session.press("tab")
    hold(session, "i")
    before, ahead = places(), session.moment.matrix(fairy["slot"])[:3, 1]
    hold(session, "up", "i")
    assert places() - before == pytest.approx(
        np.tile(1.5 * ahead + (0, 0, 1.5), (len(before), 1)), abs=1e-4
    )
    hold(session, "j")
    assert np.cross(ahead, session.moment.matrix(fairy["slot"])[:3, 1])[2] > 0.5
    session.press("tab")
    hold(session)
    assert (session.moment.slots == exported).all()


@pytest.mark.quick
def test_the_snake_slithers_forward_and_back(session):
    start = session.moment.slots
    hold(session, "q", seconds=2)
    assert np.abs(session.moment.slots - start).max() > 0.3
    hold(session, "e", seconds=2)
    assert session.moment.slots == pytest.approx(start, abs=1e-4)


@pytest.mark.quick
def test_the_hour_and_the_weather_reach_the_shaders_until_they_are_reset(session):
    exported = session.moment.uniforms
    hold(session, "right_bracket", seconds=4)
    assert session.moment.uniforms["sun_direction"][2] < 0 < exported["sun_direction"][2]
    for name in (None, "rain", "snowfall"):
        session.press("t")
        hold(session, seconds=2)
        now = session.moment.uniforms
        assert [each for each in ("rain", "snowfall") if now[each][0]] == [name] * bool(name)
        assert (now["overcast"][0] > 0.5) == bool(name)
    session.press("backspace")
    hold(session)
    assert session.moment.uniforms == exported


def test_one_key_goes_round_the_exported_cameras(session, glade):
    shots = []
    for _ in range(len(glade.camera_names) + 1):
        session.press("c")
        shots.append(session.shot)
    assert shots == [*glade.camera_names, None]


def test_one_key_puts_the_eye_on_foot_and_lifts_it_again(session, glade):
    session.press("g")
    assert hold(session, "w", "r") @ (0, 0, -1) > 0.5
    assert session.camera.eye[2] - glade.ground.height(session.camera.eye) == pytest.approx(
        1.6, abs=0.01
    )
    assert "walking" in session.title()
    session.press("g")
    assert hold(session, "r")[1] > 2


def test_the_keys_of_the_hour_and_the_month_say_what_they_do(session):
    hold(session, "right_bracket")
    assert session.changing({"right_bracket"}) == [("Hour", "16:00")]
    assert "Season off" in session.changing({"equal"})[0][1]
    assert not session.changing({"w"})


def test_the_exported_house_and_trunk_stop_a_walker():
    scene = reference().open()
    things = [with_role(scene, role)[0] for role in ("home", "tree")]
    middles = np.array([thing.matrix_world.translation for thing in things])
    eyes = middles - 5 * unit(middles * (1, 1, 0)) + (0, 0, 3)
    ends = player_runs.run(player_runs.walks_at, reference().folder, eyes, middles, 5)
    for middle, (stopped, free) in zip(middles, ends, strict=True):
        assert np.linalg.norm((free - middle)[:2]) < 0.1
        assert 0.3 < np.linalg.norm((stopped - middle)[:2]) < 4
