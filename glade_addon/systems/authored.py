"""The artist's work, as an input to the build. Heavy parts are read only if a system asks."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import bpy
import numpy as np

from ..blender.images import linear_colours, pixels_of
from ..blender.isolation import enabled, isolated
from ..geometry.maths import Array
from ..geometry.triangles import Triangles
from ..place.relief import Relief
from ..place.settings import Terrain
from ..rebuild import tags
from ..rebuild.digests import digest
from ..rebuild.feet import foot_of
from ..rebuild.ledger import Ledger
from ..rebuild.links import LINKS, READINGS, check_links, linked
from ..rebuild.object_digests import object_stamp, root_scale, root_stamp
from ..rebuild.placement import lineage, spot
from ..rebuild.surfaces import Surface, read_surfaces
from ..recipe import Recipe
from .grass.shapes import foreground
from .paint.maps import SCULPTED, load_map, map_digest
from .sky.settings import Sky
from .terrain.drawn import DrawnLand
from .terrain.heightmaps import HEIGHTMAP, heightmap_of, heightmap_stamp, update_heightmap
from .terrain.sculpting import sculpting_stamp

MARKERS = ("pond", "landing", "windmill", "home", "circle")
PATH_SAMPLES = 120


class Authored:
    def __init__(self, scene: Any, root: Any, recipe: Recipe, ledger: Ledger) -> None:
        self.scene, self.root, self.recipe, self.ledger = scene, root, recipe, ledger
        self.land = DrawnLand(ledger, root)

    def check(self) -> None:
        """Refuse what cannot be built from, before anything changes."""
        check_links(self.scene, self.root)
        update_heightmap(self.root, self.recipe[Terrain])

    def link(self, name: str) -> Any:
        return linked(self.scene, self.root, name)

    @cached_property
    def stamps(self) -> dict[str, object]:
        """By name, values that change when the work does, but not with the frame."""
        return {f"own.{name}": self._link_stamp(name) for name in LINKS} | {
            "own.scale": self.scale,
            "own.sun": self.sun and self.sun.name,
            "own.markers": {name: place.round(4).tolist() for name, place in self.markers.items()},
            "own.sculpted": map_digest(self.root, SCULPTED),
            "own.heightmap": heightmap_stamp(self.root.get(HEIGHTMAP)),
            "own.felled": self.felled,
            "own.sculpting": sculpting_stamp(self.root),
            "own.resolution": self.land.resolution(self.recipe[Terrain].resolution),
            "own.square": self.land.matrix("terrain")[:2].tolist(),
        }

    @cached_property
    def scale(self) -> float:
        """The root's. Blender scales neither a lamp's reach nor a camera's clipping."""
        return root_scale(self.root)

    @cached_property
    def markers(self) -> dict[str, Array]:
        """Where the artist has moved the landmarks to."""
        found = {key: self.ledger.blocks.get(("objects", key)) for key in MARKERS}
        return {key: spot(self.root, obj) for key, obj in found.items() if self._is_moved(obj)}

    @cached_property
    def felled(self) -> dict[str, list[float] | None]:
        """By key, where the artist has moved a generated tree to, or None if they deleted it."""
        keys = (key for key in self.ledger.made if key.startswith("tree/"))
        trees = {key: self.ledger.blocks.get(("objects", key)) for key in keys}
        return {
            key: tree and spot(self.root, tree).round(1).tolist()
            for key, tree in trees.items()
            if not tree or self._is_moved(tree)
        }

    def _is_moved(self, obj: Any) -> bool:
        if not obj:
            return False
        is_nudged = any(obj.delta_location[:2]) or not obj.matrix_parent_inverse.is_identity
        is_nudged |= any(foot_of(obj)[:2])
        return is_nudged or any(map(self.ledger.values(obj).is_artists, ("location", "parent")))

    @property
    def relief(self) -> Relief:
        image, ground = self.root.get(HEIGHTMAP), self.link("ground")
        return Relief(
            heightmap_of(image, self.recipe[Terrain]) if image else None,
            self._triangles([ground]) if ground else None,
            load_map(self.root, SCULPTED),
        )

    @cached_property
    def level(self) -> list[Surface]:
        return self._surfaces(self._members("level"))

    @cached_property
    def keep_out(self) -> list[Triangles]:
        return [surface.triangles for surface in self._surfaces(self._members("keep_out"))]

    @cached_property
    def sun(self) -> Any:
        """The artist's lamp that stands in for Glade's sun and moon, if there is one."""
        if self.recipe[Sky].enabled:
            return None
        lamps = (obj for obj in self.scene.objects if obj.type == "LIGHT" and tags.ID not in obj)
        suns = (lamp for lamp in lamps if lamp.data.type == "SUN" and not lamp.hide_render)
        return self.link("sun") or next(suns, None)

    @cached_property
    def ground_mean(self) -> Array | None:
        """The average colour of the artist's ground image."""
        image = self.link("ground_image")
        return image and linear_colours(image, pixels_of(image)[::3, ::3]).mean(axis=(0, 1)) + 1e-4

    @cached_property
    def watched(self) -> Array | None:
        """The 2D points just ahead of the artist's camera, over the whole frame range."""
        if not (camera := self.link("camera")):
            return None
        frames = np.linspace(self.scene.frame_start, self.scene.frame_end, PATH_SAMPLES)
        places = []
        with enabled([camera]) as (shown,), isolated([shown, self.root]) as apart:
            for frame in np.unique(frames.round().astype(int)).tolist():
                apart.frame_set(frame)
                depsgraph = apart.view_layers[0].depsgraph
                root, eye = (o.evaluated_get(depsgraph).matrix_world for o in (self.root, shown))
                places.append(np.array(root.inverted_safe() @ eye)[:3])
        return foreground(np.array(places)[..., 3], -np.array(places)[..., 2])

    def _members(self, name: str) -> list[Any]:
        collection = self.link(name)
        return [o for o in collection.all_objects if tags.ROLE not in o] if collection else []

    def _surfaces(self, objects: list[Any]) -> list[Surface]:
        return read_surfaces(self.root, objects, self.scene.frame_start) if objects else []

    def _triangles(self, objects: Iterable[Any]) -> Triangles:
        return Triangles.joined([surface.triangles for surface in self._surfaces([*objects])])

    def _link_stamp(self, name: str) -> object:
        block = self.link(name)
        if not isinstance(block, bpy.types.ID):
            return None
        if name in ("level", "keep_out", "ground", "camera"):
            objects = [block] if block.id_type == "OBJECT" else self._members(name)
            frames = (self.scene.frame_start, self.scene.frame_end) * (name == "camera")
            stamps = [object_stamp(obj) for obj in objects]
            # What is parented to the root stays where it is in glade space.
            is_apart = not all(self.root in lineage(obj) for obj in objects)
            return digest(
                stamps, is_apart and root_stamp(self.root), frames, self.root.get(READINGS)
            )
        return block.name, self.root.get(READINGS)
