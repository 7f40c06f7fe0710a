"""Quick exports of tiny glades, and things for an artist to add to them."""

import json
from types import SimpleNamespace

import bpy
import numpy as np
from artist import add_plane, roots, stroke
from glades import change, only
from glb import Glb
from mathutils.kdtree import KDTree
from played import Played

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.blender.meshes import write_mesh
from glade.glade_addon.export import export_glade
from glade.glade_addon.geometry.mesh import Mesh


def tiny(*sections, **values):
    """With only these sections, and a short frame range."""
    few = {"trees__count": 1, "trees__bushes": 0, "trees__leaf_density": 0.3, "grass__blades": 600}
    scene = only(*sections, **few | values)
    scene.frame_end = 8
    return scene


def painted():
    """600 blades on the land, and grass and flowers painted on a shelf. Also each blade's foot."""
    scene = tiny("terrain", "grass", "flowers", flowers__count=0, terrain__resolution=33)
    shelf = add_plane("Shelf", 2, location=(0, 0, 9))
    change(scene, grass__viewport_share=1.0)
    stroke((0, 0, 9), surface=shelf.name, radius=0.5)
    stroke((0, 0, 9), surface=shelf.name, radius=1.5, layer="flowers")
    return scene, roots(scene)


def exported(scene, folder, profile="desktop"):
    return read(folder, export_glade(scene, folder, profile))


def read(folder, summary):
    played, path = Played(folder), folder / "glade.glb"
    return SimpleNamespace(
        folder=folder, path=path, glb=Glb(path), played=played, index=played.index, summary=summary
    )


def without_shadows(folder):
    """Turn them off for the player and the page. Returns the export's index."""
    for path in (folder / "web/data/glade.json", folder / "glade.json"):
        index = json.loads(path.read_bytes())
        index["quality"]["shadow_size"] = 0
        path.write_text(json.dumps(index))
    return index


def problems(report):
    return [issue for issue in report["issues"]["messages"] if issue["severity"] < 2]


def nearest(points, among):
    """For each point the index of the nearest, and the furthest that any is from its nearest."""
    tree = KDTree(len(among))
    for index, point in enumerate(among):
        tree.insert(point, index)
    tree.balance()
    _, indices, distances = zip(*map(tree.find, points), strict=True)
    return np.array(indices), max(distances)


def add_quad(scene, name, material=None):
    mesh = bpy.data.meshes.new(name)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    write_mesh(mesh, Mesh(np.pad(corners, ((0, 0), (0, 1))), [np.arange(4)[None]], uvs=corners))
    mesh.materials.append(material)
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    obj.parent = glade.find_root(scene)
    return obj


def fed_by(kind, **properties):
    """A stock material whose base colour comes from one node."""
    material = bpy.data.materials.new(kind)
    tree = shader_tree(material)
    node = tree.nodes.new(kind)
    for name, value in properties.items():
        setattr(node, name, value)
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    return material


def state():
    blocks = {(type(b), b.name, b.users) for b in bpy.data.user_map()}
    objects = [
        (o.name, o.mode, o.select_get(), o.hide_viewport, o.location[:], o.modifiers.keys())
        for o in bpy.context.view_layer.objects
    ]
    context = bpy.context
    return blocks, objects, context.scene, context.object, context.scene.frame_current
