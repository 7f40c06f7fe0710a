"""How the finishes, the seasons, open country and the artist's images change materials.

Unused, they cost nothing.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import bpy
from bpy.types import Image

from ....node_groups.builder import Vector
from ....node_groups.inputs import PRESSERS, PUSHERS
from ....node_groups.materials import MATERIALS, Shading
from ....node_groups.shell import Overrides, Shell, mirrored_sky, source_of
from ....node_groups.systems.country import open_country
from ....node_groups.systems.grass.pushers import parted
from ....node_groups.systems.gusts import with_dragons
from ....node_groups.systems.layers import tinted
from ....node_groups.systems.look import pictures
from ....node_groups.systems.look.finishes import brushed
from ....node_groups.systems.seasons.wiring import through_the_year
from ....node_groups.systems.streams import bank_colour, damp_sand
from ....node_groups.systems.wind import grass_vertex
from ...place.horizon import is_open
from ...place.settings import Terrain
from ...rebuild.digests import plain
from ...rebuild.ledger import Ledger
from ..authored import ground_mean, has_link, link
from ..creatures.routes.cast import MOST_GUSTS, count_of, pressing
from ..layers.asset import Prop
from ..layers.assets import ASSETS
from ..layers.tints import has_tints
from ..seasons.settings import Season
from ..sky.settings import Sky
from .keyed_swatches import keyed_overrides
from .settings import Look

if TYPE_CHECKING:
    from ..build import Build

# By the start of a material's key: its image's link, and how it shows the image.
_SLOTS = {
    "leaves": ("leaf_image", pictures.on_leaves),
    "grass_cards": ("card_image", pictures.on_cards),
    "flowers": ("petal_image", pictures.on_petals),
}
# By the start of a material's key: the width in metres of its canvas of brush strokes.
_STROKE_TILES = {
    "leaves": 7.0,
    "ground": 12.0,
    "bank": 12.0,
    "grass": 12.0,
    "bark": 3.0,
    "master": 2.5,
    "props": 3.0,
    "fungi": 3.0,
    "stone": 3.0,
}
_OF_PROPS = {
    key
    for asset in ASSETS.values()
    if isinstance(asset, Prop)
    for key in (asset.material, asset.seasonal_material)
}


def vary(build: "Build", key: str) -> tuple[Shading, Overrides, object]:
    """A material's shading, its other sources, and plain values that tell this form apart."""
    look = build.recipe[Look]
    shading, overrides, source = MATERIALS[key], {}, [key]
    for start, (slot, showing) in _SLOTS.items():
        if key.startswith(start) and (image := link(build, slot)):
            shading = replace(shading, blend="cutout", texture=shading.texture or slot)
            overrides |= showing(image, look.image_colour)
            source += [image, look.image_colour]
    if key in ("ground", "bank") and (average := ground_mean(build)) is not None:
        image, mean = link(build, "ground_image"), tuple(average.tolist())
        overrides |= pictures.on_ground(image, look.ground_tile, mean)
        source += [image, look.ground_tile, mean]
    if key in ("ground", "bank") and is_open(build.recipe[Terrain]):
        # A bank's vertices have no room for more attributes, and it is never far or high.
        overrides |= open_country(overrides) if key == "ground" else {"treeless": lambda _: 1.0}
        source += ["open country"]
    if key == "bank":
        turf = source_of(overrides, "colour")
        overrides["colour"] = lambda shell: shell.call(bank_colour, turf(shell))
    if key == "flowers":
        # The copies of a layer share one mesh, and a large one sways further.
        overrides["blade_height"] = lambda shell: shell["usual_blade_height"] * shell["object_size"]
    if shading.vertex is grass_vertex and any(has_link(build, f"pusher_{n}") for n in PUSHERS):
        overrides["offset"] = lambda shell: shell.call(parted, shell["usual_offset"])
        source += ["parted"]
    if shading.vertex is grass_vertex and (pressers := len(pressing(build))):
        usual = source_of(overrides, "offset")
        overrides["offset"] = lambda shell: _pressed(shell, usual(shell), pressers)
        source += ["pressed", pressers]
    is_blown = shading.vertex and "downwash" in shading.vertex.inputs
    if is_blown and (dragons := min(count_of(build.recipe, "dragon"), MOST_GUSTS)) > 1:
        overrides |= with_dragons(
            dragons, "position" if shading.vertex is grass_vertex else "origin"
        )
        source += ["dragons", dragons]
    if "mirror" in shading.surface.outputs and build.recipe[Sky].enabled:
        panorama = build.library.panorama()
        overrides |= mirrored_sky(panorama)
        source += ["mirrored sky", panorama]
    if key == "ink":
        shading, source = replace(shading, constants={"ink": look.ink}), [*source, look.ink]
    tile = next((tile for start, tile in _STROKE_TILES.items() if key.startswith(start)), None)
    if tile and look.painterly:
        overrides["lit_normal"] = lambda shell: brushed(
            shell["usual_lit_normal"], shell["position"], shell["origin"], tile, look.painterly
        )
        source += ["painterly", look.painterly]
    keyed, colours = keyed_overrides(build, key)
    overrides, source = overrides | dict(keyed), source + colours
    if key == "bank":
        dry = source_of(overrides, "pale")
        overrides["pale"] = lambda shell: shell.call(damp_sand, dry(shell))
    if build.recipe[Season].enabled and (seasonal := through_the_year(key, shading, overrides)):
        overrides, source = dict(seasonal), [*source, "seasons"]
    if (key.startswith(("leaves", "bark")) or key in _OF_PROPS) and has_tints(build):
        overrides, source = dict(tinted(shading, overrides)), [*source, "tinted"]
    return shading, overrides, plain(source)


def _pressed(shell: Shell, offset: Vector, count: int) -> Vector:
    inputs: list[Any] = []
    for n in PRESSERS:
        inputs += (shell[f"presser_{n}"], shell[f"press_{n}"]) if n <= count else (0, 0)
    return parted(offset, shell["position"], shell["rise"], shell["blade_height"], *inputs)


def roof_image(ledger: Ledger) -> Image:
    """The map of what keeps rain and snow off. A new one has nothing on it."""

    def new() -> Image:
        return bpy.data.images.new("Glade Roofs", 2, 2, float_buffer=True, is_data=True)

    return ledger.block("images", "roofs", new, shared=True)
