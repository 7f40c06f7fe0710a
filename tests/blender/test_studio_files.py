"""A glade that an artist has worked on: undone, purged, copied, moved, appended and linked."""

import shutil

import bpy
import numpy as np
import pytest
from artist import (
    FINISHED,
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_collection,
    add_plane,
    reopened,
    roots,
    select,
    stroke,
)
from glades import empty_scene, evaluated, only, shared, with_key, with_role
from mathutils import Matrix
from pygltflib import GLTF2
from studio import TOOLS, add_props, census, create, evaluations, on, part, root, shapes

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import compositor
from glade.glade_addon.rebuild.placement import standing_trees
from glade.glade_addon.systems.look.bloom import bloom_nodes
from glade.glade_addon.systems.look.uniforms import is_connected
from glade.glade_addon.ui.rebuilds import is_behind

PLANTS = {"grass", "flowers", "canopy", "woods", "terrain"}
ELSEWHERE = Matrix.LocRotScale((30, -20, 5), Matrix.Rotation(1, 3, "Z"), (2, 2, 2))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The glade as it was created, and after every tool."""
    folder = tmp_path_factory.mktemp("studio")
    empty_scene()
    add_props()
    create()
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "fresh.blend"), copy=True)
    for use in TOOLS.values():
        assert use() == FINISHED
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "worked.blend"), copy=True)
    return folder


def opened(path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


@pytest.fixture
def fresh(files):
    return opened(files / "fresh.blend")


@pytest.fixture
def worked(files):
    return opened(files / "worked.blend")


def reseed(scene):
    scene.glade.seed += 1
    assert bpy.ops.glade.rebuild() == FINISHED


def copied(kind):
    bpy.ops.scene.new(type=kind)
    return bpy.context.scene


def bloom_of(scene):
    (node,) = bloom_nodes(compositor(scene))
    sockets = (socket for each in node.node_tree.nodes for socket in each.inputs)
    return [s.default_value for s in sockets if s.type == "VALUE"]


def test_every_operator_is_undone_and_redone_exactly(fresh, tmp_path):
    bpy.data.images.new("Soil", 2, 2).save(filepath=str(tmp_path / "soil.png"))
    bpy.ops.glade.save_preset(kind="scene", name="Undone", replace=True)

    def state():
        scene = bpy.context.scene
        materials = [slot.material.name for slot in scene.objects["Bird"].material_slots]
        paint = root() and sorted(root().keys())
        nodes = [len(material.node_tree.nodes) for material in bpy.data.materials]
        return census(), shapes(scene), scene.camera and scene.camera.name, materials, paint, nodes

    def spoil():
        part("terrain").location.z = 1
        bpy.data.objects.remove(part("sun"))
        with_key(bpy.data.materials, "ground").node_tree.nodes.new("ShaderNodeValue")
        return bpy.ops.glade.rebuild("EXEC_DEFAULT", True)

    steps = TOOLS | {
        "release": on("Bird", "release_model"),
        "revert the look": on("Bird", "revert_look"),
        "spoil": lambda *_: spoil(),
        "reset": on("terrain", "reset_selected"),
        "reset the nodes": on("root", "reset_nodes"),
        "restore": on("root", "restore_deleted"),
        "roll the dice": on("root", "random_seed"),
        "open": on("root", "open_image", link="ground_image", filepath=str(tmp_path / "soil.png")),
        "load a preset": on("root", "load_preset", kind="scene", name="Undone"),
        "remove": on("root", "remove"),
    }
    bpy.ops.ed.undo_push()
    for name, use in steps.items():
        before = state()
        assert use("EXEC_DEFAULT", True) == FINISHED, name
        after = state()
        assert after != before, name
        for step, expected in ((bpy.ops.ed.undo, before), (bpy.ops.ed.redo, after)):
            step()
            assert state() == expected, name
            assert not is_behind(bpy.context.scene), name
    bpy.ops.glade.delete_preset(kind="scene", name="Undone")


def test_a_purged_file_in_another_folder_has_lost_nothing(worked, tmp_path):
    before = census(), shapes(worked), len(glade.edited_parts(worked)[0])
    bpy.data.orphans_purge(do_recursive=True)
    (tmp_path / "a").mkdir()
    reopened(tmp_path / "a" / "job.blend")
    scene = opened(shutil.move(tmp_path / "a", tmp_path / "森 b") / "job.blend")
    assert glade.rebuild(scene) == []
    assert (census(), shapes(scene), len(glade.edited_parts(scene)[0])) == before
    assert not bpy.utils.blend_paths(packed=True)


def test_an_appended_glade_grows_on_as_in_its_own_file(files, worked):
    bpy.ops.glade.release_model()  # The model is not in the glade's collection.
    reseed(worked)
    expected = shapes(worked)
    scene = empty_scene()
    bpy.ops.wm.append(directory=f"{files}/worked.blend/Collection/", filename="Glade")
    reseed(scene)
    assert len(bpy.data.scenes) == 1
    own = {
        name: shape for name, shape in shapes(scene).items() if "glade_role" in scene.objects[name]
    }
    del own["Dragon Mount"]
    assert len(own) > 30
    assert own == {name: expected[name] for name in own}


@pytest.mark.parametrize("as_instance", [False, True])
def test_a_linked_glade_has_its_wind_its_dragon_and_its_place(files, fresh, as_instance):
    def values(scene):
        scene.frame_set(330)
        names = ("wind_strength", "downwash", "dragon_position", "sun_direction")
        return np.hstack([shared(scene, name) for name in names])

    expected, scene = values(fresh), empty_scene()
    source = {"directory": f"{files}/fresh.blend/Collection/", "filename": "Glade"}
    bpy.ops.wm.link(**source, instance_collections=as_instance)
    assert expected[1] > 0
    assert values(scene) == pytest.approx(expected)
    if as_instance:
        scene.objects["Glade"].matrix_world = ELSEWHERE
        assert shared(scene, "root_origin")[:] == pytest.approx((30, -20, 5))


@pytest.mark.every_blender
def test_a_full_copy_changes_and_goes_without_touching_the_original(worked):
    before = census(), shapes(worked), bloom_of(worked)
    copy = copied("FULL_COPY")
    copy.glade.look.bloom = 4
    reseed(copy)
    stroke((0, -12, 0), mode="erase", radius=9)
    assert bloom_of(copy) != before[2]
    bpy.ops.glade.remove()
    assert not bloom_nodes(compositor(copy))
    bpy.context.window.scene = worked
    assert (shapes(worked), bloom_of(worked)) == before[1:]
    assert glade.rebuild(worked) == []


@pytest.mark.every_blender
def test_blenders_own_gltf_exporter_writes_the_land_and_the_artists_child_of_the_root(tmp_path):
    scene = only("terrain")
    plane = add_plane("Mine")
    plane.parent = glade.find_root(scene)
    # Blender 4.3's exporter follows every path through a material's node groups, and hangs.
    options = {"export_materials": "NONE", "export_animations": False}
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "stock.glb"), **options)
    nodes = GLTF2.load(tmp_path / "stock.glb").nodes
    lands = {obj.name for obj in with_role(scene, "terrain")}
    assert lands
    assert lands | {"Mine"} <= {node.name for node in nodes if node.mesh is not None}


@pytest.mark.every_blender
def test_a_linked_copy_follows_the_glade_and_loses_it_cleanly(fresh):
    copy = copied("LINK_COPY")
    copy.glade.timeline.loop = 10
    bpy.ops.glade.rebuild()
    bpy.context.window.scene = fresh
    assert evaluated(fresh)["glade_loop"] == 10
    bpy.ops.glade.remove()
    for scene in (fresh, copy):
        assert (scene.world, scene.animation_data, compositor(scene)) == (None, None, None)
        assert not scene.timeline_markers


def test_a_scene_that_copied_the_settings_takes_a_glade_of_its_own(fresh):
    copy = copied("EMPTY")
    create("sky")
    assert copy.camera == glade.cameras(copy)["wide"]
    assert copy.world not in (None, fresh.world)
    assert bloom_nodes(compositor(copy))[0].node_tree != bloom_nodes(compositor(fresh))[0].node_tree


def test_remove_leaves_alone_a_glade_that_only_lent_the_scene_a_tree(fresh):
    tree, before = part("tree/great"), census()
    copied("NEW").collection.objects.link(tree)
    create("wind")
    for _ in ("with a glade of its own", "with none"):
        assert bpy.ops.glade.remove() == FINISHED
        assert census() == before
    assert glade.rebuild(fresh) == []


if bpy.app.version >= (5, 0, 0):  # Before, no two scenes could share a compositor.

    def test_bloom_stays_out_of_a_scene_that_shares_the_compositor():
        scene, other = empty_scene(), bpy.data.scenes.new("Other")
        shared = bpy.data.node_groups.new("Grade", "CompositorNodeTree")
        shared.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        ends = [shared.nodes.new(kind) for kind in ("CompositorNodeRLayers", "NodeGroupOutput")]
        shared.links.new(ends[0].outputs[0], ends[1].inputs[0])
        scene.compositing_node_group = other.compositing_node_group = shared
        create("wind")
        assert bloom_of(scene)
        assert (compositor(other), len(shared.nodes)) == (shared, 2)
        bpy.ops.glade.remove()
        assert [*bpy.data.node_groups] == [compositor(scene)] == [shared]


def test_tools_work_alike_on_a_glade_that_was_moved_turned_and_scaled(files):
    def work(matrix):
        scene = opened(files / "fresh.blend")
        for obj in (root(), scene.objects["Floor"]):
            obj.matrix_world = matrix @ obj.matrix_world
        for point, settings in (
            ((0, -8, 0), {"layer": "terrain", "radius": 5}),
            ((0, -8, 0), {"radius": 0.5}),
            ((0.1, 0.1, 40), {}),
            ((0, -12, 0), {"mode": "erase", "radius": 2}),
        ):
            stroke(matrix @ Matrix.Translation(point).translation, **settings)
        for point in ((4, -4, 0), (0.8, 0.8, 40)):
            bpy.ops.glade.plant(location=matrix @ Matrix.Translation(point).translation)
        reseed(scene)
        back = np.array(matrix.inverted())
        feet = roots(scene) @ back[:3, :3].T + back[:3, 3]
        return len(feet), *feet.mean(axis=0), *standing_trees(scene)[1].ravel()

    assert work(ELSEWHERE) == pytest.approx(work(Matrix()), rel=0.03, abs=0.02)


def test_the_lamps_and_cameras_of_a_scaled_glade_reach_as_far_in_it(fresh):
    def reaches():
        bpy.ops.glade.rebuild()
        lamp = part("fairy/0/light").data
        return np.array([lamp.energy**0.5, lamp.cutoff_distance, fresh.camera.data.clip_end])

    fresh.glade.fairy.enabled = True
    before = reaches()
    root().scale = (100, 100, 100)
    assert reaches() == pytest.approx(100 * before)


def test_a_tree_counts_where_its_moved_surface_has_taken_it(worked):
    (tree,) = [obj for obj in with_role(worked, "tree") if obj.parent.name == "Floor"]
    tree.parent.location.x += 7
    bpy.context.view_layer.update()
    trees, rows = standing_trees(worked)
    assert rows[trees.index(tree), :2] == pytest.approx((7, 0), abs=1e-3)


@pytest.mark.parametrize("is_child", [False, True])
def test_keying_the_root_or_a_live_value_evaluates_no_plant(worked, is_child):
    level = root()["own_level"] = add_collection("Level")
    add_plane("Deck", 0.5, collection=level, parent=root() if is_child else None)
    worked.glade.flowers.enabled, worked.glade.trees.far_woods = True, 20 * is_child
    # The leaves of a unique tree follow its envelope, and so every move of the root.
    bpy.data.batch_remove(part("tree/great").children)
    bpy.ops.glade.rebuild()

    def key():
        for frame in (1, 9):
            worked.frame_set(frame)
            root()["sky_hour"], root().location.x = 8.0 + frame, frame - 1
            for path in ('["sky_hour"]', '["wind_strength"]', "location", "rotation_euler"):
                root().keyframe_insert(path)
            assert glade.rebuild(worked) == []
        worked.frame_set(5)
        assert glade.rebuild(worked) == []

    assert not evaluations(key) & PLANTS
    assert "grass" in evaluations(lambda: reseed(worked))


def test_a_deleted_species_leaves_nothing_behind(worked):
    species = bpy.data.collections["Rocks"]
    worked.glade.planting = species["glade_key"]
    bpy.data.collections.remove(species)
    assert TOOLS["plant"]() == FINISHED
    assert not with_role(worked, "plant")


def test_painted_plants_outlast_applied_modifiers_and_emptied_meshes(worked):
    patches = [obj for obj in with_role(worked, "grass") if "glade_patch" in obj]
    model = next(
        obj for obj in patches if obj.parent == root() and len(evaluated(obj).data.polygons)
    )
    select(model)
    bpy.ops.object.convert(target="MESH")
    for obj in {*patches, with_role(worked, "grass")[0]} - {model}:
        obj.data.clear_geometry()
    before = shapes(worked)[model.name]
    worked.objects["Floor"].data.vertices[0].co.z += 1
    reseed(worked)
    stroke(model.data.vertices[0].co, mode="erase", radius=3)
    assert shapes(worked)[model.name] == before
    assert is_connected(worked, root())
