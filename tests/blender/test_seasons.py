"""The month and keyed swatches: their drivers, materials and exports."""

import json

import bpy
import numpy as np
import pytest
from artist import _registered, add_plane, add_sphere, new_image, select, textured  # noqa: F401
from drawing import described, differences
from glades import attribute, change, evaluated, gathered, only, shared, with_key, with_role
from glb import Glb
from layering import grow, layer

from glade.glade_addon import scene as glade
from glade.glade_addon.export import export_glade
from glade.glade_addon.rebuild.aspects import ASPECTS
from glade.glade_addon.rebuild.ledger import SHARED
from glade.glade_addon.recipe import load_preset, presets
from glade.glade_addon.scene.glade import open_build
from glade.glade_addon.systems.seasons.build import out_of_season
from glade.node_groups.materials import MATERIALS
from glade.node_groups.systems.seasons.wiring import through_the_year

ONE_TREE = {"trees__count": 1, "trees__bushes": 0, "trees__leaf_density": 0.5}


def key(root, name, **by_frame):
    for frame, value in by_frame.items():
        root[name] = value
        root.keyframe_insert(f'["{name}"]', frame=int(frame[1:]))


def materials():
    return {each["glade_key"]: ASPECTS["nodes"](each) for each in bpy.data.materials}


@pytest.mark.parametrize("name", presets())
def test_no_preset_has_seasons(name):
    assert not load_preset(name).value("season.enabled")


def test_with_seasons_off_nothing_reads_the_month_and_turning_them_on_and_off_leaves_no_trace():
    scene = only("terrain", "grass", "flowers", "pond")
    before = described(scene)
    assert change(scene, season__month=1.5) == []
    assert [*shared(scene, "year")] == [0, 0, 0]
    assert len(out_of_season(glade.find_root(scene))) >= 4
    change(scene, season__enabled=True)
    assert out_of_season(glade.find_root(scene)) == []
    flowers = with_role(scene, "flowers")
    reach = np.linalg.norm(gathered(flowers, "anchor") - gathered(flowers, "position"), axis=1)
    assert 0.1 < reach.max() < 1.5
    change(scene, season__enabled=False)
    assert differences(before, described(scene)) == []


@pytest.mark.every_blender
def test_a_month_that_is_keyed_past_13_wraps_and_rebuilds_nothing():
    scene = only("season", "terrain", "flowers")
    root = glade.find_root(scene)
    key(root, "season_month", f1=4.0, f2=16.0, f3=-5.0)
    for frame, month, year in ((1, 4, [0, 1, 1]), (2, 4, [0, 1, 1]), (3, 7, [-1, 0, 1])):
        scene.frame_set(frame)
        assert [*shared(scene, "year")] == pytest.approx(year, abs=1e-5)
        assert scene.glade.season.month == pytest.approx(month)
        assert glade.rebuild(scene) == []
        assert not glade.edited_parts(scene)[0]
        copy = evaluated(with_key(bpy.data.node_groups, "also_in_mirror")).nodes["year"]
        assert [each.default_value for each in copy.inputs] == pytest.approx(year, abs=1e-5)


def test_a_material_that_was_edited_before_keeps_its_nodes_and_is_named():
    scene = only("terrain")
    ground = with_key(bpy.data.materials, "ground")
    ground.node_tree.nodes.new("ShaderNodeValue")
    before = materials()["ground"]
    change(scene, season__enabled=True)
    assert materials()["ground"] == before
    assert out_of_season(glade.find_root(scene)) == [ground.name]


@pytest.mark.every_blender
def test_a_swatch_is_built_in_until_it_is_keyed_and_then_no_frame_rebuilds():
    scene = only("terrain")
    root, (land,) = glade.find_root(scene), with_role(scene, "terrain")
    usual, plain = attribute(land, "colour"), materials()
    root["look_meadow"] = (0.2, 0.4, 1.0)  # As the panel does.
    assert glade.rebuild(scene)
    assert scene.glade.look.meadow[:] == pytest.approx((0.2, 0.4, 1.0))
    built = attribute(land, "colour")
    assert built[:, 2].mean() > usual[:, 2].mean() + 0.1
    assert materials() == plain

    key(root, "look_meadow", f1=(1.0, 0.0, 0.0), f9=(0.0, 0.5, 0.0))
    glade.rebuild(scene)
    for frame, linear in ((1, (1, 0, 0)), (9, (0, 0.214, 0))):
        scene.frame_set(frame)
        assert np.array(shared(scene, "swatch_meadow")) - 1 == pytest.approx(linear, abs=1e-3)
        assert glade.rebuild(scene) == []
    assert (attribute(land, "colour") == built).all()
    assert not glade.edited_parts(scene)[0]

    root.animation_data_clear()
    glade.rebuild(scene)
    assert materials() == plain
    assert "glade_swatch_meadow" not in scene


def test_a_glb_has_the_month_of_its_frame(tmp_path):
    scene = only("season", "terrain", "trees", "flowers", terrain__resolution=17, **ONE_TREE)
    key(glade.find_root(scene), "season_month", f1=7.0, f2=10.9, f3=13.5)
    scene.frame_end, found = 3, {}
    for frame in (1, 2, 3):
        scene.frame_set(frame)
        export_glade(scene, tmp_path, targets=["gltf"])
        glb = Glb(tmp_path / "glade.glb")
        for role in ("canopy", "flowers"):
            nodes = [node for node in glb.nodes if role.title().rstrip("s") in node["name"]]
            colour = glb.attribute(nodes[0], "COLOR_0").mean(axis=0)
            count = sum(len(glb.triangles(node)[0]) for node in nodes)
            found[role, frame] = count / len(nodes), colour[0] / colour[1]
    assert found["canopy", 1][1] < 0.7 < 1.5 < found["canopy", 2][1]
    for role in ("canopy", "flowers"):
        assert found[role, 1][0] > 100
        assert found[role, 3][0] == 1


def test_the_artists_plant_turns_with_the_grass_and_only_with_seasons_on(tmp_path):
    scene = only("terrain", terrain__resolution=17, season__month=11.7)
    ball = add_sphere(radius=0.4)
    ball.data.materials.append(textured(new_image([[(0.2, 0.6, 0.1, 1)]])))
    select(ball)
    bpy.ops.glade.make_species(name="Box Ball", kind="plant", count=1)
    scene.frame_end = 1
    for is_on in (True, False):
        change(scene, season__enabled=is_on)
        export_glade(scene, tmp_path, targets=["gltf"])
        (shader,) = (tmp_path / "shaders/materials").glob("*textured_glade*")
        assert "glade_guest_colour(" in shader.read_text()
        assert shared(scene, "year")[2] == is_on
    assert not any(node.type == "GROUP" for node in ball.active_material.node_tree.nodes)


def test_fireflies_lamps_go_out_for_the_winter_and_shine_all_year_with_seasons_off():
    scene = only("season", "fireflies")
    lamp = with_role(scene, "firefly_light")[0].data
    for values, factor in (
        ({"season__month": 7.0}, 1),
        ({"season__month": 1.5}, 0),
        ({"season__enabled": False}, 1),
    ):
        change(scene, **values)
        assert evaluated(lamp).diffuse_factor == factor
        assert not glade.edited_parts(scene)[0]


def test_every_material_draws_and_is_translated_with_seasons_on_and_a_swatch_keyed(tmp_path):
    scene = only("season", "terrain", terrain__resolution=17)
    key(glade.find_root(scene), "look_meadow", f1=(1.0, 0.0, 0.0), f2=(0.0, 0.0, 1.0))
    glade.rebuild(scene)
    build, scene.frame_end = open_build(scene), 2
    seasonal = [name for name in MATERIALS if through_the_year(name, MATERIALS[name], {})]
    for name in seasonal:
        with build.ledger.working_for(SHARED):
            add_plane(name).data.materials.append(build.library.material(name))
    export_glade(scene, tmp_path, targets=["gltf"])
    index = json.loads((tmp_path / "glade.json").read_bytes())
    assert index["report"] == []
    assert len(index["materials"]) >= len(seasonal) > 20
    assert all("year" in each["uniforms"] for each in index["materials"])


def test_a_month_that_is_typed_past_13_wraps():
    season = only("season").glade.season
    for typed, month in ((16, 4), (0, 12), (13, 13)):
        season.month = typed
        assert season.month == month


def test_toadstools_stand_in_autumn_and_not_in_january(tmp_path):
    scene = grow(layer("toadstool", 0.01), values={"season.enabled": True, "timeline.loop": 4})
    heights = []
    for month in (10.0, 1.5):
        change(scene, season__month=month)
        export_glade(scene, tmp_path, targets=["gltf"])
        glb = Glb(tmp_path / "glade.glb")
        nodes = [node for node in glb.nodes if "Toadstool" in node["name"] and "mesh" in node]
        heights.append(max(np.ptp(glb.attribute(node, "POSITION")[:, 1]) for node in nodes))
    assert heights[0] > 0.3
    assert heights[1] < 0.001
