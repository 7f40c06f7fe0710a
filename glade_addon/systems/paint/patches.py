"""Painted grass and flowers: the artist's points, which each rebuild keeps on their surface."""

from functools import partial

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...blender.meshes import read_points, read_values, update_attribute
from ...blender.typed import mesh_data
from ...geometry.digests import digest
from ...geometry.maths import Array, lifted, transformed, transformed_normals
from ...geometry.mesh import rgba
from ...place.ground import Ground
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from ...rebuild.placement import attach, glade_matrix, is_plant_source, plant_sources, with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ...recipe import Recipe
from ..build import Build
from ..grass.settings import Grass
from ..look.settings import Look
from ..sward.extent import is_sward
from ..terrain.colours import ground_colours
from ..terrain.ground import ground_of
from ..terrain.shapes import patch_colours
from .holding import hold_patches, hold_planted, surface_digest, surface_under

# The value of tags.PATCH on the glade's own ground. On a mesh it is a digest of that mesh.
ON_GROUND = "ground"
# On points that stand on the ground: its height when they were last put on it.
SEAT = "seat"


def patches(scene: Scene) -> list[Object]:
    return [obj for obj in plant_sources(scene, "grass", "flowers") if tags.PATCH in obj]


def is_on_ground(obj: Object) -> bool:
    if tags.PATCH in obj:
        return obj[tags.PATCH] == ON_GROUND
    return "/level/" not in obj.get(tags.KEY, "")


def switch_patches(scene: Scene, recipe: Recipe) -> None:
    """Mark painted plants as unwanted while their section is switched off."""
    for obj in (o for o in scene.objects if tags.PATCH in o and not o.library):
        if is_plant_source(obj) and not recipe.value(f"{obj[tags.ROLE]}.enabled"):
            obj[tags.UNWANTED] = True
        else:
            obj.pop(tags.UNWANTED, None)


def patch_digests(build: Build) -> object:
    """Digests of the meshes that have something painted or planted on them."""
    scene = build.scene
    on_meshes = [obj for obj in patches(scene) if obj[tags.PATCH] != ON_GROUND]
    on_meshes += [o for o in with_roles(scene, "tree", "bush", "plant") if tags.SURFACE in o]
    surfaces = {surface_under(scene, obj) for obj in {o.parent: o for o in on_meshes}.values()}
    return sorted(surface_digest(build, surface) for surface in surfaces)


def new_patch(build: Build, role: str, surface: Object | None) -> Object:
    """An empty patch on the artist's `surface`, or with None on the glade's ground."""
    name = f"Painted {role.title()}"
    patch = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    patch[tags.ROLE], patch[tags.PATCH] = role, "" if surface else ON_GROUND
    build.set(patch, visible_shadow=False, hide_probe_plane=True)
    attach(patch, surface or build.root, build.root)
    build.folder("Painted").objects.link(patch)
    return patch


def surface_colours(build: Build, positions: Array, soil: Array) -> Array:
    """The colour of grass on the artist's meshes, whose own colour is `soil`."""
    greens = patch_colours(build.recipe.seed, positions[:, :2], build.recipe[Look])
    return rgba(greens + (soil[:, :3] - greens) * build.recipe[Grass].ground_colour)


def _sources_digest(build: Build) -> object:
    return sorted({obj[tags.ROLE] for obj in _sources(build)}), patch_digests(build)


@fact(compared_by=_sources_digest)
def _sources(build: Build) -> list[Object]:
    return [obj for obj in plant_sources(build.scene, "grass", "flowers") if not is_sward(obj)]


@step("patches", Stage.PAINT)
def build_patches(build: Build) -> None:
    """Keep painted patches on their surfaces.

    It also seats the generated tiles that the artist has edited, which nothing else writes.
    """
    on_meshes = []
    # Read even if nothing needs them yet, since the brush can add a patch at any time.
    land = (ground_of(build), ground_colours(build)) if build.recipe[Terrain].enabled else None
    greens = digest(land[1]) if land else ""
    with in_parts(build) as run:
        for obj in _sources(build):
            if mesh_parts.is_open(mesh := mesh_data(obj)):
                build.ledger.postponed = True
            elif not mesh.vertices:
                continue
            elif not is_on_ground(obj):
                on_meshes += [obj] * (tags.PATCH in obj)
            elif land and tags.ID not in obj:
                _seat_if_artists(build, obj, *land)
            elif land:
                # Looking for edits is slow, so it waits until the tile or its ground has changed.
                places = transformed(
                    glade_matrix(build.root, obj), read_values(mesh.vertices, "co", 3)
                )
                local = land[0].digest_within(places.min(axis=0)[:2], places.max(axis=0)[:2])
                work = partial(_seat_if_artists, build, obj, *land)
                run(obj[tags.KEY], digest(places, local, greens), work)
    for patch in on_meshes:
        _recolour(build, patch)
    hold_patches(build, on_meshes)
    hold_planted(build)


def _seat_if_artists(build: Build, obj: Object, ground: Ground, greens: Array) -> None:
    mesh = mesh_data(obj)
    if tags.MESH_PARTS not in mesh or mesh_parts.edited_parts(mesh):
        with mesh_parts.amending(mesh):
            _seat(build, obj, ground, greens)


def seat_points(root: Object, obj: Object, ground: Ground, pinned: Array | bool = False) -> Array:
    """Put an object's points on the ground, and return their 2D places.

    A lifted one stays so, and one that is `pinned` does not move.
    """
    matrix, mesh = glade_matrix(root, obj), mesh_data(obj)
    points, back = read_points(mesh), matrix.inverted_safe()
    *_, heights = (places := transformed(matrix, points.positions)).T
    flat, lifts = places[:, :2], heights - points.attributes.get(SEAT, heights)
    floors = ground.seat(flat)[:, 2]
    seated = lifted(flat, floors + np.where(np.abs(lifts) < 1e-4, 0, lifts))
    is_away = ((np.abs(seated - places).max(axis=1) > 1e-4) & np.logical_not(pinned))[:, None]
    update_attribute(
        mesh, "position", np.where(is_away, transformed(back, seated), points.positions)
    )
    update_attribute(mesh, SEAT, floors)
    return flat


def _seat(build: Build, obj: Object, ground: Ground, greens: Array) -> None:
    flat = seat_points(build.root, obj, ground)
    if obj[tags.ROLE] != "grass":
        return
    mesh, back = mesh_data(obj), glade_matrix(build.root, obj).inverted_safe()
    normals = transformed_normals(back, ground.normals_at(flat))
    colours, edited = rgba(ground.sample(greens, flat)), mesh_parts.edited_parts(mesh)
    for name, values in (("ground_normal", normals), ("colour", colours)):
        # Deleting a point changes every part of the mesh, but no value in any.
        if name not in edited or mesh_parts.TOPOLOGY in edited:
            update_attribute(mesh, name, values)


def _recolour(build: Build, patch: Object) -> None:
    points = read_points(mesh_data(patch))
    if "soil" in points.attributes:
        colours = surface_colours(build, points.positions, points.attributes["soil"])
        update_attribute(mesh_data(patch), "colour", colours)
