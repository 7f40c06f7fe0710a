"""One keyed month takes a place through a year, in EEVEE, the player and both kits."""

from itertools import pairwise
from types import SimpleNamespace

import bpy
import numpy as np
import player_runs
import pytest
from artist import _registered  # noqa: F401
from browser import chromium, served
from engines import pictures_of, probe
from exports import without_shadows
from glades import change, look_from, only, pixel_of, render, with_key, with_role, world_points
from references import difference

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import action_curves
from glade.glade_addon.export import export_glade
from glade.glade_addon.geometry.maths import unit

SIZE, STEPS = (96, 72), 20
# The year runs from July to July, with STEPS frames to a month. Then the meadow is keyed to violet.
LAST = 1 + 12 * STEPS
VIOLET = LAST + 1
SECTIONS = ("season", "terrain", "grass", "flowers", "trees", "pond", "sky")
STILL = {"sky__clouds": 0.0, "pond__ripples": 0.0, "look__bloom": 0.0, "look__foreground": 0.0}
FEW = {"trees__count": 1, "trees__bushes": 0, "pond__stones": 0, "grass__blades": 6000}


def frame_of(month):
    return 1 + round((month - 7) * STEPS)


MONTHS = {"summer": 7, "autumn": 10.6, "winter": 13.5, "spring": 16.5}
# Frames that follow one another: as leaves fall, and across the wrap as the pond freezes.
PAIRS = [(frame_of(month), frame_of(month) + 1) for month in (11.3, 12.95)]
BARE = frame_of(15.0)
SHOWN = [*map(frame_of, MONTHS.values()), BARE, *np.ravel(PAIRS).tolist(), VIOLET]


def keyed_year():
    scene = only(*SECTIONS, **STILL, **FEW)
    root = glade.find_root(scene)
    keys = [("season_month", 1, 7.0), ("season_month", LAST, 19.0)]
    keys += [
        ("look_meadow", LAST, root["look_meadow"][:]),
        ("look_meadow", VIOLET, (0.6, 0.3, 0.9)),
    ]
    for name, frame, value in keys:
        root[name] = value
        root.keyframe_insert(f'["{name}"]', frame=frame)
    for curve in action_curves(root.animation_data.action):
        for point in curve.keyframe_points:
            point.interpolation = "LINEAR"
    glade.rebuild(scene)
    scene.frame_end, scene.eevee.use_shadows = VIOLET + 1, False
    return scene


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    scene, folder = keyed_year(), tmp_path_factory.mktemp("year")
    tree = np.array(with_key(scene.objects, "tree/great").location)
    pond = world_points(with_role(scene, "pond")[0]).mean(axis=0)
    away = unit((pond - tree) * (1, 1, 0))
    look_from(scene, pond + 5.5 * away + (0, 0, 2.6), tree, 20).name = "year"

    def shown(frame):
        scene.frame_set(frame)
        return render(scene, folder, SIZE)

    eevee = {frame: shown(frame) for frame in SHOWN}
    parts = {
        "crown": tree + (0, 0, 7),
        "pond": pond + 1.5 * away[[1, 0, 2]] * (1, -1, 0),
        "grass": pond + 7 * away[[1, 0, 2]] * (1, -1, 0) - 9 * away,
    }
    parts["mirrored crown"] = parts["crown"] * (1, 1, -1) + (0, 0, 2 * pond[2])
    pixels = {name: pixel_of(scene, point) for name, point in parts.items()}
    crops = {name: np.s_[y - 4 : y + 4, x - 6 : x + 6] for name, (y, x) in pixels.items()}
    scene.frame_set(1)

    export_glade(scene, folder / "export", targets=["player", "godot", "web"])
    every = player_runs.run(player_runs.frames, folder / "export", range(1, LAST + 1), SIZE)
    index = without_shadows(folder / "export")
    return SimpleNamespace(
        folder=folder / "export", index=index, eevee=eevee, every=every, crops=crops
    )


def in_eevee(year, _):
    return year.eevee


def in_player(year, _):
    return player_runs.run(player_runs.frames, year.folder, SHOWN, SIZE)


def in_godot(year, folder):
    fps, camera = year.index["timeline"]["fps"], year.index["camera"]
    shots = {str(frame): {"camera": camera, "time": (frame - 1) / fps} for frame in SHOWN}
    shots["held"] = {"camera": camera, "time": 0, "controls": {"season_month": MONTHS["winter"]}}
    found = pictures_of(probe(year.folder / "godot", folder, shots, size=SIZE))
    assert difference(found["held"], found[str(frame_of(MONTHS["winter"]))]) < 0.005
    return {frame: found[str(frame)] for frame in SHOWN}


def on_the_web(year, _):
    with served(year.folder) as server, chromium() as page:
        assert page.open(server.url, SIZE, frame=1) == ""
        found = {frame: page.show("year", frame) for frame in SHOWN}
        page.show("year", 1)
        page.run(
            """
            const slider = document.querySelector("input[name=season_month]");
            slider.value = 1.5;
            slider.dispatchEvent(new Event("input"));
            """
        )
        assert difference(page.picture(), found[frame_of(MONTHS["winter"])]) < 0.005
    return found


@pytest.mark.parametrize("runtime", [in_eevee, in_player, in_godot, on_the_web])
def test_the_year_shows_as_in_eevee_with_no_pop(year, runtime, tmp_path):
    found = runtime(year, tmp_path)

    def colour(frame, part):
        return found[frame][year.crops[part]][..., :3].mean(axis=(0, 1))

    summer, autumn, winter, spring = map(frame_of, MONTHS.values())
    red, green, blue = range(3)
    assert colour(summer, "crown").argmax() == colour(summer, "grass").argmax() == green
    assert colour(autumn, "crown").argmax() == colour(spring, "crown").argmax() == red
    assert colour(spring, "crown")[blue] > colour(autumn, "crown")[blue] + 0.2
    assert colour(winter, "grass").min() > colour(summer, "grass").min() + 0.2
    assert colour(winter, "pond")[red] > colour(summer, "pond")[red] + 0.1
    assert colour(VIOLET, "grass")[blue] > colour(summer, "grass")[blue] + 0.1
    for first, second in PAIRS:
        assert difference(found[first], found[second]) < 0.08 * difference(
            found[summer], found[winter]
        )
    for frame in SHOWN:
        assert difference(found[frame], year.eevee[frame]) < 0.03, frame


def test_eevees_mirror_shows_no_leaves_on_a_bare_tree(year):
    def blue(frame):
        return year.eevee[frame][year.crops["mirrored crown"]][..., 2].mean()

    assert blue(BARE) > blue(frame_of(MONTHS["summer"])) + 0.02


def test_no_frame_of_the_year_pops_with_shadows_and_it_ends_where_it_began(year):
    frames = list(year.every.values())
    for part, crop in {"whole": ..., **year.crops}.items():
        widest = max(difference(frames[0], each, crop) for each in frames)
        steps = [difference(*pair, crop) for pair in pairwise(frames)]
        assert max(steps) < (0.1 if part == "whole" else 0.25) * widest, part
    assert difference(frames[0], frames[-1]) < 0.002


def test_with_seasons_off_the_month_changes_no_pixel_even_of_a_material_edited_with_them_on(
    tmp_path,
):
    scene = only("season", "terrain", "grass", "sky", **STILL)
    with_key(bpy.data.materials, "ground").node_tree.nodes.new("ShaderNodeValue")
    scene.eevee.use_shadows, pictures = False, []
    for month in (7.0, 1.5):
        change(scene, season__enabled=False, season__month=month)
        pictures.append(render(scene, tmp_path, SIZE))
    assert (pictures[0] == pictures[1]).all()
    assert np.median(pictures[1][-20:], axis=(0, 1)).argmax() == 1
