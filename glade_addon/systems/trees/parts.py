"""A tree design: a trunk, an editable envelope, and the canopy that fills it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bpy.types import Collection, Material, Object

from ....node_groups.materials import MATERIALS
from ....node_groups.systems.seasons.foliage import FOLIAGE
from ....node_groups.systems.trees.canopy import GROWN_AT, canopy, normal_shell
from ....node_groups.systems.trees.dapples import crown_skin, with_boughs
from ....node_groups.systems.trees.limbs import follow_envelope
from ...geometry.mesh import Mesh
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ..build import ALL, GUIDE, NO_SHADOW, SHADOW_ONLY, Build, Place
from ..look.library import solid_colour
from ..seasons.settings import Season
from .design import Design
from .settings import Trees
from .species import Species

# For objects whose geometry all comes from their modifiers.
EMPTY = Mesh(np.empty((0, 3)))
SHELL_MARGIN = 0.2
FILL = 0.55
# From this leaf density on, a crown's shadow is cast by flakes over its envelope.
FULL_CROWN = 0.5


def build_design(
    build: Build,
    name: str,
    shapes: Design,
    stand: Sequence[float] = (0, 0, 0),
    parent: Collection | None = None,
    casts_shadow: bool = True,
) -> Collection:
    """Build a tree design, and return its collection.

    Its parts stand at `stand`, clear of other designs, for editing.
    """
    key, species, crown = f"design/{name.lower()}", shapes.species, shapes.crown
    design = build.design(key, f"Glade {name}", parent)
    build.set(design, instance_offset=stand)
    # Apart from the design, or every instance would draw them.
    guides = build.design(f"{key}/guides", f"Glade {name} Guides")

    def part(
        role: str, shape: Mesh, material: Material | None = None, **options: Any
    ) -> Object | None:
        part_key, part_name = f"{key}/{role}", f"{name} {role.title()}"
        mesh = build.mesh(part_key, part_name, shape, material)
        home = guides if options.get("seen_by") == GUIDE else design
        return build.object(part_key, part_name, role, home, mesh, place=Place(stand), **options)

    grown = crown.envelope.positions
    envelope = part("envelope", crown.envelope.given(**{GROWN_AT: grown}), seen_by=GUIDE)
    following = build.nodes(follow_envelope, envelope=envelope, grown_points=len(grown))
    wood = shapes.trunk
    if species.leaves not in FOLIAGE:
        wood = wood.given(evergreen=np.ones(len(wood.positions)))
    trees = build.recipe[Trees]
    is_full = trees.leaf_mode != "tips" and trees.leaf_density >= FULL_CROWN
    hides_twigs = is_full and casts_shadow and _is_always_in_leaf(build, key, species)
    bark, seen_by = build.library.material(species.wood), NO_SHADOW if hides_twigs else ALL
    trunk = part("trunk", wood, bark, modifiers=[following], seen_by=seen_by)
    if species.is_bare:
        return design
    shell = part("shell", EMPTY, modifiers=shell_stack(build, envelope, species), seen_by=GUIDE)
    tip_radius = 0.6 * crown.reach
    stack = canopy_stack(build, envelope, shell, species, trunk, tip_radius, shapes.leaf_seed)
    has_leaves = part("canopy", EMPTY, modifiers=stack, seen_by=NO_SHADOW if is_full else ALL)
    if casts_shadow:
        skin = _shadow_stack(build, envelope, species) if has_leaves and is_full else []
        skin += [build.nodes(with_boughs, trunk=trunk)] if hides_twigs else []
        part("shadow", EMPTY, modifiers=skin, seen_by=SHADOW_ONLY)
    return design


def is_design_trunk(obj: Object) -> bool:
    """Whether it is wood that Glade grew, whose shadow a stand-in may cast."""
    return obj.get(tags.ROLE) == "trunk" and tags.KEY in obj


def _is_always_in_leaf(build: Build, key: str, species: Species) -> bool:
    """Whether a design has a crown, and flakes for its shadow, all through the year."""
    parts = ("envelope", "canopy", "shadow")
    if species.is_bare or any(build.ledger.was_deleted(f"{key}/{part}") for part in parts):
        return False
    return species.leaves not in FOLIAGE or not build.recipe[Season].enabled


def _shadow_stack(build: Build, envelope: Object | None, species: Species) -> list[Modifier]:
    skin = build.nodes(
        crown_skin,
        envelope=envelope,
        material=build.library.material("crown_shadow"),
        flake_size=species.flake_size,
        density=species.shade / species.flake_size**2,
        setback=MATERIALS[f"leaves_{species.leaves}"].shadow_setback,
        evergreen=float(species.leaves not in FOLIAGE),
    )
    return [skin]


def shell_stack(build: Build, envelope: Object | None, species: Species) -> list[Modifier]:
    return [build.nodes(normal_shell, envelope=envelope, margin=SHELL_MARGIN * species.card_size)]


def canopy_stack(
    build: Build,
    envelope: Object | None,
    shell: Object | None,
    species: Species,
    trunk: Object | None = None,
    tip_radius: float = 1.0,
    seed: int = 0,
) -> list[Modifier]:
    trees = build.recipe[Trees]
    scatter = build.nodes(
        canopy,
        envelope=envelope,
        shell=shell,
        trunk=trunk,
        material=build.library.material(f"leaves_{species.leaves}"),
        at_tips=trees.leaf_mode == "tips" and trunk is not None,
        density=trees.leaf_density * species.cover / species.card_size**2 / species.card_stretch,
        fill=FILL,
        tip_radius=tip_radius,
        card_size=trees.leaf_size * species.card_size,
        card_stretch=species.card_stretch,
        hang=species.hang,
        splay=species.splay,
        taper=species.taper,
        seed=seed,
        open_below=species.open_below,
        single_quads=species.single_quads,
        solid_colour=solid_colour(MATERIALS[f"leaves_{species.leaves}"])[:3],
    )
    return [scatter, _normal_transfer(shell)]


def _normal_transfer(shell: Object | None) -> Modifier:
    """A modifier that gives leaves the shell's normals, for Solid shading and exporters.

    Materials read the attribute instead.
    """
    properties = {
        "object": shell,
        "use_loop_data": True,
        "data_types_loops": {"CUSTOM_NORMAL"},
        "loop_mapping": "POLYINTERP_NEAREST",
        "use_object_transform": False,
    }
    return Modifier("Glade Normal Transfer", properties, kind="DATA_TRANSFER")
