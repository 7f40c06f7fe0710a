"""What the player and the kits read, beside Blender's own scene."""

import subprocess
from itertools import pairwise, product

import bpy
import numpy as np
import pytest
from artist import new_image, textured
from exports import add_quad, exported, fed_by, nearest, tiny
from glades import (
    attribute,
    change,
    evaluated,
    gathered,
    shared,
    show_designs,
    with_role,
    world_points,
)
from hypothesis import given
from hypothesis import strategies as st
from mathutils import Euler, Quaternion
from played import Played
from references import reference

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.blender.meshes import write_mesh
from glade.glade_addon.export.profiles import PLANTS_IN_A_TILE, Foliage
from glade.glade_addon.export.rotations import decomposed
from glade.glade_addon.export.sampling.images import mipmaps
from glade.glade_addon.export.sampling.models import Model
from glade.glade_addon.export.scratch import Scratch
from glade.glade_addon.geometry.textures import TEXTURES
from glade.glade_addon.systems.trees.design import design_tree
from glade.glade_addon.systems.trees.sites import FAR_SPECIES
from glade.glade_addon.systems.trees.species import SPECIES
from glade.node_groups.inputs import UNIFORMS


@pytest.fixture(scope="module")
def played():
    return Played(reference().folder)


def compiles(path, tmp_path):
    source = tmp_path / "shader.frag"
    source.write_text(f"#version 300 es\n{path.read_text('utf-8')}\nvoid main() {{}}\n", "utf-8")
    done = subprocess.run(["glslangValidator", source], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    return True


def uniform(scene, name):
    return np.array(shared(scene, name)).ravel()


@given(st.integers(1, 5_000_000), st.floats(0, 1e6))
def test_a_tile_holds_about_as_many_plants_at_any_density_within_its_limits(count, area):
    side = Foliage(4, {0: 0}, smallest_tile=2).tile_for(count, area)
    assert 2 <= side <= 4
    assert side == 2 or count * side**2 <= 1.001 * PLANTS_IN_A_TILE * area
    assert side == 4 or count * side**2 >= 0.999 * PLANTS_IN_A_TILE * area
    assert Foliage(4, {0: 0}).tile_for(count, area) == 4


@pytest.mark.quick
def test_rows_put_each_blade_and_flower_where_blender_does_and_in_its_tiles_box(played):
    scene = reference().open()
    # It was added after the build, and would now gather the grass.
    bpy.data.objects.remove(scene.objects["Close"])
    change(scene, grass__viewport_share=1.0)
    for role in ("grass", "flowers"):
        expected = np.vstack([world_points(obj) for obj in with_role(scene, role)])
        tables = played.with_role("scatters", role)
        points = [played.scatter_points(table) for table in tables]
        assert sum(each[..., 0].size for each in points) == len(expected)
        some = np.vstack([each.reshape(-1, 3)[::40] for each in points])
        assert nearest(some, expected)[1] < 0.015
        for table, placed in zip(tables, points, strict=True):
            assert sum(tile["count"] for tile in table["tiles"]) == table["count"] == len(placed)
            for tile in table["tiles"]:
                run = slice(tile["first"], tile["first"] + tile["count"])
                assert (placed[run] >= tile["low"]).all()
                assert (placed[run] <= tile["high"]).all()

    (table,) = played.with_role("scatters", "grass")
    tiles = with_role(scene, "grass")
    same, _ = nearest(played.scatter_points(table)[:200, 0], np.vstack([*map(world_points, tiles)]))
    packed = played.rows(table)["bytes"][:200].T / 255
    for channel in gathered(tiles, "colour")[same].T[:3]:
        assert abs(packed - channel).max(axis=1).min() < 0.003


def test_each_level_of_detail_has_fewer_triangles(played):
    for table in played.index["scatters"]:
        lods = played.index["models"][table["model"]]["lods"]
        counts = [sum(part["triangles"] for part in lod["parts"]) for lod in lods]
        assert len(counts) >= 3
        assert all(finer > coarser > 0 for finer, coarser in pairwise(counts)), table["name"]


def test_the_ground_skips_its_weather_while_it_is_fair(played):
    material = played.index["materials"][played.index["land"]["material"]]
    text = (reference().folder / material["shader"]).read_text()
    for name in ("rain", "wetness", "snow_cover"):
        assert f"if ({name} <= 0.0) {{" in text


def test_a_shared_tree_has_opaque_stand_ins_for_its_shadow(played):
    index = played.index
    for table in index["scatters"]:
        assert (table["shadow_model"] is not None) == table["name"].endswith(("Canopy", "Trunk"))
        if table["shadow_model"] is not None:
            ((part,),) = (lod["parts"] for lod in index["models"][table["shadow_model"]]["lods"])
            assert index["materials"][part["material"]]["blend"] == "opaque"


def test_near_leaf_cards_lose_their_clear_margins_and_stay_as_many(played):
    crown = next(each for each in played.index["scatters"] if each["name"].endswith("Canopy"))
    (part,) = played.index["models"][crown["model"]]["lods"][0]["parts"]
    scene = reference().open()
    show_designs()
    whole = attribute(scene.objects[crown["name"]], "position").reshape(-1, 4, 3)
    cards = played.vertices(part)[:, :3].reshape(-1, 4, 3)
    assert len(cards) == len(whole)
    assert 0.5 < cards.var(axis=1).sum() / whole.var(axis=1).sum() < 0.8


def test_an_object_says_how_far_its_shader_may_move_it(played):
    sways = {entry["role"]: entry["sway"] for entry in played.index["objects"]}
    assert sways["sails"] < 1 <= played.index["land"]["sway"] < 1000 < sways["precipitation"]
    assert sways["firefly"] is None


@pytest.mark.quick
def test_slots_pose_creatures_lamps_and_cameras_as_blender_does(played):
    scene = reference().open()
    for frame in (4, 30):
        scene.frame_set(frame)
        matrices, tints = played.slots(frame)
        for entry in played.index["objects"]:
            if entry["role"] in ("skin", "snake", "wing", "sails", "firefly"):
                expected = np.vstack([world_points(o) for o in with_role(scene, entry["role"])])
                miss = nearest(played.object_points(entry, frame)[::9], expected)[1]
                assert miss < (0.03 if entry["role"] == "snake" else 0.01), entry["name"]
        for entry in (*played.index["cameras"], *played.index["lamps"]):
            place = evaluated(scene.objects[entry["name"]]).matrix_world.translation
            assert matrices[entry["slot"], :, 3] == pytest.approx(place, abs=1e-3)
        (swarm,) = played.with_role("objects", "firefly")
        glows = sorted(evaluated(fly).color[3] for fly in with_role(scene, "firefly"))
        assert sorted(tints[swarm["first"] :][: swarm["count"], 3]) == pytest.approx(
            glows, abs=1e-3
        )


def test_a_player_can_slither_the_snake_and_carry_the_fairy_off(played):
    scene, index = reference().open(), played.index
    (snake,), (entry,) = with_role(scene, "snake"), played.with_role("objects", "snake")
    snake.animation_data.action = None
    snake["progress"] = 0.8
    scene.frame_set(1)
    points = played.object_points(entry, 1, **{index["snakes"][0]["control"]: 1.8})
    assert nearest(points[::9], world_points(snake))[1] < 0.03

    (fairy,) = index["fairies"]
    slots = {entry["name"]: entry["slot"] for entry in (*index["lamps"], *index["cameras"])}
    slots |= {entry["name"]: entry["first"] for entry in index["objects"]}
    carried = {name for name, slot in slots.items() if slot in fairy["carries"]}
    attracted = {name for name, slot in slots.items() if slot in fairy["attracts"]}
    parts = {f"Fairy {part}" for part in ("Master", "Gossamer", "Contact Shadow", "Light")}
    assert carried == {*parts, "Glade Fairy Camera"}
    assert attracted == {name for name in slots if name.startswith("Firefly")}
    assert len(attracted) == 9


def test_uniforms_follow_the_keys_and_any_hour_and_weather_that_a_player_sets(played):
    scene, uniforms = reference().open(), played.index["uniforms"]

    def check(frame, **held):
        scene.frame_set(frame)
        for name in UNIFORMS:
            found = played.channel(uniforms[name], frame, **held)
            assert found == pytest.approx(uniform(scene, name), abs=0.02), name

    check(29)
    root = glade.find_root(scene)
    root.animation_data_clear()
    weather = {
        "weather_rain": 0.2,
        "weather_snowfall": 0.1,
        "weather_wetness": 1,
        "weather_snow_cover": 0.5,
    }
    for held in ({"sky_hour": 6.4, "sky_clouds": 0.2}, {"sky_hour": 21.0, "sky_clouds": 0.9}):
        for name, value in (held | weather).items():
            root[name] = value
        root.update_tag()
        check(5, **held, **weather)


def test_a_day_cycle_runs_the_hour_on_and_a_lamp_can_follow_the_hour(tmp_path):
    scene = tiny("sky", sky__cycle=True, sky__hour=23.0, sky__day_length=4.0)
    bpy.ops.object.light_add(type="POINT")
    lamp = bpy.context.object
    driver = lamp.data.driver_add("energy").driver
    target = driver.variables.new().targets[0]
    target.id, target.data_path, driver.expression = (
        glade.find_root(scene),
        '["sky_clouds"]',
        "var * 80",
    )
    lamp.data.shadow_soft_size, glade.find_root(scene).scale = 1, (2, 2, 2)
    played = exported(scene, tmp_path).played
    scene.frame_set(8)
    (curve,) = played.index["uniforms"]["sun_direction"]
    assert curve["by"] == "sky_hour"
    assert played.channel([curve], 8) == pytest.approx(uniform(scene, "sun_direction"), abs=0.01)
    colour = played.channel(played.index["lamps"][0]["colour"], 1, sky_clouds=1)
    assert colour == pytest.approx([80 / 2**2 / (4 * np.pi**2)] * 3, abs=1e-3), "in glade space"
    assert played.index["lamps"][0]["radius"] == 0.5


@pytest.mark.parametrize("fit", ["AUTO", "HORIZONTAL", "VERTICAL"])
def test_a_cameras_angle_is_across_the_longer_side_of_an_upright_picture(tmp_path, fit):
    scene = tiny()
    scene.render.resolution_x, scene.render.resolution_y = 90, 80
    scene.render.pixel_aspect_y = 2
    scene.camera.data.sensor_fit = fit
    index, (corner, *_) = exported(scene, tmp_path).index, scene.camera.data.view_frame(scene=scene)
    assert np.tan(index["cameras"][index["camera"]]["fov"] / 2) == pytest.approx(
        corner.y / -corner.z
    )


def test_with_no_sky_the_artists_sun_is_the_key_light(tmp_path):
    scene = tiny("grass")
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 0))
    bpy.context.object.data.energy = 2 * np.pi
    played = exported(scene, tmp_path).played
    direction, colour = (
        played.channel(played.index["uniforms"][f"light_{n}"], 1) for n in ("direction", "colour")
    )
    assert direction == pytest.approx((0, -np.sin(1), np.cos(1)), abs=1e-4)
    assert colour == pytest.approx((2, 2, 2), abs=1e-4)
    assert played.index["lamps"] == []
    assert (played.index["ground"], played.index["mirrors"]) == (None, [])


def test_every_shader_compiles_and_kindred_materials_share_their_text(played, tmp_path):
    index = played.index
    for material in (*index["materials"], index["sky"]):
        assert compiles(played.folder / material["shader"], tmp_path)
        assert set(material["uniforms"]) <= index["uniforms"].keys()
    blends = {
        material["name"].removeprefix("Glade "): material["blend"]
        for material in index["materials"]
    }
    expected = {
        "Ground": "opaque",
        "Leaves Blossom": "cutout",
        "Spark": "blended",
        "Gossamer": "blended",
    }
    assert blends.items() >= expected.items()
    assert [material["name"] for material in index["materials"] if material["mirror"]] == [
        "Glade Water"
    ]
    first, second = played.with_role("scatters", "flowers")
    assert played.shader(first)[1] == played.shader(second)[1]


def test_the_artists_own_materials_keep_their_colours_and_their_names(tmp_path):
    scene = tiny()
    image = bpy.data.images.new('*/ "红" \\ ../x', 1, 2)
    image.pixels = (0.6, 0, 0, 1, 0, 0.2, 1, 1)
    textured = fed_by("ShaderNodeTexImage", image=image)
    textured.name = '*/ "#include" \\ ../林'
    tree = shader_tree(textured)
    coordinates, mapping = (tree.nodes.new(f"ShaderNode{kind}") for kind in ("UVMap", "Mapping"))
    mapping.inputs["Scale"].default_value = (1, 3, 1)
    tree.links.new(coordinates.outputs[0], mapping.inputs[0])
    tree.links.new(mapping.outputs[0], tree.nodes["Image Texture"].inputs[0])
    add_quad(scene, "Textured", textured)
    rimmed = fed_by("ShaderNodeAmbientOcclusion")
    rimmed.diffuse_color = (0.1, 0.2, 0.3, 1)
    add_quad(scene, "Shaded", rimmed)

    result = exported(scene, tmp_path / "export")
    glb, node = result.glb, result.glb.named("Textured")
    top, bottom = glb.texture(node)[:, 0, :3] * glb.attribute(node, "COLOR_0")[0, :3]
    assert (*top, *bottom) == pytest.approx((0, 0.033, 1, 0.319, 0, 0), abs=0.005)
    assert glb.attribute(node, "TEXCOORD_0")[:, 1] == pytest.approx(1 - 3 * glb.points(node)[:, 1])
    assert glb.attribute(glb.named("Shaded"), "COLOR_0")[0] == pytest.approx(
        rimmed.diffuse_color, abs=1e-4
    )
    assert "'Ambient Occlusion'" in str(result.summary)

    material, text = result.played.shader(
        next(e for e in result.index["objects"] if e["name"] == "Textured")
    )
    assert material["name"] == textured.name
    assert "glade_master_surface(" in text
    assert compiles(result.folder / material["shader"], tmp_path)
    textures = [result.index["textures"][number] for number in material["samplers"].values()]
    (own,) = (texture for texture in textures if texture["name"] == image.name)
    assert own["format"] == "srgb8_alpha8"
    assert result.played.texels(own, 0).ravel().tolist() == [153, 0, 0, 255, 0, 51, 255, 255]
    assert all(
        name.count("/") <= 2 and ".." not in name.split("/") for name in result.index["files"]
    )


@pytest.mark.parametrize("key", [key for key in TEXTURES if key.startswith(("leaves", "grass"))])
def test_mipmaps_keep_a_cards_coverage_and_bleed_no_dark(key):
    pixels = TEXTURES[key].paint().astype(np.float32)
    solid = pixels[..., 3] > 0.5
    for level in mipmaps(pixels * (pixels[..., 3:] > 0), 4096, 0.5)[:5]:
        assert (level[..., 3] > 0.5).mean() == pytest.approx(solid.mean(), abs=0.03)
        assert level[..., :3].min() >= pixels[pixels[..., 3] > 0, :3].min() - 1e-4


def test_mipmaps_keep_the_coverage_at_the_cutoff_that_the_material_uses(tmp_path):
    scene, alpha = tiny(), np.random.default_rng(0).random((64, 64, 1)) < 0.1
    material = textured(new_image(alpha.repeat(4, axis=2)), alpha=True)
    tree = shader_tree(material)
    step = tree.nodes.new("ShaderNodeMath")
    step.operation, step.inputs[1].default_value = "GREATER_THAN", 0.25
    tree.links.new(tree.nodes["Image Texture"].outputs["Alpha"], step.inputs[0])
    tree.links.new(step.outputs[0], tree.nodes["Principled BSDF"].inputs["Alpha"])
    add_quad(scene, "Lace", material)
    played = exported(scene, tmp_path).played
    (texture,) = (each for each in played.index["textures"] if each["name"] == "Picture")
    fourth = played.texels(texture, 3)[..., 3] / 255
    # Plainly averaged, none of it would be above the cutoff.
    assert (fourth > 0.25).mean() == pytest.approx(alpha.mean(), abs=0.04)


@given(st.tuples(*[st.floats(-4, 4)] * 3), st.floats(0.01, 9), st.floats(-2, 2), st.floats(0.01, 9))
def test_any_rotation_and_scale_fits_a_row(angles, width, bend, height):
    axes = np.array(Euler(angles).to_matrix()).T * [[width], [bend], [height]]
    turn, scale = (part[:, 0] for part in decomposed(axes[None]))
    stored = Quaternion(np.roll(np.rint(turn * 127), 1)).normalized()
    assert np.array(stored.to_matrix()) == pytest.approx(
        np.array(Euler(angles).to_matrix()), abs=0.014
    )
    assert scale == pytest.approx((width, bend, height), abs=1e-4)


def test_simplifying_a_thin_trunk_throws_no_vertex_out_of_it():
    with Scratch(glade.find_root(tiny("sky"))) as scratch:
        for seed, species in product(range(1, 4), FAR_SPECIES):
            trunk = design_tree(seed, f"Far 2 {species}", SPECIES[species].distant()).trunk
            write_mesh(mesh := bpy.data.meshes.new("Trunk"), trunk)
            model = Model("Trunk", bpy.data.objects.new("Trunk", mesh), scratch, mesh=mesh)
            (coarse,) = model.at_level(2, 10**6)
            assert (np.abs(coarse.positions) < np.abs(trunk.positions).max(axis=0) + 1e-3).all()
