"""Glade's library for the Asset Browser: how it is made, and what its assets become."""

import os
import shutil

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, add_plane, within  # noqa: F401
from glades import drawn_height, empty_scene, look_from, render, with_role
from layered import bare_glade, feet
from once import made_once
from sessions import check_session

from glade.glade_addon import scene as glade
from glade.glade_addon.asset_library import catalogs, folder
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.recipe.biome_files import BIOME_FOLDER, built_in_biomes
from glade.glade_addon.systems.layers.assets import ASSETS


@made_once
def _library(place):
    folder.finish_making(folder.start_making(place / "made"), place / "made")
    return place / "made"


def drop(name, location=(0, 0, 0)):
    directory = f"{_library() / folder.BLEND_FILE}{os.sep}Object{os.sep}"
    before = set(bpy.context.scene.objects)
    bpy.ops.wm.append(directory=directory, filename=name, do_reuse_local_id=True)
    (obj,) = set(bpy.context.scene.objects) - before
    obj.location = location
    return obj


@pytest.mark.every_blender
def test_every_asset_and_biome_is_there_with_a_picture_and_a_catalog():
    empty_scene()
    with bpy.data.libraries.load(str(_library() / folder.BLEND_FILE), assets_only=True) as files:
        files[1].objects = files[0].objects
    objects, listed = files[1].objects, (_library() / catalogs.FILE).read_text()
    names = [obj.get("glade_library_asset") or obj["glade_library_biome"] for obj in objects]
    assert sorted(names) == sorted([*ASSETS, *built_in_biomes()])
    for obj in objects:
        assert f"\n{obj.asset_data.catalog_id}:Glade/" in listed
    pictured = {*ASSETS, *(path.stem for path in BIOME_FOLDER.glob("*.jpg"))}
    for obj in (obj for name, obj in zip(names, objects, strict=True) if name in pictured):
        assert np.std(obj.preview.image_pixels_float[:][::4]) > 0.02, obj.name
    trees = [*bpy.data.node_groups, *(material.node_tree for material in bpy.data.materials)]
    holders = {getattr(node, "attribute_type", "") for tree in trees for node in tree.nodes}
    assert "VIEW_LAYER" not in holders


def test_assets_look_in_a_plain_scene_as_they_do_in_a_glade(tmp_path):
    scene = empty_scene()
    for name, place in (("Slender", (0, 12, 0)), ("Fern", (-1.5, 0, 0))):
        drop(name, place)
    bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.3, 0))
    scene.eevee.use_shadows = False
    look_from(scene, (0, -5, 1.5), (0, 0, 2.2), lens=20)
    alone = render(scene, tmp_path)
    assert not glade.find_root(scene)

    glade.create(scene, load_preset("foliage_only").changed({"wind.enabled": False}), settings=())
    bpy.ops.glade.join_assets()
    assert (len(with_role(scene, "tree")), len(with_role(scene, "prop"))) == (1, 1)
    assert all("glade_id" in material for material in bpy.data.materials)
    joined = render(scene, tmp_path)
    is_seen = joined.max(axis=-1) > 0.05
    assert is_seen.mean() > 0.03
    assert np.abs(alone - joined)[is_seen].mean() < 0.04


def test_in_a_glade_a_plant_follows_the_ground_and_a_biome_becomes_an_area():
    scene = bare_glade(terrain__landform="clearing")
    fern = drop("Fern", (20, 3, drawn_height(scene, 20, 3)))
    drop("Poppy Field", (-12, 8, drawn_height(scene, -12, 8)))
    bpy.ops.glade.join_assets()
    (area,) = scene.glade.features
    assert (area.kind, area.biome) == ("area", "poppy_field")
    points = np.vstack([feet(layer.name) for layer in scene.glade.layers])
    assert len(points) > 100
    assert within(points, (-12, 8), 17).all()
    scene.glade.terrain.relief += 8
    bpy.ops.glade.rebuild()
    assert fern.location.z == pytest.approx(drawn_height(scene, 20, 3), abs=0.01)


def test_with_no_glade_a_biome_grows_on_the_mesh_that_it_is_dropped_on():
    scene = empty_scene()
    add_plane(half=3, location=(50, 0, 4))
    drop("Poppy Field", (51, 1, 4))
    bpy.ops.glade.join_assets()
    points = np.vstack([feet(layer.name) for layer in scene.glade.layers])
    assert len(points) > 20
    assert (np.abs(points - (50, 0, 4)) < (3.01, 3.01, 0.2)).all()
    assert (scene.world, scene.camera, with_role(scene, "terrain")) == (None, None, [])


def test_a_biome_on_a_vast_mesh_or_on_a_second_drop_is_an_area():
    scene = empty_scene()
    add_plane(half=900)
    glade.create(scene, load_preset("foliage_only").changed({"grass.enabled": False}), settings=())
    for name, x in (("Poppy Field", -300), ("Wheat Field", 400)):
        drop(name, (x, 0, 0))
        bpy.ops.glade.join_assets()
    for layer in scene.glade.layers:
        assert within(feet(layer.name), (400 if "wheat" in layer.biome else -300, 0), 17).all()
    assert len({layer.biome for layer in scene.glade.layers if len(feet(layer.name))}) == 2


def test_it_is_renewed_without_losing_what_the_artist_put_there(tmp_path):
    place = shutil.copytree(_library(), tmp_path / "library")
    assert folder.is_current(place)
    own = "11111111-2222-3333-4444-555555555555:Mine:Mine"
    (place / catalogs.FILE).write_text(f"VERSION 1\n{own}\n")
    (place / folder.BLEND_FILE).write_bytes(b"saved by the artist")
    (place / "glade.json").write_text('{"source": "an older Glade"}')
    assert not folder.is_current(place)
    folder.publish(place, {bpy.data.objects.new("Stand-in", None)})
    assert folder.is_current(place)
    assert (place / "glade.kept-1.blend").read_bytes() == b"saved by the artist"
    assert {own, f"{catalogs.catalog_id('')}:Glade:Glade"} < {
        *(place / catalogs.FILE).read_text().splitlines()
    }


SESSION = """
import shutil

import bpy

import glade
from glade.glade_addon.asset_library import folder
from glade.glade_addon.ui import arrivals, rebuilds

bpy.context.preferences.view.show_splash = False
shutil.copytree(LIBRARY, folder.library_folder())
glade.register()


def drop(name):
    directory = f"{folder.library_folder() / folder.BLEND_FILE}/Object/"
    bpy.ops.wm.append("EXEC_DEFAULT", True, directory=directory, filename=name)
    bpy.context.selected_objects[0].rotation_euler.x = 0.3
    yield from until(lambda: not bpy.app.timers.is_registered(arrivals._receive))
    yield from settle()


def session():
    hide_meshes()
    entries = bpy.context.preferences.filepaths.asset_libraries
    before = [(entry.name, entry.path) for entry in entries]
    for _ in range(2):
        bpy.ops.glade.add_asset_library("INVOKE_DEFAULT")
    assert [(e.name, e.path) for e in entries] == [*before, ("Glade", str(folder.library_folder()))]
    bpy.ops.glade.remove_asset_library()
    assert [(entry.name, entry.path) for entry in entries] == before

    bpy.data.objects.remove(bpy.data.objects["Cube"])
    yield from drop("Fern")
    assert not with_role("root") and bpy.data.objects["Fern"].rotation_euler.x == 0
    yield from drop("Poppy Field")
    assert len(with_role("area")) == 1 and with_role("layer")
    yield from drop("Rock")
    assert len(with_role("prop")) == 1
    for wanted in (1, 0):
        bpy.ops.ed.undo()
        yield from settle()
        left = [obj.name for obj in arrivals.from_library(bpy.context.scene)]
        assert (left, with_role("prop"), len(with_role("area"))) == (["Fern"], [], wanted), left
"""


@pytest.mark.every_blender
def test_the_button_registers_it_and_a_drop_joins_as_one_undo_step(run_interface):
    check_session(run_interface, f"LIBRARY = {str(_library())!r}\n{SESSION}", size=(500, 400))
