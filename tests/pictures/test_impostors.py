"""Far trees as impostors, against the meshes that they take over from."""

from itertools import pairwise

import bpy
import numpy as np
import player_runs
import pytest
from artist import _registered  # noqa: F401
from glades import with_role
from layering import feet, gaps, grow, layer
from played import Played
from references import difference

from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.export import export_glade

SIZE = (64, 64)
SUMMER = {"season_month": 7, "sky_hour": 14, "wind_strength": 0}
CHANGES = {
    "dusk": {"sky_hour": 19.5},
    "autumn": {"season_month": 10.3},
    "snow": {"weather_snow_cover": 1},
}
# Azimuth and elevation, in degrees.
VIEWS = {"side": (20, 0), "back": (215, 8), "above": (100, 40), "top": (300, 80)}
MESH, IMPOSTOR = 1, -1


def add_own_tree():
    """A lopsided ball, whose top has another colour than its underside."""
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=4, radius=5)
    mesh = bpy.context.object.data
    colours = mesh.color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    for vertex, colour in zip(mesh.vertices, colours.data, strict=True):
        colour.color = (0.8, 0.1, 0.1, 1) if vertex.co.z > 0 else (0.1, 0.1, 0.8, 1)
        vertex.co = (vertex.co.x + 0.4 * vertex.co.z, 0.6 * vertex.co.y, vertex.co.z + 5)
    mesh.shade_smooth()
    material = bpy.data.materials.new("Painted")
    tree = shader_tree(material)
    paint = tree.nodes.new("ShaderNodeVertexColor")
    tree.links.new(paint.outputs[0], tree.nodes["Principled BSDF"].inputs["Base Color"])
    paint.layer_name = "Paint"
    mesh.materials.append(material)
    bpy.ops.glade.make_species(name="Ball", kind="plant", count=0)


@pytest.fixture(scope="module")
def wood(tmp_path_factory):
    values = {"terrain.size": 200, "trees.leaf_density": 1.0}
    values["season.enabled"] = True
    scene = grow(values=values)
    add_own_tree()
    kinds = {"Oaks": "thick", "Balls": "Ball"}
    layers = [layer(asset, 0.004, name=name, spacing=14) for name, asset in kinds.items()]
    grow(*layers, layer("fern", 0.002, name="Ferns"), values=values, scene=scene)
    scene.frame_end, places = 2, {name: feet(name) for name in kinds}
    for land in (*with_role(scene, "terrain"), *with_role(scene, "hills")):
        land.hide_render = True
    export_glade(scene, folder := tmp_path_factory.mktemp("wood"), targets=["player"])
    return Played(folder), folder, places


@pytest.fixture(scope="module")
def drawn(wood):
    played, folder, places = wood
    shots = {}
    for name, origins in places.items():
        # Within 55 m of the middle, a bare crown is not drawn as a haze of twigs.
        apart = np.sort(gaps(origins, origins))[:, 1] * (np.hypot(*origins[:, :2].T) < 35)
        at = origins[apart.argmax()] + (0, 0, 5)
        models = tuple(each["model"] for each in scatters_at(played, origins))

        def shot(level, view=VIEWS["side"], away=90, models=models, at=at, **controls):
            turn, rise = np.radians(view)
            toward = np.array([np.cos(turn), np.sin(turn), np.tan(rise)]) * np.cos(rise)
            where = {"eye": at + away * toward, "at": at}
            return {"models": models, "level": level, "controls": SUMMER | controls} | where

        for key, view in VIEWS.items():
            shots[name, "nothing", key] = shot(None, view, models=())
            shots |= {(name, level, key): shot(level, view) for level in (MESH, IMPOSTOR)}
        if name == "Oaks":
            for key, change in (CHANGES | {"winter": {"season_month": 1}}).items():
                shots[name, "nothing", key] = shot(None, models=(), **change)
                shots |= {(name, level, key): shot(level, **change) for level in (MESH, IMPOSTOR)}
            start = played.index["models"][models[0]]["lods"][-1]["from"]
            for step in range(25):
                shots["leaving", step] = shot(None, away=start * (0.9 + 0.02 * step))
                shots["circling", step] = shot(IMPOSTOR, (1.5 * step, 0))
    return player_runs.run(player_runs.plant_portraits, folder, shots, SIZE)


def scatters_at(played, origins):
    scatters = played.index["scatters"]
    return [each for each in scatters if gaps(played.origins(each)[:1], origins).min() < 0.01]


def outline(drawn, name, level, key):
    return np.abs(drawn[name, level, key] - drawn[name, "nothing", key]).max(axis=2) > 0.01


def test_the_last_level_of_many_trees_is_two_quads_and_of_ferns_a_few_triangles(wood):
    played, _, places = wood
    index = played.index
    trees = [each for origins in places.values() for each in scatters_at(played, origins)]
    assert len(trees) == 7, "three designs of a trunk and a crown, and a ball"
    for scatter in index["scatters"]:
        *nearer, (part,) = (lod["parts"] for lod in index["models"][scatter["model"]]["lods"])
        assert index["materials"][part["material"]]["impostor"] == (scatter in trees)
        assert part["triangles"] == 4 if scatter in trees else part["triangles"] <= 20
        assert not any(index["materials"][p["material"]]["impostor"] for n in nearer for p in n)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", ["Oaks", "Balls"])
def test_it_has_the_outline_and_the_colours_of_its_tree(drawn, name, view):
    tree, impostor = (outline(drawn, name, level, view) for level in (MESH, IMPOSTOR))
    assert tree.mean() > 0.05
    assert (tree & impostor).sum() > 0.75 * (tree | impostor).sum()
    both = (tree & impostor)[..., None]
    apart = difference(drawn[name, MESH, view] * both, drawn[name, IMPOSTOR, view] * both)
    assert apart / both.mean() < 0.055


@pytest.mark.parametrize("change", CHANGES)
def test_the_hour_the_month_and_the_weather_act_on_it_as_on_its_tree(drawn, change):
    both = outline(drawn, "Oaks", MESH, change) & outline(drawn, "Oaks", IMPOSTOR, change)
    tree, impostor = (
        (drawn["Oaks", level, change] - drawn["Oaks", level, "side"])[both].mean(axis=0)
        for level in (MESH, IMPOSTOR)
    )
    assert np.linalg.norm(tree) > 0.05
    assert np.linalg.norm(impostor - tree) < 0.3 * np.linalg.norm(tree)


def test_it_is_bare_in_winter_and_keeps_its_limbs(drawn):
    tree, impostor = (outline(drawn, "Oaks", level, "winter").sum() for level in (MESH, IMPOSTOR))
    assert impostor < 0.5 * outline(drawn, "Oaks", IMPOSTOR, "side").sum()
    assert impostor == pytest.approx(tree, rel=0.35)


@pytest.mark.parametrize("way", ["leaving", "circling"])
def test_nothing_pops_as_it_takes_over_or_changes_its_view(drawn, way):
    pictures = [drawn[way, step] for step in range(25)]
    steps = [difference(*pair) for pair in pairwise(pictures)]
    assert max(steps) < 0.5 * difference(pictures[0], pictures[-1])
