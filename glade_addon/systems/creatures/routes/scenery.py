"""Reads a route's surroundings from the scene: trees, roofs, doors and the artist's level."""

import numpy as np
from bpy.types import Object

from ....blender.meshes import read_attribute, read_values
from ....blender.typed import mesh_data
from ....geometry.fillets import triangles_of
from ....geometry.maths import Array, transformed, unit
from ....geometry.triangles import Triangles
from ....rebuild import tags
from ....rebuild.feet import foot_of
from ....rebuild.placement import TREES, glade_matrix, is_plant_source, with_roles
from ....rebuild.reads import Stage, fact, shared
from ...authored import all_trees, level_surfaces
from ...build import Build
from ...layers.standing import woody_copies
from ...look.settings import Look
from ...magic import home
from ...terrain.ground import ground_of
from ...trees.sites import FAR_SPECIES
from ...trees.species import SPECIES
from .doorsteps import Door
from .surroundings import Surroundings


@shared
def surroundings_of(build: Build, creature: str) -> Surroundings:
    ground, (objects, rows) = ground_of(build), all_trees(build)
    rows = np.c_[rows, ground.seat(rows[:, :2])[:, 2]]
    is_tree = np.array([obj[tags.ROLE] in TREES for obj in objects], bool)
    trees = np.vstack([rows[is_tree], woody_copies(build), _far_woods(build)])
    buildings, platforms = rows[~is_tree], [each.triangles for each in level_surfaces(build)]
    if creature == "fairy":
        # She may fly under the cap of her own home, and in at its door.
        for matrix in _homes(build):
            buildings = buildings[np.hypot(*(buildings[:, :2] - matrix[:2, 3]).T) > 0.1]
            steps = home.doorsteps(Look())
            corners = transformed(matrix, steps.positions)[triangles_of(steps)]
            platforms.append(Triangles(corners, np.zeros_like(corners)))
    joined = Triangles.joined(platforms) if platforms else None
    return Surroundings(ground, trees, buildings, joined)


@shared
def doors(build: Build) -> list[Door]:
    """The door of each fairy's home."""
    around, found = surroundings_of(build, "fairy"), []
    for matrix in _homes(build):
        sill, outward = transformed(matrix, np.array(home.SILL)), -matrix[:2, 1]
        size = float(np.hypot(*outward))
        sill[2] = around.floor((sill[:2] + 0.25 * outward)[None], sill[2] + size)[0]
        found.append(Door(matrix[:3, 3], sill, unit(outward), size))
    return found


def _homes(build: Build) -> list[Array]:
    """The matrix of each home, as it will stand on the ground."""
    matrices = [matrix.copy() for matrix in _home_matrices(build)]
    for matrix in matrices:
        matrix[2, 3] = ground_of(build).seat(matrix[None, :2, 3])[0, 2]
    return matrices


def home_objects(build: Build) -> list[Object]:
    """The homes, in the order of their `doors`."""
    homes = with_roles(build.scene, "home")
    return sorted(homes, key=lambda obj: _matrix_of(build, obj)[:2, 3].tolist())


@fact(Stage.PROPS)
def _home_matrices(build: Build) -> list[Array]:
    return [_matrix_of(build, obj) for obj in home_objects(build)]


def _matrix_of(build: Build, obj: Object) -> Array:
    matrix = np.array(glade_matrix(build.root, obj))
    matrix[:3, 3] = transformed(matrix, np.array(foot_of(obj))) * (1, 1, 0)
    return matrix.round(4) + 0.0


@fact(Stage.TREES)
def _far_woods(build: Build) -> Array:
    """The trees beyond the forest, as rows of `Surroundings.trees`."""
    woods = build.find("woods")
    if not woods or not is_plant_source(woods) or "size" not in mesh_data(woods).attributes:
        return np.empty((0, 6))
    feet = read_values(mesh_data(woods).vertices, "co", 3)
    height = max(SPECIES[name].height for name in FAR_SPECIES)
    extents = (
        np.outer(read_attribute(mesh_data(woods).attributes["size"]), (0.03, 0.35, 1)) * height
    )
    return np.c_[feet[:, :2], extents, feet[:, 2]]
