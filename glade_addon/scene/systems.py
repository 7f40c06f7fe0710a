"""The systems, in the order in which they build, and what each depends on."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

import numpy as np

from ..authoring import planting, species
from ..geometry.maths import Array
from ..place.settings import Terrain
from ..rebuild.digests import digest
from ..rebuild.placement import SEATED, seat, spots, standing_trees, with_roles
from ..recipe import SETTINGS
from ..recipe.designs import SPECIES
from ..systems.build import Build
from ..systems.cameras.build import build_cameras
from ..systems.creatures import mounts
from ..systems.creatures.butterflies.build import build_butterflies
from ..systems.creatures.dragon.build import build_dragon
from ..systems.creatures.fairy.build import build_fairies
from ..systems.creatures.fireflies.build import build_fireflies
from ..systems.creatures.snake.build import build_snake
from ..systems.dressing.build import build_dressing
from ..systems.flowers import build as flowers
from ..systems.grass import build as grass
from ..systems.level import build as level
from ..systems.look.bloom import build_bloom
from ..systems.look.scene_settings import BORROWED
from ..systems.look.uniforms import connect
from ..systems.magic.build import build_magic
from ..systems.paint import patches
from ..systems.paint.cover import build_cover
from ..systems.plan import OWN_GROUND
from ..systems.sky.build import build_sky
from ..systems.terrain.build import build_hills, build_terrain
from ..systems.timeline.clock import frame_rate
from ..systems.trees import build as trees
from ..systems.trees.build import great_tree, unmoved_sites
from ..systems.viewport.moving_shadows import build_moving_shadows, has_swaying_casters
from ..systems.viewport.thinning import build_focus, focus_place
from ..systems.water.build import build_pond
from ..systems.weather.build import build_weather
from ..systems.weather.roofs import build_roofs, roof_stamp
from ..systems.windmill.build import build_windmill, calms


@dataclass(frozen=True)
class System:
    """`reads` has patterns over the keys of `fixed_inputs` and of `_READERS`.

    It also runs whenever one of the systems that it comes `after` has changed.
    """

    build: Callable[[Build], object]
    reads: tuple[str, ...]
    after: tuple[str, ...] = ()

    def inputs(self, build: Build, fixed: dict[str, object], built: Any) -> list[object]:
        late = [_READERS[key](build) for key in self.reads if key in _READERS]
        chosen = {key: value for key, value in fixed.items() if _matches(key, self.reads)}
        return [chosen, late, [built[name] for name in self.after]]


@cache
def _matches(key: str, patterns: tuple[str, ...]) -> bool:
    return key in patterns or any(fnmatchcase(key, p) for p in patterns if "*" in p or "[" in p)


def fixed_inputs(build: Build) -> dict[str, object]:
    """The build settings, the artist's work as "own.NAME", "borrowed.NAME" for a scene setting
    that Glade may use, and "KEY.deleted" for an object that the artist has deleted."""
    scene, ledger = build.scene, build.ledger
    values = {k: v for k, v in build.recipe.values().items() if not SETTINGS[k].live}
    return {
        **values,
        **build.authored.stamps,
        "timeline.fps": frame_rate(scene),
        "own.species": species.species_stamps(build.root),
        "own.mounts": mounts.mount_stamps(scene),
        **{f"borrowed.{name}": True for name in sorted(scene.get(BORROWED, ()))},
        **{f"{key}.deleted": True for key in ledger.deleted()},
    }


def _seated(build: Build) -> list[Any]:
    return [*with_roles(build.scene, *SEATED)]


def _unordered(rows: Array) -> str:
    return digest(rows[np.lexsort(rows.T)])


def _seat_all(build: Build) -> None:
    if build.recipe[Terrain].enabled:
        seat(build.root, _seated(build), build.plan.ground)


# What is known only once the earlier systems have run.
LATE_INPUTS: dict[str, Callable[[Build], object]] = {
    "unmoved trees": lambda build: [site.key for site in unmoved_sites(build)],
    "standing trees": lambda build: _unordered(standing_trees(build.scene)[1]),
    "great tree": great_tree,
    "focus": focus_place,
    "roofs": roof_stamp,
    "swaying casters": has_swaying_casters,
    "calms": calms,
    "seats": lambda build: _unordered(spots(build.root, _seated(build)).round(3)),
    "own.patches": patches.patch_stamps,
    "own.planted": lambda build: planting.planted_stamps(build.scene),
}
# These may evaluate meshes, which only a rebuild can afford.
_READERS = LATE_INPUTS | {
    "drawn square": lambda build: build.authored.land.shape_digest("terrain"),
    "drawn land": lambda build: build.plan.drawn_stamp,
    "woods": lambda build: build.plan.woods_stamp,
}


def _keys(section: str, *names: str) -> tuple[str, ...]:
    return tuple(f"{section}.{name}" for name in names)


GENERATED = (
    *("seed", "terrain.*", "dragon.landing_[xy]", "pond.enabled", "pond.size", "windmill.size"),
    *("magic.enabled", "magic.home", "magic.circle", *OWN_GROUND),
)
GROUND = (*GENERATED, "drawn land")
GREENS = _keys("look", "valley", "meadow", "sunny")
TURF = (*GREENS, "own.ground_image", "look.image_colour", "trees.enabled", "woods")
LAND = (*GENERATED, *TURF, *_keys("look", "path", "rock", "sand"), "own.sculpting", "own.square")
SITES = (
    *_keys("trees", "enabled", "count", "bushes", "size", "great_tree", *SPECIES),
    "own.keep_out",
)
LEAVES = ("trees.leaf_*", "design/*/canopy.deleted")
CROWNS = (*SITES, "trees.variants", "trees.leaf_size", "trees.far_woods", "standing trees")
MEADOW = (
    *_keys("grass", "enabled", "blades", "focus", "blades_per_point"),
    "own.camera",
    "timeline.shot",
)
LEVEL = ("seed", "own.level", "grass.level_slope")
BLADES = _keys("grass", "enabled", "style", "*_m[ia][nx]", "view*", "segments", "b[ae]*", "clump*")
DRIFTS = _keys("flowers", "enabled", "polar_share", "pink", "purple", "pale", "golden", "bright")
BLOOMS = _keys("flowers", "enabled", "size", "height", "*petal*", "layers", "tilt")
SOURCES = ("meadow", "level grass", "drifts", "level flowers", "patches")
# A world that the scene declined was dropped as unused, and must be made again.
DAYLIGHT = ("sky.*", "timeline.*", "weather.enabled", "borrowed.world")
FAIRY = ("fairy.enabled", "fairy/0.deleted")
DRAGON = ("dragon.enabled", "dragon.deleted", "dragon/position.deleted")
MOTION = (*GROUND, "timeline.*", "own.scale", "look.ink")
DRESSED = (
    *GROUND,
    *SITES,
    *_keys("look", "rock", "meadow", "ink"),
    "timeline.shot",
    "unmoved trees",
)
UNDERGROWTH = _keys("look", "bark", "path", "valley", "leaf_*", "blossom_*")
PUSHERS = ("own.pusher_*",)

SYSTEMS = {
    "palette": System(lambda build: build.library.group(build.library.palette), ("look.*",)),
    "materials": System(
        lambda build: build.library.refresh_materials(),
        (
            "own.*_image",
            "look.image_colour",
            "look.ground_tile",
            "look.ink",
            "look.painterly",
            "sky.enabled",
            "sky.panorama",
            *PUSHERS,
        ),
    ),
    "sky": System(build_sky, DAYLIGHT),
    "focus": System(build_focus, ("grass.viewport_distance",)),
    "terrain": System(build_terrain, LAND),
    "hills": System(build_hills, (*LAND, "drawn square")),
    "trees": System(trees.build_trees, (*GROUND, *SITES, *LEAVES, "trees.variants")),
    "far woods": System(
        trees.build_far_woods,
        (*GROUND, *SITES, *LEAVES, "trees.far_woods", "grass.viewport_distance", "focus"),
    ),
    # Early, because its stones can be painted and planted on.
    "pond": System(
        build_pond,
        (
            *GROUND,
            *GREENS,
            "pond*",
            "look.rock",
            "look.blossom_*",
            "look.ink",
            "sky.enabled",
            "sky.panorama",
        ),
    ),
    planting.SYSTEM: System(planting.build_planted, ("own.planted", "own.petal_image", *LEAVES)),
    "species": System(species.build_species, (*GROUND, *SITES, *LEVEL, "own.species")),
    "magic": System(build_magic, (*MOTION, *DAYLIGHT, *DRESSED, "magic*", "circle*", "home*")),
    "dressing": System(build_dressing, (*DRESSED, *UNDERGROWTH, "dressing.*")),
    "meadow": System(grass.build_meadow, (*GROUND, *TURF, *SITES, *MEADOW, "unmoved trees")),
    "level grass": System(
        level.build_level_grass,
        (*LEVEL, *GREENS, *_keys("grass", "enabled", "level_*", "ground_colour"), "own.camera"),
    ),
    "drifts": System(
        flowers.build_drifts, (*GROUND, *SITES, *DRIFTS, "flowers.count", "unmoved trees")
    ),
    "level flowers": System(level.build_level_flowers, (*LEVEL, *DRIFTS, "flowers.level_density")),
    "patches": System(
        patches.build_patches,
        (*GROUND, *TURF, "grass.ground_colour", "grass.enabled", "flowers.enabled", "own.patches"),
    ),
    "blades": System(grass.build_blades, (*BLADES, "focus"), after=("meadow", "level grass")),
    "blooms": System(
        flowers.build_blooms,
        (*BLOOMS, "grass.viewport_*", "focus", "own.petal_image"),
        after=("drifts", "level flowers"),
    ),
    "cover": System(
        build_cover,
        ("own.keep_out", "windmill.enabled", "standing trees"),
        after=("terrain", "hills", *SOURCES),
    ),
    "weather": System(build_weather, ("seed", "weather.*")),
    "bloom": System(build_bloom, ("look.enabled", "look.bloom*", "borrowed.bloom")),
    "cameras": System(build_cameras, MOTION),
    "fairy": System(build_fairies, (*MOTION, "fairy*", "own.mounts")),
    "fireflies": System(build_fireflies, (*MOTION, "fireflies.*", *FAIRY)),
    "dragon": System(build_dragon, (*MOTION, "dragon*", *CROWNS, "own.mounts")),
    "butterflies": System(build_butterflies, (*MOTION, "butterflies.*", *DRAGON, "great tree")),
    "snake": System(build_snake, (*MOTION, "snake.*", "great tree")),
    "windmill": System(build_windmill, (*MOTION, "windmill.*", "wind.*", "calms")),
    "seats": System(_seat_all, (*GROUND, "seats")),
    "roofs": System(build_roofs, ("roofs",)),
    "moving shadows": System(build_moving_shadows, ("swaying casters",)),
    "uniforms": System(
        connect,
        (
            *DAYLIGHT,
            "seed",
            "wind.*",
            "weather.drops",
            "look.enabled",
            *DRAGON,
            *PUSHERS,
            "own.sun",
        ),
    ),
}


def scene_stamp(build: Build) -> str:
    """A digest of all that a rebuild reads."""
    land = [build.authored.land.stamp(role) for role in ("terrain", "hills")]
    return digest(fixed_inputs(build), [late(build) for late in LATE_INPUTS.values()], land)
