"""Each material, as the groups, swatches and textures that any renderer puts together."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .group import Group
from .systems import magic, sea, streams, wildlife
from .systems.creatures import butterfly_vertex, face_eye, gossamer_surface, spark_surface
from .systems.flowers import flower_surface, petal_normal
from .systems.grass.surface import grass_surface
from .systems.look.figures import contact_surface, creature_normal, creature_surface
from .systems.look.finishes import ink_surface, ink_vertex
from .systems.look.master import master_surface
from .systems.rock import stone_relief, stone_surface
from .systems.terrain import ground_relief, ground_surface, turf_normal
from .systems.trees.bark import bark_surface
from .systems.trees.leaves import bough_normal, crown_shadow_surface, leaf_normal, leaf_surface
from .systems.water import water_normal, water_surface
from .systems.weather import rain_surface, rain_vertex, snow_lift, snow_surface, snow_vertex
from .systems.wind import bark_vertex, crown_shadow_vertex, grass_vertex, leaf_vertex


@dataclass(frozen=True)
class Shading:
    """The parts of a material: `vertex` gives an offset, `normal` the normal, `surface` the colour.

    `swatches` maps inputs to the palette. `texture` feeds `texel` and `texel_alpha`.
    """

    surface: Group[..., Any]
    vertex: Group[..., Any] | None = None
    normal: Group[..., Any] | None = None
    swatches: Mapping[str, str] = field(default_factory=dict)
    texture: str | None = None
    normal_map: str | None = None
    # A mesh attribute that stands in for the mesh's own normal.
    normal_attribute: str | None = None
    blend: Literal["opaque", "cutout", "blended", "additive"] = "opaque"
    # Metres that the shadow caster is moved along the light. The shadow falls where it did, but
    # cards no longer speckle their neighbours.
    shadow_setback: float = 0.0
    # The furthest that `vertex` moves anything, so that what it moves into view is not culled.
    most_offset: float = 2.0
    one_sided: bool = False
    # Its swatch in Solid shading, which runs no nodes. Leaves and bark use their own, and
    # with None it is clear.
    solid: str | None = "meadow"
    constants: Mapping[str, float] = field(default_factory=dict)
    # In place of `normal`, a group that gives `lit_normal` and more inputs for `surface`.
    relief: Group[..., Any] | None = None
    # If above 0, it never has more fog than a thing so many metres away, and so keeps its horizon.
    most_fog: float = 0.0


def _leaves(kind: str, low: str, high: str, setback: float = 1.1) -> Shading:
    swatches = {"low": low, "high": high}
    texture = f"leaves_{kind}"
    return Shading(
        leaf_surface,
        leaf_vertex,
        leaf_normal,
        swatches,
        texture,
        blend="cutout",
        shadow_setback=setback,
    )


def _bark(kind: str, wood: str, leaves: str) -> Shading:
    swatches = {"wood": wood, "moss": "meadow", "leaves": leaves}
    maps = f"bark_{kind}_masks", f"bark_{kind}_normal"
    return Shading(bark_surface, bark_vertex, None, swatches, *maps)


_GRASS = Shading(
    grass_surface, grass_vertex, turf_normal, {"tips": "tips"}, normal_attribute="ground_normal"
)
# Snow settles on props, but not on creatures.
_MASTER = Shading(
    master_surface, texture="master_masks", constants={"openness": 0}, solid="pale_bark"
)
# Rain and snow go wherever the camera goes. They are dithered, not blended: EEVEE renders shadow
# maps for the whole bounds of a blended object.
_ANYWHERE = 2000.0
# Bounds over 1e12 m count as none. EEVEE then neither culls the object nor renders shadow maps
# for it, which suits motes and shafts: they are blended, unlit, and reach far from their anchors.
_UNBOUNDED = 1e16
_WATER = {"shallow": "shallows", "deep": "depths"}
_BED = {"sand": "sand", "rock": "rock"}
_SOILS = {"earth": "path", "pale": "sand", "stone": "rock", "green": "meadow", "leaf": "litter"}
_GROUND = Shading(
    ground_surface,
    snow_lift,
    None,
    _SOILS,
    solid="path",
    relief=ground_relief,
    constants={"treeless": 0},
)

MATERIALS = {
    "ground": replace(_GROUND, solid="meadow"),
    # Earth on the artist's own mesh, which does not rise with the snow.
    "draped_ground": replace(_GROUND, vertex=None),
    "draped_materials": replace(_GROUND, vertex=None, blend="cutout"),
    # It has no puddles, which leaves a vertex just room for its other attributes.
    "bank": replace(
        _GROUND,
        solid="sand",
        normal_attribute="ground_normal",
        constants={"hollow": 0, "treeless": 0},
    ),
    "grass_blades": _GRASS,
    "grass_cards": replace(_GRASS, texture="grass_card", blend="cutout"),
    "flowers": Shading(
        flower_surface,
        grass_vertex,
        petal_normal,
        constants={"openness": 0.4},
        solid="blossom_high",
    ),
    "water": Shading(water_surface, None, water_normal, _WATER, solid="depths"),
    "sea": Shading(
        sea.sea_surface,
        sea.sea_vertex,
        sea.sea_normal,
        _WATER | {"sand": "sand"},
        most_offset=sea.WASH,
        solid="depths",
        most_fog=130,
    ),
    "stream": Shading(
        streams.stream_surface,
        None,
        streams.stream_normal,
        _WATER | _BED,
        blend="cutout",
        solid="depths",
    ),
    "waterfall": Shading(
        streams.fall_surface, None, streams.fall_normal, _WATER, blend="cutout", solid="shallows"
    ),
    "surf": Shading(streams.surf_surface, swatches=_WATER, blend="cutout", solid=None),
    "spray": Shading(streams.spray_surface, streams.spray_vertex, blend="cutout", most_offset=5),
    "mist": Shading(
        streams.mist_surface, streams.mist_vertex, blend="blended", most_offset=_UNBOUNDED
    ),
    "rain": Shading(rain_surface, rain_vertex, blend="cutout", most_offset=_ANYWHERE),
    "snow": Shading(snow_surface, snow_vertex, blend="cutout", most_offset=_ANYWHERE),
    "master": replace(
        _MASTER, surface=creature_surface, normal=creature_normal, swatches={"green": "meadow"}
    ),
    "contact_shadow": Shading(contact_surface, blend="blended", solid=None),
    "props": replace(_MASTER, constants={"openness": 1}),
    # Toadstools, while seasons are on. Only a material with a vertex group can shrink them away.
    "fungi": replace(_MASTER, vertex=snow_lift, constants={"openness": 1}),
    # Rock and dead wood, by the attributes `rock` and `moss`.
    "stone": Shading(
        stone_surface,
        swatches={"green": "meadow"},
        texture="master_masks",
        solid="rock",
        relief=stone_relief,
    ),
    # Stones and boards that rise with the ground's snow, which would else bury them under earth.
    "paving": replace(_MASTER, vertex=snow_lift, constants={}),
    "butterfly": replace(_MASTER, vertex=butterfly_vertex),
    "birds": Shading(wildlife.flier_surface, wildlife.bird_vertex, most_offset=50),
    "dragonflies": Shading(wildlife.flier_surface, wildlife.dragonfly_vertex, most_offset=4),
    "flutterers": Shading(wildlife.flier_surface, wildlife.flutter_vertex, most_offset=5),
    "fish": Shading(
        wildlife.fish_surface,
        wildlife.fish_vertex,
        swatches={"shallow": "shallows"},
        blend="blended",
        most_offset=_UNBOUNDED,
    ),
    "gossamer": Shading(gossamer_surface, texture="master_masks", blend="blended"),
    "spark": Shading(spark_surface, face_eye, blend="additive", most_offset=0.3),
    "ink": Shading(ink_surface, ink_vertex, shadow_setback=0.3, most_offset=0.5, one_sided=True),
    "runes": Shading(magic.rune_surface, texture="runes", blend="cutout"),
    "motes": Shading(
        magic.mote_surface, magic.mote_vertex, blend="additive", most_offset=_UNBOUNDED
    ),
    "petals": Shading(magic.petal_surface, magic.petal_vertex, blend="cutout", most_offset=40),
    "shafts": Shading(
        magic.shaft_surface, magic.shaft_vertex, blend="additive", most_offset=_UNBOUNDED
    ),
    "bark_furrowed": _bark("furrowed", "bark", "leaf_low"),
    "bark_blossom": _bark("furrowed", "bark", "blossom_low"),
    "bark_pale": _bark("pale", "pale_bark", "pale_bark"),
    "bark_red": _bark("furrowed", "red_bark", "needle_high"),
    "bark_grey": _bark("furrowed", "dead_wood", "dead_wood"),
    "crown_shadow": Shading(crown_shadow_surface, crown_shadow_vertex, solid=None),
    # Any vertex group would do: only with one do its bounds grow.
    "shadow_refresher": Shading(crown_shadow_surface, snow_lift, most_offset=_ANYWHERE, solid=None),
    "leaves_oak": _leaves("oak", "leaf_low", "leaf_high"),
    "leaves_birch": _leaves("birch", "meadow", "leaf_gold"),
    "leaves_blossom": _leaves("blossom", "blossom_low", "blossom_high", 1.8),
    "leaves_needles": replace(
        _leaves("needles", "needle_low", "needle_high", 0.8), normal=bough_normal
    ),
    "leaves_willow": _leaves("willow", "valley", "leaf_gold"),
    "leaves_maple": _leaves("maple", "leaf_low", "leaf_gold"),
    "leaves_poplar": _leaves("poplar", "valley", "leaf_high"),
    "leaves_pine": _leaves("pine", "needle_low", "needle_high"),
    "leaves_shrub": _leaves("shrub", "leaf_low", "leaf_high", 0.45),
    # A hedge is too dense to sway.
    "leaves_hedge": replace(_leaves("hedge", "leaf_low", "leaf_high", 0.45), vertex=None),
}
