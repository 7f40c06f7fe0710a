"""Grows layers from a recipe, and reads their copies from the evaluated scene."""

import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from glades import empty_scene, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.recipe import load_recipe

BARE = {"grass.enabled": False, "terrain.resolution": 65, "trees.leaf_density": 0.1}
HILLY = {"terrain.landform": "clearing", "terrain.relief": 14, "terrain.clearing": 10}
HILLY |= {"terrain.octaves": 2}
POND = '[[feature]]\nkind = "pond"\nat = [10, 10]\nradius = 5\n'
PATH = '[[feature]]\nkind = "path"\npoints = [[-30, -15], [30, -15]]\nwidth = 3\n'


def layer(asset, density, **rules):
    keys = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items())
    return f'[[layer]]\nasset = "{asset}"\ndensity = {density}\n{keys}'


def grow(*tables, preset="blank", values=None, scene=None, folder=None):
    with TemporaryDirectory() as spare:
        path = Path(folder or spare, "my.toml")
        path.write_text(f'preset = "{preset}"\n' + "".join(tables))
        recipe = load_recipe(path).changed(BARE | (values or {}))
    glade.create(scene := scene or empty_scene(), recipe)
    return scene


def all_copies():
    """By the layer's name, the matrix of each of its copies, as Blender evaluates them."""
    found = defaultdict(dict)
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance:
            found[each.parent.get("glade_layer")][tuple(map(tuple, each.matrix_world))] = None
    matrices = {name: np.array([*each]) for name, each in found.items()}
    return defaultdict(lambda: np.empty((0, 4, 4)), matrices)


def copies(name):
    return all_copies()[name]


def feet(name):
    return copies(name)[:, :3, 3]


def standing(name, is_chosen=lambda _: True):
    """The 2D place and the size of each copy."""
    chosen = (matrix for matrix in copies(name) if is_chosen(matrix[:2, 3]))
    return {(*matrix[:2, 3], round(np.linalg.det(matrix), 3)) for matrix in chosen}


def under(scene, points):
    """The drawn land's height and normal below each point."""
    (terrain,) = with_role(scene, "terrain")
    hits = [terrain.ray_cast((x, y, 500), (0, 0, -1)) for x, y, *_ in points]
    return np.array([hit[1].z for hit in hits]), np.array([hit[2] for hit in hits])


def degrees_from(directions, others):
    return np.degrees(np.arccos((directions * others).sum(axis=-1).clip(-1, 1)))


def gaps(points, others):
    """The distance on the map from each point to each of the others."""
    return np.linalg.norm(points[:, None, :2] - np.asarray(others)[None, :, :2], axis=-1)
