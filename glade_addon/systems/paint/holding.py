"""Keeps what is painted or planted on the artist's meshes with its faces.

Paint whose faces are missing is hidden, and never moved or deleted, so it comes back with them.
"""

from collections import defaultdict
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ...blender.meshes import read_points, update_attribute, write_mesh
from ...blender.typed import mesh_data
from ...geometry.digests import digest
from ...geometry.holds import ASTRAY, FOUND, HOLD, LEFT, LOOSE, PAINTED, UNHELD, WIDTH
from ...geometry.maths import Array, transformed, transformed_normals
from ...rebuild import tags
from ...rebuild.anchors import TOUCHING, Anchor, anchored, artists_meshes, meshes_near
from ...rebuild.links import READINGS
from ...rebuild.object_digests import object_digest
from ...rebuild.placement import attach, glade_matrix, with_roles
from ..authored import glade_scale
from ..build import Build

# On a patch: its matrix in glade space when it last had a surface. And of that surface, the faces
# before its modifiers, and the triangles and the area after them.
PLACED, MEASURES = "glade_placed", "glade_measures"
# Also on a patch: the meshes that were then named like its surface, as a separated piece will be.
NAMESAKES = "glade_namesakes"
# How many metres a surface may rise or sink, in an edit that also adds or removes faces.
REACH, FAR_REACH = 1.0, 50.0
# By a patch's role, the attribute that points away from its surface.
_UP = {"grass": "ground_normal", "flowers": "lean"}


class _Patch:
    """A patch's points, in the world."""

    def __init__(self, obj: Object, matrix: Matrix) -> None:
        self.obj, self.matrix, self.points = obj, matrix, read_points(mesh_data(obj))
        attributes = self.points.attributes
        self.positions = transformed(matrix, self.points.positions)
        self.normals = transformed_normals(matrix, attributes[_UP[obj[tags.ROLE]]])
        self.holds = attributes.get(HOLD, np.zeros((len(self.positions), WIDTH), np.float32))

    @property
    def astray(self) -> Array:
        return np.flatnonzero(self.holds[:, ASTRAY])

    def stand(self, rows: Array, grips: Array, anchor: Anchor) -> None:
        self.positions[rows], normals = anchor.faces.places(grips)
        is_reversed = (normals * self.normals[rows]).sum(axis=1, keepdims=True) < 0
        self.normals[rows], self.holds[rows, ASTRAY] = np.where(is_reversed, -normals, normals), 0

    def search(self, rows: Array, anchor: Anchor, reach: float, grip: slice = FOUND) -> Array:
        """Stand those of the points that have a face within reach on it, and return the others."""
        is_found, spots = anchor.find(self.positions[rows], self.normals[rows], reach)
        if len(spots):
            self.holds[rows[is_found], grip] = grips = anchor.faces.grips(spots)
            self.stand(rows[is_found], grips, anchor)
        return rows[~is_found]

    def write(self) -> None:
        back, mesh = self.matrix.inverted_safe(), mesh_data(self.obj)
        local = transformed(back, self.positions)
        self.holds[:, LEFT] = transformed(to_parent(self.obj), local)
        update_attribute(mesh, "position", local)
        update_attribute(mesh, HOLD, self.holds)
        if self.obj[tags.ROLE] == "grass":
            update_attribute(mesh, "ground_normal", transformed_normals(back, self.normals))


def to_parent(obj: Object) -> Matrix:
    return obj.matrix_parent_inverse @ obj.matrix_basis


def surface_under(scene: Scene, obj: Object) -> Object | None:
    """The mesh in the scene that a patch or a planted thing stands on, or None."""
    parent = obj.parent
    return parent if parent and parent.type == "MESH" and scene in parent.users_scene else None


def surface_digest(build: Build, surface: Object | None) -> str:
    """A digest that changes when the paint on a surface must be held again.

    None stands for a surface that is missing.
    """
    if surface:
        return digest(object_digest(surface), build.root.get(READINGS))
    meshes = artists_meshes(build.scene)
    return digest([len(mesh_data(obj).polygons) for obj in meshes], build.root.get(READINGS))


def _notes_on(build: Build, anchor: Anchor, surface: Object) -> dict[str, Any]:
    """What a patch remembers of its surface, by the names of its custom properties."""
    areas = anchor.surface.triangles.areas
    return {
        tags.PATCH: surface_digest(build, surface),
        tags.SURFACE: surface,
        MEASURES: [*map(float, (len(mesh_data(surface).polygons), len(areas), areas.sum()))],
        NAMESAKES: {digest(obj.name): True for obj in _namesakes(surface)},
    }


def _remember(build: Build, patch: Object, notes: dict[str, Any]) -> None:
    for name, note in notes.items():
        patch[name] = note
    patch[PLACED] = [row[:] for row in glade_matrix(build.root, patch)]


def _namesakes(surface: Object) -> list[Object]:
    stem = tags.stem(surface.name)
    return [o for o in bpy.data.objects if o.name.startswith(stem) and tags.stem(o.name) == stem]


def hold_patches(build: Build, patches: list[Object]) -> None:
    by_surface = defaultdict(list)
    for patch in patches:
        by_surface[surface_under(build.scene, patch)].append(patch)
    for surface, on_it in by_surface.items():
        current = surface_digest(build, surface)
        stale = [patch for patch in on_it if patch[tags.PATCH] != current]
        if surface and stale and surface.data.is_editmode:
            build.ledger.postponed = True
        elif surface and stale:
            _hold_to(build, surface, stale)
        for patch in stale if not surface else ():
            if _has_lost_its_surface(build, patch):
                _rehouse_orphan(build, patch, current)


def hold_planted(build: Build) -> None:
    """Keep each planted thing where it stands if its mesh was joined into another, or deleted."""
    for obj in with_roles(build.scene, "tree", "bush", "plant"):
        if tags.SURFACE not in obj or surface_under(build.scene, obj):
            continue
        if obj.parent != obj.pop(tags.SURFACE) or not obj.parent:
            continue
        matrix = glade_matrix(build.root, obj)
        foot = np.array([(build.root.matrix_world @ matrix).translation])
        attach(obj, next(meshes_near(build.scene, foot), build.root), build.root)
        obj.matrix_basis = matrix


def _hold_to(build: Build, surface: Object, stale: list[Object]) -> None:
    with anchored(build.scene, surface, glade_scale(build)) as anchor:
        notes, matrix = _notes_on(build, anchor, surface), anchor.matrix.copy()
        now = notes[MEASURES]
        patches = [_Patch(obj, matrix @ to_parent(obj)) for obj in stale]
        for patch in patches:
            _hold(patch, anchor, now)
    for patch in patches:
        patch.write()
        has_lost_faces = patch.obj.get(MEASURES, now)[0] > now[0]
        known = [*patch.obj.get(NAMESAKES, ())]
        _remember(build, patch.obj, notes)
        if has_lost_faces and len(patch.astray):
            pieces = [obj for obj in _namesakes(surface) if digest(obj.name) not in known]
            _rehouse(build, patch, pieces, matrix)


def _hold(patch: _Patch, anchor: Anchor, now: list[float]) -> None:
    holds, was_astray = patch.holds, patch.holds[:, ASTRAY] > 0
    in_parent = transformed(to_parent(patch.obj), patch.points.positions)
    is_moved = np.abs(in_parent - holds[:, LEFT]).max(axis=1) > 1e-4 * (1 + np.abs(in_parent).max())
    is_new = holds[:, PAINTED.start] == UNHELD
    by_hand = np.flatnonzero(is_moved & ~is_new & ~was_astray)
    holds[by_hand, : LEFT.start] = 0
    holds[patch.search(by_hand, anchor, TOUCHING, PAINTED), PAINTED.start] = LOOSE
    patch.search(np.flatnonzero(is_new), anchor, TOUCHING, PAINTED)

    is_missing = holds[:, PAINTED.start] != LOOSE
    for grip in (PAINTED, FOUND):
        rows = np.flatnonzero(is_missing & (holds[:, grip.start] == anchor.faces.topology))
        patch.stand(rows, holds[rows, grip], anchor)
        is_missing[rows] = False
    missing, before = np.flatnonzero(is_missing), patch.positions.copy()
    lost = patch.search(missing, anchor, TOUCHING)
    _, triangles, area = patch.obj.get(MEASURES, now)
    has_stayed = np.abs(patch.positions - before).max(initial=0) < 1e-3 * anchor.metre
    # If faces were only taken away, whatever lies under them is another floor.
    if not (has_stayed and now[1] < triangles and now[2] < 0.999 * area):
        # If none was taken away and no point is in its place, the whole surface has moved.
        has_left = len(lost) == len(holds) and now[1] >= triangles and now[2] > 0.999 * area
        fresh, reach = lost[~was_astray[lost]], FAR_REACH if has_left else REACH
        lost = np.r_[lost[was_astray[lost]], patch.search(fresh, anchor, reach)]
    holds[lost, ASTRAY] = 1


def _has_lost_its_surface(build: Build, patch: Object) -> bool:
    """Whether a patch's surface is gone.

    It is not if the artist has cleared its parent, or chosen one that is no mesh.
    """
    held = patch.get(tags.SURFACE)
    is_released = held and (held != patch.parent and build.scene in held.users_scene)
    if is_released:
        del patch[tags.SURFACE]
        patch.pop(PLACED, None)
    return PLACED in patch or bool(held and not is_released)


def _rehouse_orphan(build: Build, obj: Object, current: str) -> None:
    root = build.root
    matrix = glade_matrix(root, obj) if obj.parent else Matrix(obj[PLACED])
    attach(obj, root, root)
    obj.matrix_basis, obj[tags.PATCH], obj[PLACED] = matrix, current, [row[:] for row in matrix]
    patch = _Patch(obj, root.matrix_world @ matrix)
    patch.holds[:, ASTRAY] = 1
    patch.write()
    _rehouse(build, patch, [], Matrix())


def _rehouse(build: Build, patch: _Patch, pieces: list[Object], left_from: Matrix) -> None:
    """Hand the points that are astray to the meshes that now have their faces.

    The `pieces` were just separated from a mesh whose matrix is `left_from`. Wherever they have
    been moved since, they have those faces at the same place in their own space.
    """
    scene, own = build.scene, patch.obj.parent
    tries = [(obj, True) for obj in artists_meshes(scene) if obj in pieces]
    tries += [(obj, False) for obj in meshes_near(scene, patch.positions[patch.astray])]
    for surface, is_moved in tries:
        if surface == own or not len(rows := patch.astray):
            continue
        with anchored(scene, surface, glade_scale(build)) as anchor:
            move: Matrix = (
                anchor.matrix @ left_from.inverted_safe() if is_moved else Matrix.Identity(4)
            )
            positions = transformed(move, patch.positions[rows])
            is_found, spots = anchor.find(
                positions, transformed_normals(move, patch.normals[rows]), TOUCHING
            )
            if not len(spots):
                continue
            holds, notes = anchor.faces.first_holds(spots), _notes_on(build, anchor, surface)
            placed = anchor.matrix.inverted_safe() @ move @ patch.matrix
        heir, patch = _split_off(patch, rows[is_found])
        heir.parent, heir.matrix_parent_inverse, heir.matrix_basis = surface, placed, Matrix()
        holds[:, LEFT] = transformed(placed, read_points(mesh_data(heir)).positions)
        update_attribute(mesh_data(heir), HOLD, holds)
        _remember(build, heir, notes)
        if heir == patch.obj:
            return


def _split_off(patch: _Patch, rows: Array) -> tuple[Object, _Patch]:
    """Split points off a patch: return an object with just those, and the patch with the rest.

    If no points remain, both are the patch itself.
    """
    obj, points = patch.obj, read_points(mesh_data(patch.obj))
    rest = np.setdiff1d(np.arange(len(points.positions)), rows)
    if not len(rest):
        return obj, patch
    heir = obj.copy()
    heir.data = mesh_data(obj).copy()
    for collection in obj.users_collection:
        collection.objects.link(heir)
    write_mesh(mesh_data(heir), points.picked(rows))
    write_mesh(mesh_data(obj), points.picked(rest))
    return heir, _Patch(obj, patch.matrix)
