"""The artist's work, as facts that steps read. Heavy parts are read only if a step asks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

import bpy
import numpy as np
from bpy.types import Collection, Object

from ..blender.images import linear_colours, pixels_of
from ..blender.isolation import enabled, isolated
from ..blender.typed import light_data
from ..geometry.digests import digest
from ..geometry.maths import Array
from ..geometry.triangles import Triangles
from ..rebuild import tags
from ..rebuild.feet import foot_of
from ..rebuild.links import READINGS, linked
from ..rebuild.object_digests import object_digest, root_digest, root_scale
from ..rebuild.placement import lineage, spot, standing_trees
from ..rebuild.reads import Stage, fact, shared
from ..rebuild.surfaces import Surface, read_surfaces
from .grass.shapes import foreground
from .sky.settings import Sky

if TYPE_CHECKING:
    from .build import Build

LANDMARKS = ("pond", "landing", "windmill", "home", "circle")
PATH_SAMPLES = 120


def _link_digest(build: Build, name: str) -> object:
    """A digest that changes when the linked work does, but not with the frame."""
    block, scene, root = linked(build.scene, build.root, name), build.scene, build.root
    if not isinstance(block, bpy.types.ID):
        return None
    if name not in ("level", "keep_out", "ground", "camera"):
        return block.name, root.get(READINGS)
    objects = [block] if isinstance(block, Object) else _members(cast(Collection, block))
    frames = (scene.frame_start, scene.frame_end) * (name == "camera")
    # What is parented to the root stays where it is in glade space.
    is_apart = not all(root in lineage(obj) for obj in objects)
    digests = [object_digest(obj) for obj in objects]
    return digest(digests, is_apart and root_digest(root), frames, root.get(READINGS))


@fact(Stage.START, compared_by=_link_digest)
def link(build: Build, name: str) -> Any:
    """The artist's object, collection or image that the root points to under this name, or None."""
    return linked(build.scene, build.root, name)


@fact(Stage.START)
def has_link(build: Build, name: str) -> bool:
    return linked(build.scene, build.root, name) is not None


@fact(Stage.START)
def glade_scale(build: Build) -> float:
    """The root's scale, which Blender applies to neither a lamp's reach nor a camera's clipping."""
    return root_scale(build.root)


@fact(Stage.START)
def moved_landmarks(build: Build) -> dict[str, Array]:
    """By name, the 2D place of each landmark that the artist has moved."""
    found = {key: build.ledger.blocks.get(("objects", key)) for key in LANDMARKS}
    return {
        key: spot(build.root, obj) for key, obj in found.items() if obj and is_moved(build, obj)
    }


@fact(Stage.START)
def felled_trees(build: Build) -> dict[str, list[float] | None]:
    """By key, where the artist has moved a generated tree to, or None if they deleted it."""
    keys = (key for key in build.ledger.made if key.startswith("tree/"))
    trees = {key: build.ledger.blocks.get(("objects", key)) for key in keys}
    return {
        key: tree and spot(build.root, tree).round(1).tolist()
        for key, tree in trees.items()
        if not tree or is_moved(build, tree)
    }


def is_moved(build: Build, obj: Object | None) -> bool:
    """Whether the artist has moved one of Glade's objects from where Glade put it."""
    if not obj:
        return False
    is_nudged = any(obj.delta_location[:2]) or not obj.matrix_parent_inverse.is_identity
    is_nudged |= any(foot_of(obj)[:2])
    return is_nudged or any(map(build.ledger.values(obj).is_artists, ("location", "parent")))


def _standing_rows(build: Build) -> Array:
    rows = standing_trees(build.scene)[1]
    return rows[np.lexsort(rows.T)]


@fact(Stage.PAINT, compared_by=_standing_rows)
def all_trees(build: Build) -> tuple[list[Object], Array]:
    """Every tree that stands in the scene, generated or planted, as `standing_trees` gives them."""
    return standing_trees(build.scene)


@shared
def level_surfaces(build: Build) -> list[Surface]:
    return _surfaces(build, _members(link(build, "level")))


@shared
def keep_out_zones(build: Build) -> list[Triangles]:
    return [surface.triangles for surface in _surfaces(build, _members(link(build, "keep_out")))]


def own_ground(build: Build) -> Triangles | None:
    """The artist's mesh that serves as the ground, if there is one."""
    if not (ground := link(build, "ground")):
        return None
    return Triangles.joined([surface.triangles for surface in _surfaces(build, [ground])])


@fact(Stage.START)
def own_sun(build: Build) -> Object | None:
    """The artist's lamp that stands in for Glade's sun and moon, if there is one."""
    if build.recipe[Sky].enabled:
        return None
    lamps = (obj for obj in build.scene.objects if obj.type == "LIGHT" and tags.ID not in obj)
    suns = (lamp for lamp in lamps if light_data(lamp).type == "SUN" and not lamp.hide_render)
    return link(build, "sun") or next(suns, None)


@shared
def ground_mean(build: Build) -> Array | None:
    """The average colour of the artist's ground image."""
    image = link(build, "ground_image")
    return image and linear_colours(image, pixels_of(image)[::3, ::3]).mean(axis=(0, 1)) + 1e-4


@shared
def watched_points(build: Build) -> Array | None:
    """The 2D points just ahead of the artist's camera, over the whole frame range."""
    if not (camera := link(build, "camera")):
        return None
    frames = np.linspace(build.scene.frame_start, build.scene.frame_end, PATH_SAMPLES)
    places = []
    with enabled([camera]) as (shown,), isolated([shown, build.root]) as apart:
        for frame in np.unique(frames.round().astype(int)).tolist():
            apart.frame_set(frame)
            depsgraph = apart.view_layers[0].depsgraph
            root, eye = (o.evaluated_get(depsgraph).matrix_world for o in (build.root, shown))
            places.append(np.array(root.inverted_safe() @ eye)[:3])
    return foreground(np.array(places)[..., 3], -np.array(places)[..., 2])


def _members(collection: Collection | None) -> list[Object]:
    return [o for o in collection.all_objects if tags.ROLE not in o] if collection else []


def _surfaces(build: Build, objects: Iterable[Object]) -> list[Surface]:
    objects = [*objects]
    return read_surfaces(build.root, objects, build.scene.frame_start) if objects else []
