"""The web kit under the quest profile, in a WebXR session of Meta's emulator."""

import numpy as np
import pytest
from browser import CANVAS, chromium, decoded, heaviest_frames, heaviest_on_the_land, served
from exports import tiny
from glades import add_ball, empty_scene, glowing, ground_height, look_from
from layering import grow, layer

from glade.glade_addon import scene as glade
from glade.glade_addon.export import PROFILES, export_glade
from glade.glade_addon.recipe import load_preset

EYE_PIXELS = 160
HEAD = "viewer.headset.view.camera.matrix"
START, BALL_AHEAD = (3, -8), 0.5


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """The camera looks along X at a red ball, which is at the height of a standing user's eyes."""
    scene = tiny("terrain", "grass", "pond", "sky", terrain__resolution=33, sky__hour=12.0)
    floor, (x, y) = ground_height(scene, *START), START
    add_ball(scene, (x + BALL_AHEAD, y, floor + 1.6), 0.06, glowing((1, 0, 0)))
    look_from(scene, (x, y, floor + 5), (x + 9, y, floor))
    folder = tmp_path_factory.mktemp("headset")
    export_glade(scene, folder, "quest", ["web"])
    with served(folder) as server, chromium() as page:
        page.add_headset()
        assert page.open(server.url, (2 * EYE_PIXELS, EYE_PIXELS), frame=1) == ""
        page.enter_headset()
        page.next_frame()
        yield page, floor


def head(page):
    page.next_frame()
    return np.reshape(page.next_frame(HEAD), (4, 4)).T


def push(page, hand, across, back):
    """Holds a stick for a few frames."""
    for values in ([across, back], [0, 0]):
        page.run(f"quest.controllers.{hand}.updateAxes('thumbstick', ...values)", values=values)
        matrix = head(page)
    return matrix


def test_each_eye_has_its_own_view_from_above_the_ground(session):
    page, floor = session
    assert head(page)[:3, 3] == pytest.approx([*START, floor + 1.6], abs=0.06)
    eyes = np.hsplit(decoded(page.next_frame(CANVAS)), 2)
    columns = []
    for eye in eyes:
        rows, across = np.nonzero((eye[..., 0] > 0.9) & (eye[..., 1:] < 0.1).all(axis=-1))
        assert rows.mean() == pytest.approx(EYE_PIXELS / 2, abs=8)
        columns.append(across.mean())
        (_, green, blue), (_, low_green, low_blue) = eye[:20].mean((0, 1)), eye[-20:].mean((0, 1))
        assert blue > green
        assert low_green > low_blue
    apart, angle = page.run("return [quest.ipd, quest.fovy]")
    focal = EYE_PIXELS / 2 / np.tan(angle / 2)
    assert columns[0] - columns[1] == pytest.approx(focal * apart / BALL_AHEAD, abs=1)


def test_the_sticks_walk_and_turn_and_the_trigger_moves_on(session):
    page, _ = session
    # Frames come sooner with nothing in them.
    page.run("viewer.hiddenRoles = new Set(['terrain', 'hills', 'grass', 'pond'])")
    start = head(page)
    walked = push(page, "left", 0, 1)  # Backward, since the ball is solid.
    step = walked[:2, 3] - start[:2, 3]
    assert step[0] < -0.02
    assert step[1] == pytest.approx(0, abs=1e-3)
    turned = push(page, "right", 1, 0)
    assert -turned[:3, 2] == pytest.approx([np.cos(np.pi / 6), -0.5, 0], abs=1e-3)
    assert turned[:3, 3] == pytest.approx(walked[:3, 3], abs=1e-3)
    for value in (1, 0):
        page.run("quest.controllers.right.updateButtonValue('trigger', value)", value=value)
        moved = head(page)
    assert np.linalg.norm(moved[:2, 3] - turned[:2, 3]) > 1


def test_the_screen_has_its_picture_back_after_the_session(session):
    page, _ = session
    page.run("await viewer.headset.session.end()")
    picture = page.picture()
    assert picture.shape[:2] == (EYE_PIXELS, 2 * EYE_PIXELS)
    assert picture.std() > 0.05


def test_the_heaviest_preset_is_within_the_quests_budget_from_every_camera(tmp_path):
    scene = empty_scene()
    glade.create(scene, load_preset("spring_garden"))
    # A short loop is sampled sooner, and its cameras go the same way.
    scene.frame_end = 24
    assert export_glade(scene, tmp_path, "quest", ["web"]).notes == []
    most, budget = heaviest_frames(tmp_path), PROFILES["quest"].frame
    screen, headset = most["screen"], most["headset"]
    # The page's own counts, against the profile's budget and against the Quest's.
    assert 50 < screen["calls"] < headset["calls"] <= min(budget.draw_calls, 199)
    assert 300_000 < screen["triangles"] < headset["triangles"] <= min(budget.triangles, 1_499_999)


def test_dense_woods_are_within_the_quests_budget_from_all_over_the_land(tmp_path):
    """Its cameras are in the open, so they alone would not show the export the heaviest frame."""
    woods = layer("conifer", 0.13, noise=[0.5, 1], noise_size=60, noise_edge=0.02)
    values = {"terrain.size": 200, "trees.leaf_density": 1.0}
    scene = grow(woods, values=values)
    scene.frame_end = 2
    summary = export_glade(scene, tmp_path, "quest", ["web"])
    assert (summary.notes, summary.counts["trees"] > 2000) == ([], True)
    most, budget = heaviest_on_the_land(tmp_path, 3), PROFILES["quest"].frame
    assert most["calls"] <= budget.draw_calls
    assert 400_000 < most["triangles"] <= budget.triangles
