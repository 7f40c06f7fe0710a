"""Has the artist's own plants follow the month, and finds the materials that cannot."""

from typing import Any

import bpy
from bpy.types import Material, Object

from ....node_groups.materials import MATERIALS
from ....node_groups.seasonal_guests import insert, species_in_season
from ....node_groups.shell import scene_property
from ....node_groups.systems.look.adoption import look_colour_input
from ....node_groups.systems.seasons.wiring import through_the_year
from ...rebuild import tags
from ...rebuild.ledger import SHARED
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..build import Build
from ..layers.own_species import SPECIES, all_species, role_of
from .settings import Season


@fact(Stage.START)
def _species_keys(_build: Build) -> list[str]:
    return sorted(all_species())


@step("seasons", Stage.PROPS)
def build_seasons(build: Build) -> None:
    """Add a group to each species' own materials. It stays, and does nothing with seasons off."""
    if not build.recipe[Season].enabled:
        return
    for species in map(all_species().get, _species_keys(build)):
        if not species:
            continue
        dries = species[SPECIES] == "plant" and role_of(species) == "plant"
        worn = (slot.material for obj in species.all_objects for slot in obj.material_slots)
        for material in filter(_is_guest, worn):
            tree: Any = material and material.node_tree
            target = look_colour_input(tree)
            if target and target.is_linked and not _has_season(tree):
                with build.ledger.working_for(SHARED):
                    insert(tree, target, build.library.group(species_in_season), dries)


def out_of_season(root: Object) -> list[str]:
    """The names of the glade's materials that were edited before they followed the month."""
    own = (each for each in bpy.data.materials if each.get(tags.ID) == root[tags.ID] and each.users)
    return [
        material.name
        for material in own
        if (key := material.get(tags.KEY)) in MATERIALS
        and through_the_year(key, MATERIALS[key], {})
        and not _reads_year(material)
    ]


def _is_guest(material: Material | None) -> bool:
    tree = material and not material.library and tags.ID not in material and material.node_tree
    return bool(tree and tree.get_output_node("EEVEE"))


def _has_season(tree: Any) -> bool:
    groups = (each.node_tree for each in tree.nodes if each.type == "GROUP" and each.node_tree)
    return any(group.get(tags.KEY) == species_in_season.key for group in groups)


def _reads_year(material: Material) -> bool:
    nodes = material.node_tree.nodes if material.node_tree else ()
    return any(getattr(each, "attribute_name", "") == scene_property("year") for each in nodes)
