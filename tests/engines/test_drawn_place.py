"""Two paths, two ponds at different levels and a layer, in the player and both kits."""

from types import SimpleNamespace

import bpy
import numpy as np
import player_runs
import pytest
from artist import _registered  # noqa: F401
from browser import chromium, served
from drawing import blank, draw, draw_pond, waters
from engines import pictures_of, probe
from exports import without_shadows
from glades import add_ball, glowing, ground_height, look_from, pixel_of
from played import Played

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade

SIZE = (256, 144)
PATHS = ([(-9, -9), (5, -10), (24, -8)], [(-9, 9), (8, 10), (24, 8)])
PONDS = {"west": (-1, 0), "east": (22, 0)}
# A red ball hangs this many metres above the middle of each pond.
BALL_HEIGHT = 1.2


def drawn_place():
    land = {"terrain__landform": "clearing", "terrain__relief": 4.0, "terrain__resolution": 121}
    calm = {"pond__ripples": 0.0, "sky__clouds": 0.0, "look__bloom": 0.0}
    scene = blank(**land, **calm, grass__blades=2000)
    for points in PATHS:
        draw("path", points)
    for centre in PONDS.values():
        pond = scene.glade.features[draw_pond(centre, 3.2).name]
        pond.reeds = pond.stones = pond.lilies = 0
    bpy.ops.glade.add_layer(asset="rock")
    scene.glade.layers[0].density, scene.glade.layers[0].size = 0.01, (1.2, 1.5)
    glade.rebuild(scene)
    scene.frame_end = 2
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    return scene


def layer_copies():
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    return [
        each.matrix_world.translation[:]
        for each in instances
        if each.is_instance and each.parent.get("glade_role") == "layer"
    ]


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Its export, and the pixels at which each camera should see its parts."""
    scene, folder = drawn_place(), tmp_path_factory.mktemp("place")
    middles = {name: np.array(row[:3]) for name, row in zip(PONDS, waters(scene), strict=True)}
    red, between = glowing((1, 0, 0)), np.mean([*middles.values()], axis=0)
    for middle in middles.values():
        add_ball(scene, middle + (0, 0, BALL_HEIGHT), 0.7, red).visible_shadow = False
    eyes = {
        "west": middles["west"] + (-14, 0, 16),
        "east": middles["east"] + (14, 0, 16),
        "between": between + (0, -22, 18),
    }
    images = {}
    for camera, eye in eyes.items():
        look_from(scene, eye, between, 24).name = camera
        for pond, middle in middles.items():
            images[camera, pond] = pixel_of(scene, middle - (0, 0, BALL_HEIGHT))

    def on_ground(points):
        return [pixel_of(scene, (x, y, ground_height(scene, x, y))) for x, y in points]

    look_from(scene, between + (0, 0, 32), between, 24).name = "above"
    copies = layer_copies()
    pixels = [pixel_of(scene, copy) for copy in copies]
    export_glade(scene, folder, targets=["player", "godot", "web"])
    # Shadows are not under test, and are slow in software.
    without_shadows(folder)
    return SimpleNamespace(
        folder=folder,
        played=Played(folder),
        cameras=[*eyes, "above"],
        levels=[middle[2] for middle in middles.values()],
        images=images,
        paths=[on_ground(points) for points in PATHS],
        verges=[on_ground(np.add(points, (0, 2))) for points in PATHS],
        copies=copies,
        rocks=[
            (row, column) for row, column in pixels if 0 < row < SIZE[1] and 0 < column < SIZE[0]
        ],
    )


def in_player(place, _):
    shots = {name: (name, 1) for name in place.cameras}
    found = player_runs.run(
        player_runs.pictures, place.folder, shots, SIZE, {"bare": ("above", ["layer"])}
    )
    return found["whole"] | found["without"]


def in_godot(place, folder):
    index = place.played.index
    numbers = {camera["name"]: number for number, camera in enumerate(index["cameras"])}
    shots = {name: {"camera": numbers[name]} for name in place.cameras}
    roles = {entry["role"] for entry in (*index["objects"], *index["scatters"], index["land"])} - {
        "layer"
    }
    shots["bare"] = shots["above"] | {"roles": sorted(roles)}
    return pictures_of(probe(place.folder / "godot", folder, shots, size=SIZE))


def on_the_web(place, _):
    with served(place.folder) as server, chromium() as page:
        assert page.open(server.url, SIZE, frame=1) == ""
        found = {name: page.show(name, 1) for name in place.cameras}
        return found | {"bare": page.show("above", 1, ["layer"])}


def test_the_export_has_both_levels_and_every_copy(place):
    low, high = sorted(place.levels)
    assert high > low + 0.5
    heights = [level["height"] for level in place.played.index["mirrors"]]
    assert heights == pytest.approx([low, high], abs=1e-3)
    origins = np.vstack([*map(place.played.origins, place.played.with_role("scatters", "layer"))])
    assert len(origins) == len(place.copies)
    assert origins.mean(axis=0) == pytest.approx(np.mean(place.copies, axis=0), abs=0.01)


@pytest.mark.parametrize("runtime", [in_player, in_godot, on_the_web])
def test_it_plays(place, runtime, tmp_path):
    pictures = runtime(place, tmp_path)

    bare = pictures["bare"]
    for path, verge in zip(place.paths, place.verges, strict=True):
        for on, beside in zip(path, verge, strict=True):
            assert bare[on][0] > bare[on][1], "earth is redder than it is green"
            assert bare[beside][0] < bare[beside][1]

    assert len(place.rocks) > 5
    changed = np.abs(pictures["above"] - bare)
    # A rock's very middle may be moss, as green as the turf.
    assert min(changed[r - 1 : r + 2, c - 1 : c + 2].max() for r, c in place.rocks) > 0.06

    for (camera, pond), at in place.images.items():
        red, green, blue = pictures[camera][at]
        if camera in (pond, "between"):
            assert red > 0.72 * green, f"from {camera}, the {pond} pond mirrors its ball"
        else:
            assert red < 0.62 * green, f"from {camera}, the {pond} pond mirrors the sky"
            assert blue > 0.6
