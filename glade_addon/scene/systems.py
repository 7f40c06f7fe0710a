"""The systems, in the order in which they build, and the build settings that each depends on."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch

from ..recipe import SETTINGS
from ..recipe.sections import SPECIES
from .build import Build
from .cameras import build_cameras
from .drivers import frame_rate
from .grass import build_grass
from .scene_settings import BORROWED
from .sky import build_sky
from .terrain import build_terrain
from .trees import build_trees
from .uniforms import connect


@dataclass(frozen=True)
class System:
    build: Callable[[Build], object]
    # Patterns over the keys of SETTINGS. The scene's frame rate counts as "timeline.fps".
    reads: tuple[str, ...]

    def inputs(self, build: Build) -> dict[str, object]:
        values = {k: v for k, v in build.recipe.values().items() if not SETTINGS[k].live}
        # A world that the scene declined was dropped as unused, and must be made again.
        values["sky.borrowed"] = "world" in build.scene.get(BORROWED, ())
        return {
            key: value
            for key, value in (values | {"timeline.fps": frame_rate(build.scene)}).items()
            if any(fnmatch(key, pattern) for pattern in self.reads)
        }


GROUND = ("seed", "terrain.*")
TURF = ("look.valley", "look.meadow", "look.sunny")
TRUNKS = tuple(
    f"trees.{key}" for key in ("enabled", "count", "bushes", "size", "great_tree", *SPECIES)
)

SYSTEMS = {
    "uniforms": System(
        lambda build: connect(build.scene, build.root, build.recipe),
        ("timeline.*", "wind.*", "sky.*", "look.enabled"),
    ),
    "palette": System(lambda build: build.library.group(build.library.palette), ("look.*",)),
    "sky": System(build_sky, ("sky.*",)),
    "terrain": System(build_terrain, (*GROUND, *TURF, "look.path", "look.rock")),
    "trees": System(build_trees, (*GROUND, "trees.*")),
    "grass": System(build_grass, (*GROUND, *TURF, *TRUNKS, "grass.*")),
    "cameras": System(build_cameras, (*GROUND, "timeline.*")),
}
