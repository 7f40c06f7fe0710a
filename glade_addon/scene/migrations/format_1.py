"""From format 1, which watched a few whole aspects, to format 2, which records each value.

An aspect that was untouched becomes Glade's, value by value. One that was edited stays the artist's
as a whole, because nothing tells which part of it they changed.
"""

from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, NodeTree, Object, Scene

from ...blender.meshes import read_attribute, read_points, write_attribute
from ...blender.typed import mesh_data
from ...geometry.maths import transformed
from ...geometry.mesh import Mesh
from ...place.tiles import WIDEST, square_named
from ...rebuild import tags
from ...rebuild.animation_digests import action_of
from ...rebuild.edits import mesh_parts
from ...rebuild.edits.driven import EVERY, curves_by_path, driver_digests
from ...rebuild.edits.records import modifier_path, recorded, store
from ...rebuild.edits.values import ACTION, Values
from ...rebuild.feet import FRAME, note_feet
from ...rebuild.handles import resting_matrix
from ...rebuild.modifiers import input_identifiers
from ...rebuild.node_digests import notes_digest
from ...rebuild.placement import LAND, glade_matrix, plant_sources, with_roles
from ...rebuild.reads import Stage
from ...rebuild.root import read_recipe
from ...systems.authored import felled_trees, moved_landmarks
from ...systems.build import Build
from ...systems.grass.tiles import SQUARE, note_widest
from ...systems.look.library import swatch_paths, swatches
from ...systems.look.settings import Look
from ...systems.paint.holding import hold_patches
from ...systems.paint.patches import ON_GROUND, SEAT, is_on_ground, patches
from ...systems.terrain.build import hills_shape, terrain_shape
from ...systems.terrain.drawn import land_part
from ...systems.terrain.footprints import DRY_POND
from ...systems.terrain.ground import generated_ground
from ...systems.terrain.sculpting import AXIS, LEFT, absorb
from ...systems.terrain.shapes import NODE
from ...systems.trees.build import rank_trees
from ...systems.trees.settings import Trees
from .format_1_digests import ASPECTS, CONTENTS, LAMP, LENS, MODIFIER, was_edited

# As a record, it matches no value.
_ARTISTS = "the artist's"
# By type and pattern of keys: what Glade set without watching it.
_UNWATCHED: dict[tuple[str, str], dict[str, object]] = {
    ("OBJECT", "focus"): {"empty_display_type": "SPHERE", "show_in_front": True},
    ("OBJECT", "landing"): {"empty_display_type": "SPHERE", "empty_display_size": 1.2},
    ("OBJECT", "dome"): {"hide_select": True},
    ("OBJECT", "butterfly/*/home"): {"empty_display_size": 0.02},
    ("OBJECT", "species/*"): {"empty_display_size": 0.3},
    ("CAMERA", "*"): {"display_size": 0.25},
}
# Glade left these as a new block has them, so they need no record.
_AS_NEW = ("hide_viewport", "show_viewport", "show_render")
# The types of node that Glade gave labels.
_NAMED = ("RGB", "ATTRIBUTE")


def upgrade(scene: Scene, root: Object) -> None:
    # The ground was darkened under the woods, whether or not their trees stood.
    build = Build(scene, root, read_recipe(root).changed({"trees.enabled": True}))
    own = [block for block in build.ledger.blocks.values() if block != root]
    land = [land_part(build, role) for role in LAND]
    is_land_edited = any(
        was_edited(obj, "place")
        or was_edited(obj, "modifiers")
        or was_edited(mesh_data(obj), "shape")
        for obj in filter(None, land)
    )
    reshaped = {b for b in own if b.id_type == "MESH" and was_edited(b, "shape")}
    for block in (*own, *(obj for obj in scene.objects if tags.PATCH in obj)):
        _record(build, block)
    for obj in with_roles(scene, "mount", "hinge"):  # Their drivers were not watched.
        _take_drivers(obj)
    _upgrade_pond(build)
    _upgrade_land(build, is_land_edited, reshaped)
    _upgrade_plants(build)
    for role, count in (("tree", build.recipe[Trees].count), ("bush", build.recipe[Trees].bushes)):
        for tree in (block for block in own if block[tags.KEY].startswith(f"{role}/")):
            # One that had lost its site was still in view, and stays so at this count.
            tree[tags.RANK] = max(count - 1, 0)
    rank_trees(build)
    note_feet(scene)


def _record(build: Build, block: Any) -> None:
    values, key = build.ledger.values(block), block.get(tags.KEY, "")
    if block.id_type == "OBJECT":
        _record_object(values, block)
    elif block.id_type == "MESH":
        _record_mesh(block)
    elif block.id_type == "IMAGE":
        build.ledger.accept(block)
    elif block.get(tags.ROLE) == "design":
        values.take_back("instance_offset")
    elif key == "palette":
        colours = swatches(build.recipe[Look])
        paths = swatch_paths(block).items()
        values.left |= {path: recorded((*colours[n], 1)) for n, path in paths if n in colours}
    _keep(values, "lens", LENS[1:])
    _keep(values, "lamp", LAMP)
    _record_drivers(block)
    for (id_type, pattern), given in _UNWATCHED.items():
        values.left |= given if block.id_type == id_type and fnmatchcase(key, pattern) else {}
    values.save()
    digests = block.get(tags.ASPECT_DIGESTS, {})
    if "nodes" in digests:
        tree = getattr(block, "node_tree", block)
        digests["nodes"]["left"] += f"/{_ARTISTS if _is_annotated(tree) else notes_digest(tree)}"
    for aspect in ASPECTS:
        digests.pop(aspect, None)


def _keep(values: Values, aspect: str, paths: Iterable[str]) -> None:
    block = values.block
    if aspect in block.get(tags.ASPECT_DIGESTS, {}):
        paths = [p for p in paths if p not in _AS_NEW and hasattr(block, p.partition(".")[0])]
        values.take_back(*paths)
        values.left |= dict.fromkeys(paths, _ARTISTS) if was_edited(block, aspect) else {}


def _record_object(values: Values, obj: Object) -> None:
    _keep(values, "place", ("parent", "location", "rotation_euler", "scale"))
    if "parent" in values.left and obj.parent and obj.parent.get(tags.ROLE) == "root":
        values.take_back("parent")
    held = ("data",) if obj.data else ("instance_type", "instance_collection")
    _keep(values, "contents", (*held, *CONTENTS[3:]))
    if was_edited(obj, "action") and obj.get(tags.KEY) in ("dragon", "snake"):
        values.left[ACTION] = _ARTISTS
    elif (action := action_of(obj)) and tags.ID in action:
        values.take_back(ACTION)

    if was_edited(obj, "modifiers"):
        values.left["modifiers"] = _ARTISTS
    for modifier in () if "modifiers" in values.left else obj.modifiers:
        at, group = modifier_path(modifier.name), getattr(modifier, "node_group", None)
        names = (n for n in MODIFIER[1:] if n not in _AS_NEW and hasattr(modifier, n))
        sockets = (
            (f'{at}["{socket}"]' for socket in input_identifiers(group).values()) if group else ()
        )
        values.take_back(f"{at}.type", *(f"{at}.{name}" for name in names), *sockets)
    if tags.ID in obj:
        homes = [home.get(tags.KEY) for home in obj.users_collection]
        obj[tags.FOLDER] = next(filter(None, homes), _ARTISTS)


def _record_drivers(block: ID) -> None:
    if was_edited(block, "drivers"):
        store(block, tags.DRIVERS, {EVERY: [_ARTISTS] * 3})
    elif "drivers" in block.get(tags.ASPECT_DIGESTS, {}):
        _take_drivers(block)


def _take_drivers(block: ID) -> None:
    found = curves_by_path(block).items()
    store(block, tags.DRIVERS, {path: ["", *driver_digests(some)] for path, some in found})


def _record_mesh(mesh: bpy.types.Mesh) -> None:
    """Record a mesh's parts. Format 1 watched no hidden attribute, nor an empty vertex group."""
    is_rigged = mesh[tags.KEY].startswith(("dragon/", "fairy/"))
    unwatched = ("custom normals", "bound modifiers", *([] if is_rigged else [mesh_parts.WEIGHTS]))
    found = mesh_parts.part_digests(mesh).items()
    left = {name: held for name, held in found if name[0] != "." and name not in unwatched}
    edited = {mesh_parts.TOPOLOGY: _ARTISTS} if was_edited(mesh, "shape") else {}
    store(mesh, tags.MESH_PARTS, left | edited)


def _is_annotated(tree: NodeTree) -> bool:
    """Whether a node tree has a label, a colour or a frame of a kind that Glade never made."""
    parents = {node.parent for node in tree.nodes}
    return any(
        node.use_custom_color
        or (node not in parents if node.type == "FRAME" else node.label and node.type not in _NAMED)
        for node in tree.nodes
    )


def _upgrade_pond(build: Build) -> None:
    """Keep the basin of a pond that was scaled, turned or deleted, which changed only its water."""
    if build.ledger.was_deleted("pond"):
        build.root[DRY_POND] = True
    elif water := build.ledger.blocks.get(("objects", "pond")):
        stretch = np.array(resting_matrix(build.root, water))[:2, :2]
        water[FRAME] = np.linalg.pinv(stretch).ravel().tolist()


def _upgrade_land(build: Build, is_edited: bool, reshaped: set[ID]) -> None:
    """Turn edits of the land into sculpting. Edited land had stopped following the settings."""
    # The ground was shaped round the landmarks where they were last seated.
    landmarks = {key: build.ledger.blocks["objects", key] for key in moved_landmarks(build)}
    seats = {key: np.array(obj[tags.SEAT][:2]) for key, obj in landmarks.items()}
    build.reads.assume(moved_landmarks, seats)
    build.reads.assume(felled_trees, {})
    for role, shape_of in zip(LAND, (terrain_shape, hills_shape), strict=True):
        if not (mesh := build.ledger.blocks.get(("meshes", role))):
            continue
        build.reads.enter(Stage.LAND)
        shape, mesh[tags.RESHAPED] = shape_of(build), mesh in reshaped
        if not mesh_parts.has_topology(mesh, shape):
            continue
        positions = read_attribute(mesh.attributes["position"])
        is_same = np.isclose(positions, shape.positions, atol=1e-4).all(axis=1, keepdims=True)
        if mesh in reshaped and is_same.mean() < 0.5:
            continue  # It froze at other settings, so it is the artist's own ground.
        write_attribute(mesh, NODE, shape.attributes[NODE])
        write_attribute(mesh, LEFT, np.where(is_edited & ~is_same, shape.positions, positions))
        mesh[AXIS] = generated_ground(build).axis.tolist()
        if mesh in reshaped:
            _record_reshaped_land(mesh, shape)
        absorb(build.root, role, mesh)


def _record_reshaped_land(mesh: bpy.types.Mesh, shape: Mesh) -> None:
    """Record which parts of a reshaped mesh of land are still Glade's.

    Its added attributes are the artist's. So are its colours, if they are not Glade's.
    """
    now = mesh_parts.part_digests(mesh)
    left = {
        n: now[n] for n in (mesh_parts.TOPOLOGY, mesh_parts.POSITION, *shape.attributes) if n in now
    }
    # Format 1 only estimated the distance to the path, so its edge differs a little.
    path = shape.attributes["path"]
    change = np.abs(read_attribute(mesh.attributes["path"]) - path) if "path" in left else 0 * path
    is_off_edge = (change < 1e-4) | (change > 0.9)
    for name, given in shape.attributes.items():
        held = read_attribute(mesh.attributes[name]) if name in left else given
        if not np.allclose(held[is_off_edge], given[is_off_edge], atol=1e-3):
            left[name] = _ARTISTS
    store(mesh, tags.MESH_PARTS, left)


def _upgrade_plants(build: Build) -> None:
    scene, root = build.scene, build.root
    for obj in filter(is_on_ground, plant_sources(scene, "grass", "flowers")):
        positions = transformed(glade_matrix(root, obj), read_points(mesh_data(obj)).positions)
        write_attribute(mesh_data(obj), SEAT, positions[:, 2])
    _note_squares(scene, root)
    for obj in with_roles(scene, "tree", "bush", "plant"):
        if tags.ID not in obj and obj.parent and obj.parent.type == "MESH":
            obj[tags.SURFACE] = obj.parent
    on_meshes = (obj for obj in patches(scene) if obj[tags.PATCH] != ON_GROUND)
    hold_patches(build, [obj for obj in on_meshes if mesh_data(obj).vertices])


def _note_squares(scene: bpy.types.Scene, root: bpy.types.Object) -> None:
    """Store the square of ground that each tile covers.

    A tile's name gave its ground in a unit that was not stored, so its points must tell.
    """
    by_kind: dict[str, dict[str, bpy.types.Object]] = defaultdict(dict)
    for tile in plant_sources(scene, "grass", "flowers"):
        if tags.ID in tile:
            kind, _, name = tile[tags.KEY].rpartition("/")
            by_kind[kind][name] = tile
    sides = [WIDEST * 2**doublings for doublings in range(10)]
    for kind, named in by_kind.items():
        points = {name: read_points(mesh_data(t)).positions[:, :2] for name, t in named.items()}
        held = [sum(square_named(n, side).holds(points[n]).sum() for n in named) for side in sides]
        note_widest(root, kind, widest := sides[int(np.argmax(held))])
        for name, tile in named.items():
            tile[SQUARE] = square_named(name, widest)
