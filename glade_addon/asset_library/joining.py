"""What becomes of an object from the library in a glade: a copy of its asset, or a biome."""

from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from .. import scene as glade
from ..blender.typed import present
from ..errors import InputError
from ..place.settings import Terrain
from ..rebuild import tags
from ..rebuild.ledger import KINDS
from ..rebuild.links import link_property, linked
from ..rebuild.placement import attach
from ..recipe import Recipe, load_preset
from ..recipe.lists import checked_feature
from ..scene.biomes import change_biome
from ..scene.glade import add_feature
from ..systems.biomes.library import library_biome
from ..systems.build import Build
from ..systems.layers.assets import ASSETS
from ..systems.layers.lone_copies import model_of, show_model
from ..systems.terrain.ground import ground_of

# Metres: the radius of a dropped biome's area, and how near the ground a copy counts as on it.
AREA_RADIUS = 10
_ON_GROUND = 0.5
# The settings that give a glade land of its own, for a biome that was dropped on nothing.
_LAND = ("terrain.", "grass.")


def stand_upright(obj: Object) -> bool:
    """Take off the tilt that a drop on a slope gives a plant. Return whether it had one."""
    asset = ASSETS.get(obj.get(tags.LIBRARY_ASSET, ""))
    if not asset or asset.tilts or not any(obj.rotation_euler[:2]):
        return False
    obj.rotation_euler[:2] = 0, 0
    return True


def join_asset(build: Build, obj: Object) -> None:
    """Give an object the glade's own model of its asset, where it stands."""
    if not (asset := ASSETS.get(name := obj[tags.LIBRARY_ASSET])):
        raise InputError(f"{obj.name!r} is a {name!r}, which this version of Glade lacks.")
    show_model(obj, asset, model_of(build, asset, 0))
    del obj[tags.LIBRARY_ASSET], obj[tags.LIBRARY_DATA]
    if obj.parent or obj.animation_data:
        return
    attach(obj, build.root, build.root)
    obj.matrix_basis = build.root.matrix_world.inverted_safe() @ obj.matrix_basis
    if build.recipe[Terrain].enabled:
        floor = ground_of(build).seat(np.array([obj.location[:2]]))[0].tolist()
        if abs(obj.location.z - floor[2]) < _ON_GROUND:
            obj.location, obj[tags.SEAT] = floor, floor


def grow_biome(scene: Scene, name: str, place: Vector, mesh: Object | None) -> Object | None:
    """Grow a biome that was dropped at a place in the world, perhaps on a mesh.

    The first on the artist's own mesh covers it, unless that is too large. Any other is an area,
    whose handle is returned.
    """
    is_new = glade.find_root(scene) is None
    if is_new:
        glade.create(scene, load_preset("foliage_only") if mesh else _bare_land(), settings=())
    build = glade.open_build(scene)
    try:
        is_level = mesh and not build.recipe[Terrain].enabled and _make_level(build, mesh)
        if is_level and _cover(build, name):
            return None
        if is_new and not mesh:
            build.root.location = place
            present(bpy.context.view_layer).update()
        at = [*(build.root.matrix_world.inverted_safe() @ place)[:2]]
        table = {"kind": "area", "biome": name, "at": at, "radius": AREA_RADIUS}
        return add_feature(scene, checked_feature(f"The biome {name!r}", table))
    except InputError:
        if is_new:
            glade.remove(scene)
        raise


def drop_leftovers() -> None:
    """Delete the library's own meshes and materials, where nothing uses them any longer."""
    blocks = (block for kind in KINDS for block in getattr(bpy.data, kind))
    if found := [block for block in blocks if tags.LIBRARY_DATA in block and not block.users]:
        bpy.data.batch_remove(found)
        drop_leftovers()


def _bare_land() -> Recipe:
    land = {k: v for k, v in load_preset("blank").values().items() if k.startswith(_LAND)}
    return load_preset("foliage_only").changed(land)


def _cover(build: Build, name: str) -> bool:
    """Grow a biome everywhere, and return whether that is within the limits."""
    change_biome(build.root, replace(library_biome(name).ground, everywhere=True))
    try:
        glade.rebuild(build.scene)
    except InputError:
        change_biome(build.root, replace(library_biome(name).ground, everywhere=False))
        return False
    return True


def _make_level(build: Build, mesh: Object) -> bool:
    """Have plants grow on a mesh, if the glade has no level. Return whether it had none."""
    if mesh == linked(build.scene, build.root, "ground"):
        return False
    if not (level := linked(build.scene, build.root, "level")):
        level = build.root[link_property("level")] = bpy.data.collections.new("Glade Level")
        build.scene.collection.children.link(level)
        level.objects.link(mesh)
        return True
    if mesh not in [*level.all_objects]:
        raise InputError(f"Plants grow on {level.name!r}. Add {mesh.name!r} to that collection.")
    return False
