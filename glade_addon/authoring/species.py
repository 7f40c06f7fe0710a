"""Make Species: the artist's models as a design that the glade scatters, kept as an asset."""

import uuid
from collections.abc import Sequence
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Collection, Mesh, Object
from mathutils import Matrix

from ...node_groups.systems.look.adoption import reads_object
from ..blender.meshes import read_values
from ..blender.typed import mesh_data, present, property_ui
from ..errors import InputError
from ..geometry.maths import TAU, Array, stream
from ..place.keep_out import kept_out
from ..place.settings import Terrain
from ..rebuild import tags
from ..rebuild.reads import Stage, fact
from ..rebuild.steps import step
from ..rebuild.surfaces import read_surfaces
from ..systems.authored import keep_out_zones
from ..systems.build import Build, Place
from ..systems.grass.settings import Grass
from ..systems.layers.own_species import SPECIES, all_species, role_of
from ..systems.level.build import level_triangles
from ..systems.level.shapes import fertile_spots
from ..systems.terrain.composition import composition_of
from ..systems.terrain.footprints import is_clear_of_drawn
from ..systems.terrain.ground import ground_of
from ..systems.trees.planned import planned_trunks
from ..systems.trees.sites import free_spots
from .canopies import grow_crown
from .look import ORIGINAL, check_materials, converted, plant_shading
from .pieces import mesh_of, pieces_of
from .species_pictures import give_picture

KINDS = {
    "tree": "The active object is the trunk, and the others are envelopes to fill with leaves",
    "plant": "A whole plant or tree, with its own leaves, which sways as it is",
    "prop": "A rock or anything else that stands still",
}
MOST = 5000
MOST_FACES = 2_000_000
# On a species' collection: the name that seeds its scatter. Renaming leaves it alone, and the key
# is random.
STREAM = "glade_stream"


def count_property(species: Collection) -> str:
    """The root's custom property that says how many to scatter."""
    return species[tags.KEY].replace("/", "_")


def set_count(root: Object, species: Collection, count: int) -> None:
    root[count_property(species)] = count
    hints = {"min": 0, "max": MOST, "description": "How many of this species to scatter"}
    property_ui(root, count_property(species)).update(**hints)


@fact(Stage.START)
def _counts(build: Build) -> dict[str, int]:
    """By key, how many of each species to scatter."""
    asked = {key: build.root.get(count_property(each), 0) for key, each in all_species().items()}
    return {key: int(min(max(count, 0), MOST)) for key, count in asked.items()}


class Parts(NamedTuple):
    solids: list[Object]
    envelopes: list[Object]


def checked_parts(kind: str, models: Sequence[Object]) -> Parts:
    """Sort the models into solids and envelopes, or raise InputError.

    The first model that draws anything is a tree's trunk.
    """
    given = [model for model in models if _is_part(model)]
    pieces = pieces_of(given)
    models = list(dict.fromkeys(piece.model for piece in pieces))
    solids = [model for model in models if model.get(tags.ROLE) != "envelope"]
    solids = solids[:1] if kind == "tree" else solids
    if not solids or (kind == "tree" and len(models) < 2):
        if bare := [model for model in given if model.data and model not in models]:
            raise InputError(f"{bare[0].name!r} has no faces.")
        wanted = "the envelopes, and last the trunk" if kind == "tree" else f"the {kind}'s meshes"
        raise InputError(f"Select {wanted}.")
    if (faces := sum(piece.faces * len(piece.matrices) for piece in pieces)) > MOST_FACES:
        raise InputError(
            f"With their instances these models have {faces:,} faces, and a species may have at "
            f"most {MOST_FACES:,}."
        )
    for piece in (piece for piece in pieces if piece.model in solids):
        check_materials(piece.model, piece.materials)
    return Parts(solids, [model for model in models if model not in solids])


def notes_on_parts(models: Sequence[Object]) -> list[str]:
    """Notes on what the models draw but a species cannot copy."""
    return [
        f"The particle hair of {model.name!r} is left out. Convert it to curves first"
        for model in models
        if any(
            (each.settings.type, each.settings.render_type) == ("HAIR", "PATH")
            for each in model.particle_systems
        )
    ]


def _is_part(model: Object) -> bool:
    """Whether a model belongs in a species.

    A child that no render shows, such as a Boolean's cutter, does not.
    """
    role = model.get(tags.ROLE)
    is_helper = model.hide_render and not model.select_get() and role != "envelope"
    return role not in ("canopy", "shell") and not is_helper


def make_species(build: Build, name: str, kind: str, models: Parts, leaves: str) -> Collection:
    """Make a species: a collection of copies of the models, with their foot at the origin."""
    pieces = pieces_of([*models.solids, *models.envelopes], with_data=True)
    species = bpy.data.collections.new(name)
    solids, envelopes, models_of = [], [], {}
    for piece in pieces:
        part = bpy.data.objects.new(f"{species.name} {piece.model.name}", mesh_of(build, piece))
        species.objects.link(part)
        models_of[part] = piece.model
        (solids if piece.model in models.solids else envelopes).append(part)
    extent = _stand_at_origin([mesh_data(solid) for solid in solids], [*solids, *envelopes])
    shading, materials = plant_shading(None if kind == "prop" else extent[2]), {}
    for part in solids:
        part[tags.ROLE] = "trunk" if kind == "tree" else "model"
        for index, worn in enumerate([*mesh_data(part).materials] or [None]):
            original = worn[ORIGINAL] if worn and ORIGINAL in worn else worn
            model = models_of[part] if reads_object(original) else None
            if (original, model) not in materials:
                materials[original, model] = converted(
                    build, original, shading, model, takes_tint=True
                )
            if index == len(mesh_data(part).materials):
                mesh_data(part).materials.append(None)
            mesh_data(part).materials[index] = materials[original, model]
    for envelope in envelopes:
        area = float(read_values(mesh_data(envelope).polygons, "area", 1).sum())
        shell, _ = grow_crown(build, envelope, area, leaves, species)
        mesh_data(envelope).materials.clear()
        # The crown's modifiers keep them. In the collection, every instance would draw them.
        for guide in (envelope, shell):
            species.objects.unlink(guide)
    species[SPECIES], species[tags.EXTENT] = kind, extent
    species[tags.KEY] = f"species/{uuid.uuid4().hex[:8]}"
    species[STREAM] = f"{species.name} {extent[1]:.2f} {extent[2]:.2f}"
    frame = build.scene.frame_current
    give_picture(
        species, *(read_surfaces(build.root, some, frame) if some else [] for some in models)
    )
    species.asset_mark()
    present(species.asset_data).description = f"A {kind} for Glade to scatter"
    return species


@step("species", Stage.PROPS)
def build_species(build: Build) -> None:
    counts = _counts(build)
    for key, species in all_species().items():
        count = counts[key]
        rng, role = stream(build.recipe.seed, species[STREAM]), role_of(species)
        feet = _feet(build, rng, count, species) if count else np.empty((0, 3))
        looks = stream(build.recipe.seed, f"{species[STREAM]} looks").random((len(feet), 2))
        for index, (foot, (turn, size)) in enumerate(zip(feet, looks, strict=True)):
            place = Place(foot, (0, 0, TAU * turn), 0.8 + 0.4 * size)
            name, folder = f"{species.name} {index + 1}", build.folder("Species")
            made = build.object(
                f"{key}/{index}", name, role, folder, place=place, instances=species
            )
            if made:
                made[tags.EXTENT] = species[tags.EXTENT]
                build.set(made, empty_display_size=0.3)


def _feet(build: Build, rng: np.random.Generator, count: int, species: Collection) -> Array:
    """Places for a species' copies: on the glade's ground, or else on the artist's level."""
    zones = keep_out_zones(build)
    if build.recipe[Terrain].enabled:
        is_tree, room = role_of(species) == "tree", species[tags.EXTENT][1]
        half, trunks = ground_of(build).half_size, planned_trunks(build)
        flat = free_spots(rng, count, composition_of(build), half, trunks, room, is_tree)
        flat = flat[~kept_out(flat, zones)][:count]
        return ground_of(build).seat(flat[is_clear_of_drawn(build, flat, species[tags.EXTENT][0])])
    level = level_triangles(build)
    if not len(level.corners):
        return np.empty((0, 3))
    feet = fertile_spots(rng, level, 4 * count, build.recipe[Grass].level_slope).of(level.corners)
    return rng.permutation(feet[~kept_out(feet, zones)])[:count]


def _stand_at_origin(solids: list[Mesh], parts: list[Object]) -> tuple[float, float, float]:
    """Move the parts so that the solids' foot is at the origin, and return their extent."""
    points = np.vstack([read_values(mesh.vertices, "co", 3) for mesh in solids])
    base = points[points[:, 2] <= points[:, 2].min() + 0.05 * np.ptp(points[:, 2])]
    foot = np.r_[(base.min(axis=0) + base.max(axis=0))[:2] / 2, points[:, 2].min()]
    for part in parts:
        mesh_data(part).transform(Matrix.Translation((-foot).tolist()))
    whole = np.vstack([read_values(mesh_data(part).vertices, "co", 3) for part in parts])
    trunk, crown = (float(np.hypot(*each[:, :2].T).max()) for each in (base - foot, whole))
    return trunk, crown, max(float(whole[:, 2].max()), 0.01)
