"""The systems, in the order in which they build, and the build settings that each depends on."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch

from ..recipe import SETTINGS
from ..recipe.sections import SPECIES
from .bloom import build_bloom
from .build import Build
from .cameras import build_cameras
from .clock import frame_rate
from .flowers import build_flowers
from .grass import build_grass
from .life.butterflies import build_butterflies
from .life.dragon import build_dragon
from .life.fairy import build_fairies
from .life.fireflies import build_fireflies
from .life.snake import build_snake
from .life.windmill import build_windmill
from .pond import build_pond
from .scene_settings import BORROWED
from .sky import build_sky
from .terrain import build_terrain
from .trees import build_trees
from .uniforms import connect
from .weather import build_weather


@dataclass(frozen=True)
class System:
    build: Callable[[Build], object]
    # Patterns over the keys of SETTINGS, and over "timeline.fps", "borrowed.NAME" for a scene
    # setting that Glade may use, and "KEY.deleted" for an object that the artist has deleted.
    reads: tuple[str, ...]

    def inputs(self, build: Build) -> dict[str, object]:
        values = {k: v for k, v in build.recipe.values().items() if not SETTINGS[k].live}
        values["timeline.fps"] = frame_rate(build.scene)
        values |= {f"borrowed.{name}": True for name in sorted(build.scene.get(BORROWED, ()))}
        values |= {
            f"{key}.deleted": True for key in build.ledger.made if build.ledger.was_deleted(key)
        }
        return {k: v for k, v in values.items() if any(fnmatch(k, p) for p in self.reads)}


GROUND = ("seed", "terrain.*", "dragon.landing_[xy]", "pond.enabled", "pond.size")
TURF = ("look.valley", "look.meadow", "look.sunny")
TRUNKS = tuple(
    f"trees.{key}" for key in ("enabled", "count", "bushes", "size", "great_tree", *SPECIES)
)
CROWNS = (*TRUNKS, "trees.variants", "trees.leaf_size", "trees.far_woods")
# A world that the scene declined was dropped as unused, and must be made again.
DAYLIGHT = ("sky.*", "timeline.*", "weather.enabled", "borrowed.world")
FAIRY = ("fairy.enabled", "fairy/0.deleted")
DRAGON = ("dragon.enabled", "dragon.deleted")

SYSTEMS = {
    "palette": System(lambda build: build.library.group(build.library.palette), ("look.*",)),
    "sky": System(build_sky, DAYLIGHT),
    "terrain": System(
        build_terrain, (*GROUND, *TURF, *TRUNKS, "look.path", "look.rock", "look.sand")
    ),
    "trees": System(build_trees, (*GROUND, "trees.*")),
    "grass": System(build_grass, (*GROUND, *TURF, *TRUNKS, "grass.*")),
    "flowers": System(build_flowers, (*GROUND, *TRUNKS, "flowers.*", "grass.viewport_share")),
    "pond": System(
        build_pond,
        (*GROUND, *TURF, "pond*", "look.rock", "look.blossom_*", "sky.enabled", "sky.panorama"),
    ),
    "weather": System(build_weather, ("seed", "weather.*")),
    "bloom": System(build_bloom, ("look.enabled", "look.bloom*", "borrowed.bloom")),
    "cameras": System(build_cameras, (*GROUND, "timeline.*")),
    "fairy": System(build_fairies, (*GROUND, "timeline.*", "fairy*")),
    "fireflies": System(build_fireflies, (*GROUND, "timeline.*", "fireflies.*", *FAIRY)),
    "dragon": System(build_dragon, (*GROUND, "timeline.*", "dragon*", *CROWNS)),
    "butterflies": System(build_butterflies, (*GROUND, "timeline.*", "butterflies.*", *DRAGON)),
    "snake": System(build_snake, (*GROUND, "timeline.*", "snake.*", *TRUNKS)),
    "windmill": System(build_windmill, (*GROUND, "timeline.*", "windmill.*", "wind.*")),
    "uniforms": System(connect, (*DAYLIGHT, "seed", "wind.*", "look.enabled", *DRAGON)),
}
