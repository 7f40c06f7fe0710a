"""The picture of each built-in asset, and the manual's sheet of them all."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene
from PIL import Image, ImageDraw, ImageFont

from ..glade_addon.blender.meshes import read_attribute, read_points, write_mesh
from ..glade_addon.blender.typed import mesh_data
from ..glade_addon.geometry.maths import TAU, UP, Array, linear_rgb, transformed, unit
from ..glade_addon.geometry.modelling import box
from ..glade_addon.rebuild import tags
from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.lists import checked_layers
from ..glade_addon.systems.layers.asset import GROUPS
from ..glade_addon.systems.layers.assets import ASSETS
from ..glade_addon.systems.layers.pictures import picture_of
from ..glade_player.camera import Camera
from .pictures import grown, played, save_for_page, shot

# Pixels. Each is drawn larger, and shrunk to both of its sizes.
_DRAWN, _ICON, _TILE, _LABEL = 220, 128, 176, 26
_COLUMNS = 6
# The assets stand in a row, this many metres apart.
_APART = 70
_FOV, _FLOOR = 0.66, "#364852"
# Their lean would not show from the south.
_SIDE_ON = ("windswept",)
_STUDIO = {
    "terrain.enabled": False,
    "terrain.resolution": 17,
    "grass.enabled": False,
    "trees.count": 0,
    "trees.bushes": 0,
    "trees.far_woods": 0,
    "wind.strength": 0,
    "look.fog": 0,
    "look.bloom": 0,
    "sky.clouds": 0,
    "sky.hour": 14,
    "timeline.loop": 4,
}


def assets() -> None:
    """Stand one copy of each asset on a plain floor, and take its picture."""
    # Scattered small, so that no tree takes the form that it has in a wood.
    layers = [{"name": n, "asset": n, "density": 0.005, "size": [0.3, 0.3]} for n in ASSETS]
    recipe = load_preset("blank").changed(_STUDIO)
    scene = grown(replace(recipe, layers=checked_layers(layers, "assets")))
    for obj in scene.objects:
        if (name := obj.get(tags.LAYER)) in ASSETS:
            _keep_one_copy(obj, _APART * list(ASSETS).index(name), name in _SIDE_ON)
    _lay_floor(scene)
    shapes = _points_by_layer(scene)
    with played(scene) as renderer:
        pictures = {
            name: shot(renderer, _framing(shapes[name], asset.is_woody), (_DRAWN, _DRAWN))
            for name, asset in ASSETS.items()
        }
    for name, picture in pictures.items():
        icon = picture.resize((_ICON, _ICON), Image.Resampling.LANCZOS)
        icon.save(picture_of(name), quality=86, subsampling=0, optimize=True)
    save_for_page(_sheet(pictures), "assets")


def _keep_one_copy(layer: Object, x: float, is_side_on: bool) -> None:
    first = read_points(mesh_data(layer)).picked(np.array([0]))
    yaw = -TAU / 2 if is_side_on else -TAU / 4
    plain = {"yaw": yaw, "size": 1.0, "up": UP, "variant": np.int32(1)}
    copy = first.given(**{name: np.array([value]) for name, value in plain.items()})
    write_mesh(mesh_data(layer), replace(copy, positions=np.array([(x, 0.0, 0.0)])))


def _lay_floor(scene: Scene) -> None:
    mesh, material = bpy.data.meshes.new("Floor"), bpy.data.materials.new("Floor")
    length = _APART * len(ASSETS)
    write_mesh(mesh, box((length / 2, 0, -0.5), (length + 1000, 1000, 1)))
    nodes: Any = material.node_tree
    matte = nodes.nodes.new("ShaderNodeBsdfDiffuse")
    matte.inputs["Color"].default_value = (*linear_rgb(_FLOOR), 1)
    nodes.links.new(matte.outputs[0], nodes.nodes["Material Output"].inputs[0])
    mesh.materials.append(material)
    scene.collection.objects.link(bpy.data.objects.new("Floor", mesh))


def _points_by_layer(scene: Scene) -> dict[str, Array]:
    """The vertices of each layer's copies, raised to the floor where they are under it."""
    found = defaultdict(list)
    scene.view_layers[0].update()
    for copy in bpy.context.evaluated_depsgraph_get().object_instances:
        if copy.parent and copy.object and copy.object.type == "MESH":
            points = read_attribute(mesh_data(copy.object).attributes["position"])
            points = transformed(copy.matrix_world, points.reshape(-1, 3))
            found[copy.parent.get(tags.LAYER)].append(np.maximum(points, (-np.inf, -np.inf, 0)))
    return {name: np.vstack(parts) for name, parts in found.items()}


def _framing(points: Array, is_woody: bool) -> Camera:
    """The nearest camera that shows all the points. It looks up at trees, and down on the rest."""
    width, _, height = np.ptp(points, axis=0)
    up_at_tree = -0.17 * min(height / width, 1) ** 2
    pitch = up_at_tree if is_woody else np.clip(0.3 * width / height, 0.38, 1)
    back = unit(np.array([0.25, -1, pitch]))
    right = unit(np.cross(UP, back))
    axes = np.array([right, np.cross(back, right), back])
    seen = points @ axes.T
    # How far to each side the eye could be, at a depth of zero, and still see every point.
    slope = 0.92 * np.tan(_FOV / 2)
    low = (seen[:, :2] - slope * seen[:, 2:]).min(axis=0)
    high = (seen[:, :2] + slope * seen[:, 2:]).max(axis=0)
    eye = np.r_[(low + high) / 2, (high - low).max() / (2 * slope)] @ axes
    return Camera.looking(eye, eye - back, _FOV)


def _sheet(pictures: Mapping[str, Image.Image]) -> Image.Image:
    names = sorted(pictures, key=lambda name: GROUPS.index(ASSETS[name].group))
    rows, font = -(-len(names) // _COLUMNS), ImageFont.load_default(15)
    sheet = Image.new("RGB", (_COLUMNS * _TILE, rows * (_TILE + _LABEL)), "#26323a")
    for index, name in enumerate(names):
        row, column = divmod(index, _COLUMNS)
        x, y = column * _TILE, row * (_TILE + _LABEL)
        tile = pictures[name].resize((_TILE - 2, _TILE - 2), Image.Resampling.LANCZOS)
        sheet.paste(tile, (x + 1, y + 1))
        ImageDraw.Draw(sheet).text((x + _TILE / 2, y + _TILE + 11), name, "white", font, "mm")
    return sheet
