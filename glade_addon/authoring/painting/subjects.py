"""What `brush.layer_name` can name: a layer, a material of the ground, or a biome."""

from collections.abc import Sequence
from typing import NamedTuple

from ....node_groups.group import title
from ...errors import InputError
from ...rebuild.stored_masks import BIOME, GROUND, LAYER, family_of, layer_mask
from ...recipe import LayerEntry
from ...recipe.model import suggestion
from ...systems.ground_materials.shapes import MATERIALS

_LABELS = {name: title(name) for name in MATERIALS} | {"litter": "Leaf Litter"}


class Subject(NamedTuple):
    # As `brush.layer_name` gives it, as its mask is stored, and as a menu shows it.
    name: str
    mask: str
    label: str

    @property
    def family(self) -> str:
        return family_of(self.mask)


def subjects(layers: Sequence[LayerEntry], biomes: Sequence[str]) -> list[Subject]:
    return [
        *(Subject(layer.name, layer_mask(layer.id), layer.name) for layer in layers),
        *(
            Subject(f"{GROUND}/{name}", f"{GROUND}/{name}", label)
            for name, label in _LABELS.items()
        ),
        *(Subject(f"{BIOME}/{name}", f"{BIOME}/{name}", title(name)) for name in biomes),
    ]


def subject_named(name: str, choices: Sequence[Subject]) -> Subject:
    """The choice with this name. Where no layer has the name, "moss" will do for "ground/moss"."""
    plain = "_".join(name.casefold().split())
    exact = [each for each in choices if each.name == name]
    short = [
        each
        for each in choices
        if each.family != LAYER
        and plain in (each.name, each.name.partition("/")[2], each.label.lower().replace(" ", "_"))
    ]
    if not (found := exact or short):
        known = [each.name for each in choices]
        raise InputError(
            f"The brush's layer_name: there is no layer, ground material or biome {name!r}."
            f"{suggestion(name, known)}"
        )
    return found[0]
