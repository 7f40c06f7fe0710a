"""Makes an object for each built-in asset and biome. It runs in a Blender of its own."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object

from ...node_groups.group import title
from .. import scene as glade
from ..blender.images import pixels_of
from ..blender.typed import image_size, present, scene_of
from ..rebuild import tags
from ..recipe import load_preset
from ..recipe.biome_files import BIOME_FOLDER, built_in_biomes, description_of
from ..systems.layers.assets import ASSETS
from ..systems.layers.lone_copies import model_of, new_copy, show_model
from ..systems.layers.pictures import picture_of
from .catalogs import BIOMES, catalog_id
from .folder import publish
from .standalone import apply_modifiers, fix_shared_values, retag

_PICTURE_SIZE = 256


def write_library(folder: Path) -> None:
    scene = scene_of(bpy.context)
    bpy.data.batch_remove([*bpy.data.objects])
    glade.create(scene, load_preset("foliage_only"), settings=())
    build, copies = glade.open_build(scene), {}
    for name, asset in ASSETS.items():
        model = model_of(build, asset, 0)
        copies[name] = new_copy(title(name), model)
        show_model(copies[name], asset, model)
        scene.collection.objects.link(copies[name])
    depsgraph = bpy.context.evaluated_depsgraph_get()
    for copy in copies.values():
        apply_modifiers(copy, depsgraph)
    fix_shared_values(scene.evaluated_get(depsgraph))
    retag()
    for name, copy in copies.items():
        copy[tags.LIBRARY_ASSET] = name
        about = "Drag it into any scene. In a glade it follows the wind, the hour and the season"
        _mark(copy, ASSETS[name].group, about, picture_of(name))
    publish(folder, {*copies.values(), *map(_biome, built_in_biomes())})


def _biome(name: str) -> Object:
    """An empty that stands for a biome, until Glade grows that in its place."""
    obj = bpy.data.objects.new(title(name), None)
    obj[tags.LIBRARY_BIOME] = name
    _mark(obj, BIOMES, description_of(name), BIOME_FOLDER / f"{name}.jpg")
    return obj


def _mark(obj: Object, group: str, description: str, picture: Path) -> None:
    obj.asset_mark()
    about = present(obj.asset_data)
    about.catalog_id, about.description = catalog_id(group), description
    about.author, about.license = "Glade", "CC0-1.0"
    about.tags.new(group.title())
    if not picture.is_file():
        return
    image = bpy.data.images.load(str(picture))
    size = image_size(image)
    image.scale(*(round(side * _PICTURE_SIZE / max(size)) for side in size))
    preview: Any = obj.preview_ensure()
    preview.image_size = image_size(image)
    preview.image_pixels_float.foreach_set(pixels_of(image).ravel())
