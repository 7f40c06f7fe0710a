"""A visitor on the web page, with a mouse, keys or fingers. No frame is really drawn."""

import time
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import bpy
import numpy as np
import pytest
from artist import _registered  # noqa: F401
from browser import WITHOUT_DRAWING, chromium, served
from drawing import blank, draw, draw_pond, waters
from glades import add_ball, glowing, ground_height, look_from, with_role, world_points
from mathutils.bvhtree import BVHTree

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade

SIZE, PHONE = (640, 240), (360, 640)
EYE_HEIGHT = 1.6
COTTAGE, BALL, POND, TRUNK = (-17, 5), (-10, -18), (14, -16), (16, 2)
CAMERA = "viewer.draw(); return viewer.cameras.camera"
# Linking a shader is most of what a visit costs in software, and no test here looks at a picture.
WITHOUT_SHADERS = """for (const name of ["compileShader", "linkProgram", "useProgram"])
    WebGL2RenderingContext.prototype[name] = () => {};
WebGL2RenderingContext.prototype.getProgramParameter = function (_, name) {
    return name === this.LINK_STATUS;
}"""


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """A stream runs south from a cliff. One path bridges it, and another climbs the cliff."""
    off = {f"{name}__enabled": False for name in ("grass", "weather")}
    scene = blank(**off, trees__leaf_density=0.3, season__enabled=True)
    draw("cliff", [(-14, 14), (14, 14)])
    scene.glade.features[draw_pond(POND, 5).name].depth = 2
    draw("stream", [(0, 9), (0, -22)])
    draw("path", [(-12, -4), (12, -4)])
    draw("path", [(7, 2), (7, 22)])
    draw("wall", [(-12, -12), (-4, -12)])
    draw("cottage", [COTTAGE])
    scene.frame_end = 12
    glade.rebuild(scene)
    bpy.ops.glade.plant(location=(*TRUNK, ground_height(scene, *TRUNK)))
    add_ball(scene, (*BALL, ground_height(scene, *BALL) + 0.6), 1.5, glowing((1, 1, 1)))
    look_from(scene, (3, -24, 9), (0, 0, 0), 20).name = "Second"
    look_from(scene, (-5, -9, ground_height(scene, -5, -9) + 3), (0, 0, 0)).name = "First"
    folder = tmp_path_factory.mktemp("visit")
    export_glade(scene, folder, targets=["web"])
    with served(folder) as server, chromium() as page:
        page.call("evaluateOnNewDocument", f"{WITHOUT_DRAWING};{WITHOUT_SHADERS}")
        yield SimpleNamespace(scene=scene, folder=folder, url=server.url, page=page)


def opened(place, size, device, **query):
    """The page at its first camera. It is loaded again only for another device."""
    page = place.page
    if query or page.device != device or not page.run("return Boolean(window.viewer)"):
        page.call("goto", "about:blank")
        page.device = device
        assert page.open(place.url, size, **query or {"frame": 1}) == ""
    if page.run("return !document.querySelector('#settings').hidden"):
        page.call("click", "#open-settings")
    page.call("select", "#camera", "First")
    page.run("viewer.draw()")
    return page


@pytest.fixture
def page(place):
    return opened(place, SIZE, {})


@pytest.fixture
def phone(place):
    return opened(place, PHONE, {"hasTouch": True, "isMobile": True})


@pytest.fixture
def walk(page):
    def walk(start, end, seconds=12, pace=1):
        """Where the feet are in each frame."""
        track = page.probe("walk.mjs", "walk", [*start, 90], [*end], seconds, pace)
        return np.array(track) - (0, 0, EYE_HEIGHT)

    return walk


def eye_of(page):
    return np.array(page.run(CAMERA)["matrix"][12:15])


def height_of(place, eye):
    return eye[2] - ground_height(place.scene, *eye[:2])


def drag(page, start, end, button="left"):
    page.call("mouse.move", *start)
    page.call("mouse.down", {"button": button})
    page.call("mouse.move", *end, {"steps": 2})
    page.call("mouse.up", {"button": button})


def scroll(page, notches):
    """One is real, and the rest are copies of it, which take no frame each."""
    page.run("window.notch = new Promise((done) => addEventListener('wheel', done, {once: true}))")
    page.call("mouse.move", 300, 60)
    page.call("mouse.wheel", {"deltaY": 100 * int(np.sign(notches))})
    page.run(
        """const first = await notch;
        while (--count) viewer.canvas.dispatchEvent(new WheelEvent("wheel", first))""",
        count=abs(notches),
    )


def swipe(page, start, end):
    page.call("touchscreen.touchStart", *start)
    for point in np.linspace(start, end, 5)[1:]:
        page.call("touchscreen.touchMove", *point)
    # A finger that lifts while it moves flings the list, and the next tap only stops that.
    time.sleep(0.2)
    page.call("touchscreen.touchEnd")


def middle_of(page, selector):
    box = page.run("return document.querySelector(s).getBoundingClientRect().toJSON()", s=selector)
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def text_of(page, selector):
    return page.run("viewer.draw(); return document.querySelector(s).textContent", s=selector)


def test_scrolling_out_stays_above_the_hills(place, page):
    lifted = []
    for x, y in ((4, 0), (0, 4), (-4, 0), (0, -4)):
        page.run("viewer.cameras.orbit([x, y, 0.6], [0, 0, 0.6])", x=x, y=y)
        for _ in range(3):
            scroll(page, 15)
            eye = eye_of(page)
            assert height_of(place, eye) > 0.1
        assert np.hypot(*eye[:2]) > 100
        lifted.append(eye[2])
    assert max(lifted) > 3, "some hill was in the way"


def test_after_scrolling_in_or_panning_it_still_steers_and_pivots_above_the_ground(place, page):
    def check():
        before = eye_of(page)
        assert height_of(place, before) > 0.2
        assert height_of(place, page.run("return viewer.cameras.steered.target")) > -0.1
        drag(page, (300, 60), (340, 60))
        turned = eye_of(page)
        assert np.linalg.norm(turned - before) > 0.5
        scroll(page, 3)
        assert np.linalg.norm(eye_of(page) - turned) > 0.3

    scroll(page, -200)
    check()
    for _ in range(2):
        drag(page, (300, 150), (300, 5), "right")
    check()


def test_the_timeline_shows_the_frame_and_each_slider_its_value(page):
    page.call("focus", "#timeline")
    for _ in range(4):
        page.call("keyboard.press", "ArrowRight")
    assert text_of(page, "#frame") == "5 / 12"
    assert page.run("return viewer.time - viewer.glade.timeOf(5)") == 0
    page.call("click", "#open-settings")
    page.call("focus", "[name=season_month]")
    page.call("keyboard.press", "Home")
    assert text_of(page, "[name=season_month] + .value") == "January"
    page.run("Object.assign(viewer.controls, {sky_hour: 18.5, weather_rain: 0.25})")
    assert text_of(page, "[name=sky_hour] + .value") == "18:30"
    assert text_of(page, "[name=weather_rain] + .value") == "0.25"


def test_the_menu_has_glades_cameras_by_their_short_names(page):
    names = page.run("return [...document.querySelector('#camera')].map((each) => each.text)")
    assert {"First", "Second", "Orbit"} <= set(names)


def test_the_keys_walk_and_the_mouse_looks_round(place, page):
    page.call("click", "#walk")
    first = page.run(CAMERA)["matrix"]
    drag(page, (300, 60), (200, 60))
    matrix = page.run(CAMERA)["matrix"]
    assert matrix[12:15] == first[12:15]
    assert np.cross(first[:3], matrix[:3])[2] > 0.5, "it has turned to the left"
    page.call("keyboard.down", "w")
    assert_walks_ahead(place, page, matrix, lambda: page.call("keyboard.up", "w"))


def test_a_key_starts_a_walk_shift_runs_and_a_camera_ends_it(page):
    def metres_a_second():
        return page.run("""const {cameras, glade} = viewer;
            const [x, y] = cameras.walker.eye;
            cameras.update(glade.moment(0), 1, 0.1);
            return 10 * Math.hypot(cameras.walker.eye[0] - x, cameras.walker.eye[1] - y)""")

    # Or it would walk on between the steps of this test.
    page.run("viewer.stop()")
    page.call("keyboard.down", "a")
    usual = metres_a_second()
    page.call("keyboard.down", "Shift")
    fast = metres_a_second()
    for key in ("a", "Shift"):
        page.call("keyboard.up", key)
    page.run("viewer.start()")
    assert 1 < usual < fast / 2
    assert metres_a_second() == 0
    page.call("select", "#camera", "Second")
    assert eye_of(page) == pytest.approx((3, -24, 9))


def assert_walks_ahead(place, page, matrix, let_go):
    x, y = matrix[12:14]
    page.wait(
        f"Math.hypot(viewer.cameras.walker.eye[0] - {x}, viewer.cameras.walker.eye[1] - {y}) > 0.3"
    )
    let_go()
    page.wait("!viewer.cameras.walker.isMoving")
    eye = eye_of(page)
    step = eye[:2] - (x, y)
    assert step / np.linalg.norm(step) == pytest.approx(-np.array(matrix[8:10]), abs=0.05)
    assert height_of(place, eye) == pytest.approx(EYE_HEIGHT, abs=0.06)


def test_a_walker_crosses_the_bridge(place, walk):
    track = walk((-8, -4), (8, -4))
    assert track[-1, :2] == pytest.approx((8, -4), abs=0.2)
    feet = track[np.abs(track[:, 0]).argmin()]
    (bridge,) = with_role(place.scene, "bridge")
    faces = [face.vertices for face in bridge.data.polygons]
    deck, *_ = BVHTree.FromPolygons(world_points(bridge), faces).ray_cast(
        feet + (0, 0, 1), (0, 0, -1)
    )
    assert feet[2] == pytest.approx(deck.z, abs=0.1)
    assert height_of(place, feet) > 0.3


def test_a_walker_climbs_the_steps_but_not_the_cliff(place, walk):
    low, high = sorted(((7, 4), (7, 21)), key=lambda at: ground_height(place.scene, *at))
    track = walk(low, high)
    assert track[-1, :2] == pytest.approx(high, abs=0.2)
    rise = track[-1, 2] - track[0, 2]
    assert rise > 1.5
    assert np.abs(np.diff(track[:, 2])).max() < 0.15
    beside = walk((-5, low[1]), (-5, high[1]), 8)
    assert beside[-1, 2] - beside[0, 2] < rise / 2


def test_wading_is_slower_and_on_the_bed(place, walk):
    track = walk((-4, -17), (4, -17))
    assert track[-1, :2] == pytest.approx((4, -17), abs=0.2)
    middle = np.abs(track[:, 0]).argmin()
    assert height_of(place, track[middle]) == pytest.approx(0, abs=0.1)
    speeds = np.diff(track[:, 0])
    assert speeds[middle] < 0.95 * speeds[2]


@pytest.mark.parametrize("pace", [1, 20])
def test_a_wall_a_house_and_the_artists_object_stop_a_walker(walk, pace):
    assert -12.9 < walk((-8, -15), (-8, -9), 4 / pace**0.5, pace)[:, 1].max() < -12.2
    for (x, y), half in ((COTTAGE, 1.5), (BALL, 1.5)):
        for east, north in ((6, 0), (-6, 0), (0, -5)):
            track = walk((x + east, y + north), (x, y), 4 / pace**0.5, pace)
            assert half < np.hypot(*(track[:, :2] - (x, y)).T).min() < 4.5


def test_a_trunk_stops_a_walker(walk):
    track = walk((TRUNK[0] - 3, TRUNK[1]), TRUNK, 4)
    assert 0.25 < np.hypot(*(track[:, :2] - TRUNK).T).min() < 1.2


def test_deep_water_stops_a_walker(place, walk):
    water = waters(place.scene)[-1][2]
    assert water - ground_height(place.scene, *POND) > 1.4
    track = walk((POND[0], POND[1] + 8), POND)
    assert 1 < water - track[:, 2].min() < 1.25


def test_the_lands_edge_stops_a_walker(place, walk):
    edge = place.scene.glade.terrain.size / 2
    assert -edge < walk((-20, -8), (-99, -8), 6)[-1, 0] < 0.5 - edge


def test_a_walk_starts_beside_the_house_and_not_in_or_on_it(place, walk):
    (feet,) = walk(COTTAGE, COTTAGE, 0.01)
    assert 1.5 < np.hypot(*feet[:2] - COTTAGE) < 5
    assert height_of(place, feet) < 0.45


def test_the_address_follows_the_view_and_a_reload_gives_it_back(place):
    page = opened(place, SIZE, {}, Frame=3, SKY_HOUR=7, hide="Sky", source="a friend")
    page.call("select", "#camera", "Second")
    page.run("viewer.controls.weather_rain = 0.5")
    state = """const {glade, time, playing, controls, hiddenRoles} = viewer;
        return [glade.frameAt(time), playing, controls, ...hiddenRoles]"""
    for key in ("camera", "orbit", "walk"):
        if key == "walk":
            page.call("click", "#walk")
        if key != "camera":
            drag(page, (300, 60), (330, 70))
        camera = page.run(CAMERA)
        # The page writes its address a moment after it draws.
        page.run("await new Promise((done) => setTimeout(done, 500))")
        query = parse_qs(urlsplit(page.run("return location.href")).query)
        assert (key in query, query["source"]) == (True, ["a friend"])
        page.call("reload")
        page.wait("!document.querySelector('#status').textContent")
        controls = {"sky_hour": 7, "weather_rain": 0.5}
        assert page.run(state) == [pytest.approx(3), False, controls, "sky"]
        for name, matrix in page.run(CAMERA).items():
            assert matrix == pytest.approx(camera[name], abs=5e-3)


def test_embedded_it_leaves_scrolling_and_keys_to_the_host_until_it_is_clicked(place, tmp_path):
    page = place.page
    (tmp_path / "index.html").write_text(
        f"""<!doctype html><link rel=icon href=data:,><body style="margin: 0; height: 3000px">
        <iframe src="{place.url}/web/?frame=1" width=500 height=600
        allow="fullscreen; xr-spatial-tracking"></iframe>"""
    )

    def is_followed():
        return page.call("iframe.evaluate", "viewer.cameras.followed !== null")

    def wait_inside(condition):
        page.call("iframe.waitForFunction", condition, {"polling": 50, "timeout": 120_000})

    def wait_for_cover(is_there):
        wait_inside(f"document.querySelector('#cover').checkVisibility() == {int(is_there)}")
        # The browser aims the wheel by what it last painted.
        page.run("for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame)")

    def the_host_scrolls():
        for action in (["mouse.wheel", {"deltaY": 30}], ["keyboard.press", "ArrowDown"]):
            page.call("mouse.move", 200, 100)
            page.run("window.start = scrollY")
            page.call(*action)
            page.wait("scrollY > start")

    with served(tmp_path) as host:
        page.call("setViewport", {"width": 640, "height": 240})
        page.call("goto", host.url)
        wait_inside("window.viewer")
    wait_for_cover(True)
    the_host_scrolls()
    assert is_followed()
    page.call("mouse.click", 220, 120)
    wait_for_cover(False)
    start = page.run("return scrollY")
    page.call("mouse.wheel", {"deltaY": 30})
    wait_inside("viewer.cameras.steered")
    page.call("keyboard.press", "ArrowDown")
    wait_inside("viewer.cameras.walker")
    assert page.run("return scrollY") == start
    assert page.call("iframe.evaluate", "document.querySelector('#full-screen').checkVisibility()")
    page.call("keyboard.press", "Escape")
    wait_for_cover(True)
    page.call("mouse.click", 220, 120)
    wait_for_cover(False)
    page.call("mouse.click", 600, 100)
    wait_for_cover(True)
    the_host_scrolls()


def test_on_a_phone_the_controls_fit_a_finger_and_a_swipe_scrolls_the_sliders(phone):
    phone.call("tap", "#open-settings")
    phone.call("waitForSelector", "#settings", {"visible": True})
    boxes = phone.run("""return [...document.querySelectorAll("button, select, input")]
        .filter((each) => each.checkVisibility())
        .map((each) => ({id: each.id, ...each.getBoundingClientRect().toJSON()}))""")
    assert {"play", "timeline", "camera", "walk"} <= {box["id"] for box in boxes}
    assert next(box["width"] for box in boxes if box["id"] == "camera") > 110
    assert "vr" not in {box["id"] for box in boxes}
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert all(0 <= box["left"] < box["right"] <= PHONE[0] for box in boxes)
    start = middle_of(phone, "[name=sky_hour]")
    swipe(phone, start, start + (40, 0))
    taken = phone.run("return viewer.controls")
    assert taken["sky_hour"] > 15
    start = middle_of(phone, "[name=sky_clouds]")
    swipe(phone, start, start + (3, -90))
    phone.wait("document.querySelector('#settings').scrollTop > 30")
    assert phone.run("return viewer.controls") == taken
    phone.run("document.querySelector('[name=weather_rain]').scrollIntoView({block: 'center'})")
    phone.call("tap", "[name=weather_rain]")
    assert phone.run("return viewer.controls.weather_rain") == pytest.approx(0.5, abs=0.1)


def test_in_a_wide_frame_on_a_phone_the_controls_fit_and_leave_most_of_the_picture(phone):
    width, height = 344, 193
    phone.call("tap", "#walk")
    phone.call("waitForSelector", "#stick", {"visible": True})
    phone.call("setViewport", {"width": width, "height": height} | phone.device)
    boxes = phone.run("""return [...document.querySelectorAll("nav, #stick, nav button, select")]
        .filter((each) => each.checkVisibility())
        .map((each) => each.getBoundingClientRect().toJSON())""")
    phone.call("setViewport", {"width": PHONE[0], "height": PHONE[1]} | phone.device)
    stick, bar, *buttons = boxes
    assert 0 <= stick["top"] < stick["bottom"] <= bar["top"]
    assert bar["top"] > 0.7 * height
    assert len(buttons) == 5
    assert all(box["width"] >= 44 and box["right"] <= width for box in buttons)


def test_fingers_orbit_pinch_and_walk(place, phone):
    def away():
        return np.linalg.norm(eye_of(phone) - phone.run("return viewer.cameras.steered.target"))

    start = eye_of(phone)
    swipe(phone, (100, 200), (140, 200))
    assert np.linalg.norm(eye_of(phone) - start) > 1
    before = away()
    phone.call("touchscreen.touchStart", 150, 200)
    phone.call("touchscreen.touchStart", 250, 200)
    phone.call("touchscreen.touchMove", 50, 200)
    for _ in range(2):
        phone.call("touchscreen.touchEnd")
    assert away() == pytest.approx(before / 2, rel=0.05)

    phone.call("select", "#camera", "First")
    phone.run("viewer.draw()")
    phone.call("tap", "#walk")
    phone.call("waitForSelector", "#stick", {"visible": True})
    matrix = phone.run(CAMERA)["matrix"]
    phone.call("touchscreen.touchStart", *middle_of(phone, "#stick") - (0, 50))
    assert_walks_ahead(place, phone, matrix, lambda: phone.call("touchscreen.touchEnd"))
