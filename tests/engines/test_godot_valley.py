"""A composed valley as a level, in Godot. Points have Godot's axes."""

import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from artist import _registered  # noqa: F401
from drawing import draw
from engines import pictures_of, play, probe
from glades import differing, ground_height, with_role, world_points
from layering import all_copies, grow

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade

VALUES = {
    **{f"{name}.enabled": False for name in ("birds", "fish", "dragonflies", "butterflies")},
    "terrain.resolution": 225,
    "grass.enabled": True,
    "grass.budget": 5000,
    "trees.far_woods": 0,
    "flowers.enabled": False,
    "weather.drops": 0,
}
FLAT = (1, 0, 1)


def y_up(points):
    return np.asarray(points)[..., (0, 2, 1)] * (1, 1, -1)


def apart(a, b):
    return np.linalg.norm((np.asarray(a) - b) * FLAT, axis=-1)


def on_ground(scene, point):
    return np.array([point[0], ground_height(scene, point[0], -point[2]), point[2]])


@pytest.fixture(scope="module")
def valley(tmp_path_factory):
    """With a wall across its path. `report` has what happened in Godot."""
    scene, folder = grow(preset="river_valley", values=VALUES), tmp_path_factory.mktemp("valley")
    scene.frame_end = 2
    bridge = min(with_role(scene, "bridge"), key=lambda obj: np.abs(world_points(obj)).max())
    deck = y_up(world_points(bridge))
    middle = (deck.min(axis=0) + deck.max(axis=0)) / 2
    [lane] = (o for o in with_role(scene, "path") if o["glade_feature"] == bridge["glade_made_by"])
    line = y_up([lane.matrix_world @ vertex.co for vertex in lane.to_mesh().vertices])
    lane.to_mesh_clear()
    others = (o for o in scene.objects if "glade_feature" in o and o.type == "MESH")
    houses = y_up([obj.matrix_world.translation for obj in others])
    waters = np.vstack([y_up(world_points(obj)) for obj in with_role(scene, "water")])[::40]
    inner = np.flatnonzero(np.abs(line[:-1]).max(axis=1) < 80)
    at = max(inner, key=lambda row: apart(np.vstack([houses, waters]), line[row]).min())
    ahead = (line[at + 1] - line[at]) * FLAT / apart(line[at + 1], line[at])
    aside = np.cross(ahead, (0, 1, 0))
    draw("wall", [(x, -z) for x, _, z in line[at] + np.outer((-7, 0, 7), aside)])
    glade.rebuild(scene)
    export_glade(scene, folder, targets=["godot"])

    layers = (obj for obj in with_role(scene, "layer") if obj["glade_copy_role"] == "tree")
    found = all_copies()
    trees = y_up(np.vstack([found[obj["glade_layer"]][:, :3, 3] for obj in layers]))
    trunk = min(trees, key=lambda tree: apart(line, tree).min() + 0.05 * apart(tree, middle))
    house = with_role(scene, "cottage")[0]
    places = SimpleNamespace(
        trunk=trunk,
        wall=line[at] + 4 * aside,
        house=y_up(house.matrix_world.translation),
        edge=np.array([150, 0, 0]),
    )
    sides = {"trunk": (2.5, 0, 0), "wall": 2 * ahead, "house": (7, 0, 0), "edge": (-54, 0, 0)}
    steps = {
        name: ["bump", on_ground(scene, place + sides[name]), place, 3]
        for name, place in vars(places).items()
    }
    path = f"Glade/Paths/{lane.name} {lane['glade_feature']}"
    row = apart(line, middle).argmin()
    along = (line[row + 1] - line[row]) * FLAT / apart(line[row + 1], line[row])
    # Beside the bridge, so that the straight way between them is through the river.
    beside = (middle + side * np.cross(along, (0, 1, 0)) for side in (-5, 5))
    pairs = ([on_ground(scene, each + way * along) for way in (-9, 9)] for each in beside)
    banks = max(pairs, key=lambda pair: min(point[1] for point in pair))
    steps = {"keys": ["press", ["W"], 1], "nodes": ["nodes"], **steps}
    steps |= {"lane": ["follow", path, False, 6.0], "way": ["navigate", *banks]}
    report = play(folder / "godot", folder, steps)
    return SimpleNamespace(
        report=report,
        project=folder / "godot",
        places=places,
        path=path,
        deck=deck,
        middle=middle,
        banks=banks,
        ahead=ahead,
        meadow=on_ground(scene, line[at] + 4 * aside + 4 * ahead),
        house=y_up(world_points(house)),
    )


def test_the_game_opens_with_the_walker_on_a_path_and_w_leads_toward_the_bridge(valley):
    keys = valley.report["keys"]
    first, last = keys["track"][0], keys["track"][-1]
    assert keys["camera"] == "Walker/Orbit/Camera"
    assert first["material"] in ("dirt", "stone", "wood")
    assert last["stands"]
    assert apart(first["at"], valley.middle) - apart(last["at"], valley.middle) > 2


def test_the_walker_follows_the_path_from_end_to_end_and_over_the_bridge(valley):
    points, track = valley.report["nodes"][valley.path]["points"], valley.report["lane"]
    assert len(track) == len(points) > 300
    assert min(np.abs(np.multiply(points[end], FLAT)).max() for end in (0, -1)) > 90
    assert apart(track[-1]["at"], points[-1]) < 0.31
    assert np.abs(np.array([each["at"] for each in track]) - points)[:, 1].max() < 0.3
    assert any(name.startswith("Glade/Bridges/Gate") for name in valley.report["nodes"])
    assert not any(each["depth"] or each["is_in_area"] for each in track)
    on_top = min(track, key=lambda each: apart(each["at"], valley.middle))
    boards = valley.deck[apart(valley.deck, on_top["at"]) < 0.35]
    assert on_top["at"][1] == pytest.approx(boards[:, 1].max(), abs=0.1)
    assert on_top["at"][1] > on_top["level"] + 0.3
    assert on_top["material"] in ("stone", "wood")
    assert np.linalg.norm(on_top["flow"]) > 0.1


def test_a_trunk_stops_the_walker(valley):
    stop = valley.report["trunk"]
    assert "Glade/Level" in stop["met"]
    assert 0.3 < apart(stop["at"], valley.places.trunk) < 1.3


def test_a_wall_stops_the_walker(valley):
    stop = valley.report["wall"]
    assert stop["met"]
    assert 0.35 < (stop["at"] - valley.places.wall) @ valley.ahead < 0.95


def test_the_house_stops_the_walker(valley):
    stop, house = valley.report["house"], valley.house
    assert "Glade/Buildings/Cottage" in stop["met"]
    low = house[house[:, 1] < stop["at"][1] + 1.3]
    assert apart(low, stop["at"]).min() < 0.9
    assert apart(stop["at"], valley.places.house) > 1.8


def test_the_edge_of_the_land_stops_the_walker(valley):
    stop = valley.report["edge"]
    assert stop["met"].endswith("Edge")
    assert 99 < stop["at"][0] < 100
    assert stop["at"][1] == pytest.approx(stop["ground"], abs=0.2)


def test_a_navigation_mesh_bakes_and_its_way_leads_over_the_bridge(valley):
    way = np.array(valley.report["way"])
    assert apart(way[[0, -1]], valley.banks).max() < 1
    between = np.linspace(way[:-1], way[1:], 20).reshape(-1, 3)
    top = between[apart(between, valley.middle).argmin()]
    on_top = min(valley.report["lane"], key=lambda each: apart(each["at"], valley.middle))
    assert apart(top, valley.middle) < 0.9
    assert top[1] == pytest.approx(on_top["at"][1], abs=0.35)


def test_the_walker_parts_the_grass(valley, tmp_path):
    project = shutil.copytree(valley.project, tmp_path / "godot")
    x, y, z = valley.meadow
    held = {
        "Walker:process_mode": "4",
        "Walker/Look:visible": "false",
        "Viewer:camera": "-1",
        "Viewer:current": "true",
        "Viewer:fov": "50.0",
        "Viewer:rotation": "Vector3(-1.57, 0, 0)",
        "Viewer:position": f"Vector3({x}, {y + 4}, {z})",
    }
    shots = {
        name: {
            "roles": ["grass"],
            "set": held | {"Walker:position": f"Vector3({x + off}, {y}, {z})"},
        }
        for name, off in (("away", 20), ("there", 0))
    }
    away, there = pictures_of(probe(project, tmp_path, shots, size=(96, 96), walker=True)).values()
    assert differing(away[33:63, 33:63], there[33:63, 33:63]) > 0.3
    assert differing(away[:12], there[:12]) == 0
