"""The scene's own settings that the look needs: taken only with leave, and given back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any

from bpy.types import ID, Scene, World

from ...blender.compat import EEVEE
from ...rebuild import tags
from ...rebuild.reads import Stage, fact
from ..build import Build
from ..sky.settings import Sky
from ..timeline.clock import fps_of
from ..timeline.settings import Timeline

# On the scene: by setting and then by path, the value `before` Glade and the one it `set`.
BORROWED = "glade_borrowed"


@dataclass(frozen=True)
class SceneSetting:
    label: str
    tooltip: str
    # Values by their path from the scene. None leaves the scene's own.
    wanted: Callable[[Build], dict[str, object]]


def _own(build: Build, kind: str, key: str) -> ID | None:
    return build.made(key) if kind == "objects" else build.ledger.blocks.get((kind, key))


def _has_water(build: Build) -> bool:
    keys = (key for kind, key in build.ledger.blocks if kind == "objects")
    # A stream works out the sky that it mirrors, and needs no rays.
    made = (build.made(key) for key in keys if not key.startswith("stream/"))
    return any(obj and obj.get(tags.ROLE) in ("pond", "water", "mirror") for obj in made)


_MIRROR = {
    "eevee.use_raytracing": True,
    "eevee.use_fast_gi": False,
    "eevee.ray_tracing_options.resolution_scale": "1",
    # Without this, rays that the ripples bend would slip behind the leaves.
    "eevee.ray_tracing_options.screen_trace_thickness": 1000.0,
    "eevee.ray_tracing_options.use_denoise": False,
}

SCENE_SETTINGS = {
    "engine": SceneSetting(
        "EEVEE Engine",
        "Render with EEVEE, with shadows at a resolution that suits cel shading",
        lambda _: {"render.engine": EEVEE, "eevee.shadow_resolution_scale": 0.5},
    ),
    "mirror": SceneSetting(
        "Ray Tracing",
        "Turn on EEVEE's ray tracing, without which a pond mirrors nothing",
        lambda build: dict.fromkeys(_MIRROR) | (_MIRROR if _has_water(build) else {}),
    ),
    "view": SceneSetting(
        "Standard View Transform",
        "Show the palette as it is. AgX and Filmic wash the pastels out",
        lambda _: {"view_settings.look": "None", "view_settings.view_transform": "Standard"},
    ),
    "world": SceneSetting(
        "Glade's World",
        "Use the glade's sky as the scene's world",
        lambda build: {
            "world": _own(build, "worlds", "sky") if build.recipe[Sky].enabled else None
        },
    ),
    "bloom": SceneSetting(
        "Bloom Node",
        "Add one node at the end of the compositor, after any of your own",
        lambda _: {},
    ),
    "camera": SceneSetting(
        "Glade's Camera",
        "Make the glade's chosen shot the active camera",
        lambda build: {"camera": _own(build, "objects", f"camera/{build.recipe[Timeline].shot}")},
    ),
    "frames": SceneSetting(
        "Frame Range",
        "Set the frame range to one loop",
        lambda build: {"frame_start": 1, "frame_end": _loop_frames(build)},
    ),
}


def _loop_frames(build: Build) -> int:
    return round(build.recipe[Timeline].loop * fps_of(build))


@fact(Stage.START)
def is_borrowed(build: Build, name: str) -> bool:
    """Whether the artist allows Glade to use this one of SCENE_SETTINGS."""
    return name in build.scene.get(BORROWED, ())


def borrow(scene: Scene, names: Iterable[str]) -> None:
    """Allow Glade these settings from now on, and no others."""
    chosen = set(names)
    give_back(scene, set(scene.get(BORROWED, {})) - chosen)
    scene[BORROWED] = {name: {} for name in chosen} | _borrowed(scene)


def apply(build: Build) -> None:
    """Bring the borrowed settings up to date, except those that the artist has changed since."""
    scene, borrowed = build.scene, _borrowed(build.scene)
    for name, records in borrowed.items():
        wanted = SCENE_SETTINGS[name].wanted(build)
        for path in wanted:
            records.setdefault(path, {"before": _get(scene, path), "set": _get(scene, path)})
        for path, value in wanted.items():
            record = records[path]
            if _get(scene, path) == record.get("set"):
                record["set"] = record.get("before") if value is None else value
                _set(scene, path, record["set"])
    if borrowed:
        scene[BORROWED] = borrowed


def give_back(scene: Scene, names: Iterable[str]) -> None:
    borrowed = _borrowed(scene)
    for name in set(names) & borrowed.keys():
        # In reverse, because a look can be set only under its own view transform.
        for path, record in reversed(borrowed.pop(name).items()):
            now = _get(scene, path)  # Another of Glade's cameras is not the artist's own either.
            if now == record.get("set") or (path == "camera" and now and tags.ID in now):
                _set(scene, path, record.get("before"))
    scene.pop(BORROWED, None)
    if borrowed:
        scene[BORROWED] = borrowed


def replace_world(scene: Scene, world: World) -> None:
    """Give the scene a copy of its world, which is borrowed if the original was."""
    record = scene.get(BORROWED, {}).get("world", {}).get("world")
    if record and record.get("set") == scene.world:
        record["set"] = world
    scene.world = world


def _borrowed(scene: Scene) -> dict[str, dict[str, dict[str, Any]]]:
    return scene[BORROWED].to_dict() if BORROWED in scene else {}


def _get(scene: Scene, path: str) -> Any:
    return reduce(getattr, path.split("."), scene)


def _set(scene: Scene, path: str, value: object) -> None:
    owner, _, name = path.rpartition(".")
    if _get(scene, path) != value:
        setattr(_get(scene, owner) if owner else scene, name, value)
