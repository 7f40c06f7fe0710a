"""All that an export knows of a scene."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from bpy.types import Object, Scene

from ....node_groups.translate.dependence import lookups
from ....node_groups.translate.inputs import DEFAULT_UV, Attribute
from ...blender.typed import light_data, present
from ...geometry.maths import Array, blend
from ...rebuild import tags
from ...rebuild.links import linked
from ...recipe import Recipe
from ...scene import read_recipe
from ..limits import check_poses
from ..profiles import Profile
from ..report import Report
from ..scratch import Scratch
from .baking import Bakery
from .cards import is_cards, trimmed
from .copies import is_square
from .curves import Curve, is_constant
from .images import CUTOFF, PixelCache
from .inventory import FOLIAGE_ROLES, Inventory, Placed
from .keyed_nodes import KeyedNodes
from .models import Model
from .motion import Motion
from .shading import Shading
from .skins import deformers, unmirroring
from .surfaces import Surface
from .values import Values

SKY_LAMPS = ("sun", "moon")


class Snapshot:
    def __init__(
        self, scene: Scene, root: Object, scratch: Scratch, profile: Profile, objects: list[Object]
    ) -> None:
        self.scene, self.root, self.scratch, self.profile = scene, root, scratch, profile
        self.recipe: Recipe = read_recipe(root)
        self.pixels = PixelCache()
        self.report = Report()
        self.note = self.report.add
        self.shading = Shading(scene, scratch, self.note, self.pixels)
        self.inventory = inventory = Inventory(scene, root, self.recipe, scratch, objects)
        self.report.users = self._material_users()
        actors = [obj for obj in inventory.places if obj not in inventory.lineages]
        rigs = [m.object for obj in actors for m in deformers(obj) if m.type == "ARMATURE"]
        self.motion = Motion(scene, root, scratch, dict.fromkeys([*actors, *rigs]))
        values = Values(self.motion.scene, root, scratch, inventory.of_type("LIGHT"))
        self.keyed = KeyedNodes(self.motion.scene, scratch, self.report.users)
        self.motion.sample(values.record, self.keyed.record)
        seen = (p for p in inventory.placed if self.shown(p.lineage).any())
        groups = (p.apart() if p.copies and self._changes(p) else [p] for p in seen)
        inventory.placed = [placed for group in groups for placed in group]
        inventory.patches = [p for p in inventory.patches if self.shown([p.owner]).any()]
        self._check_poses()
        self.controls, self.channels = values.controls(), values.channels()
        keyed = self.keyed.rows()
        self.channels |= {value: [Curve("time", rows)] for value, rows in keyed.items()}
        self.shading.follow(keyed)
        self.shading.bakery = Bakery(
            scene, inventory, scratch, self.motion, self._shifts, self.note
        )
        # Lamps and cameras measure in the world's metres, whatever their parents' scale.
        self.scale = float(np.cbrt(abs(np.linalg.det(inventory.from_world))))
        for lamp in inventory.of_type("LIGHT"):
            if light_data(lamp).type != "SUN":
                self.channels[lamp] = [curve.times(self.scale**2) for curve in self.channels[lamp]]
            if not (shown := self.shown(inventory.lineages.get(lamp, [lamp]))).all():
                self.channels[lamp] = [Curve("time", self.through_time(lamp) * shown[:, None])]

    @cached_property
    def key_light(self) -> Object | None:
        """The artist's sun that casts the shadows, if the glade has no sun or moon of its own."""
        lamps, chosen = self.inventory.of_type("LIGHT"), linked(self.scene, self.root, "sun")
        if any(lamp.get(tags.ROLE) in SKY_LAMPS for lamp in lamps):
            return None
        suns = [lamp for lamp in lamps if light_data(lamp).type == "SUN"]
        return max(suns, key=lambda lamp: (lamp == chosen, self.now(lamp).sum()), default=None)

    def surfaces(self, model: Model, level: int = 0, most: int | None = None) -> list[Surface]:
        """A model's surfaces as the profile allows them, or with at `most` so many triangles."""
        found = model.at_level(level, most or self.profile.mesh_triangles)
        return [self._trimmed(s) if self.profile.trims_cards and is_cards(s) else s for s in found]

    def is_scattered(self, placed: Placed) -> bool:
        """Whether it is a plant or an instance that stands still."""
        return (placed.is_instance or placed.role in FOLIAGE_ROLES) and self.stands_still(placed)

    def stands_still(self, placed: Placed) -> bool:
        """Whether it never changes, and is neither sheared nor mirrored."""
        return bool(is_square(placed.matrix)) and not self._changes(placed)

    def is_mirrored(self, placed: Placed) -> bool:
        """Whether a mesh's faces turn inside out where it stands, even if now scaled to nothing."""
        sizes = np.linalg.det(self.path_of_part(placed))
        now = np.linalg.det(placed.matrix)
        return bool((now or sizes[np.abs(sizes).argmax()]) < 0)

    def moves(self, placed: Placed) -> bool:
        return any(obj in self.motion.matrices for obj in placed.lineage)

    def shown(self, lineage: Iterable[Object]) -> Array:
        """1 while all of these objects render and else 0, through time or once for all."""
        shown = np.ones(1)
        for obj in lineage:
            shown = shown * self.motion.shown.get(obj, 1)
        return shown

    def weights_of(self, placed: Placed) -> Array:
        """The values of a mesh's shape keys, indexed [moment, key]."""
        if not placed.model.shapes or (placed.member or placed).is_instance:
            return np.empty((len(self.motion.timeline.seconds), 0))
        return self.motion.shape_keys[placed.source]

    def path_of(self, obj: Object) -> Array:
        """An object's matrix through time, or only one if it stands still."""
        if lineage := self.inventory.lineages.get(obj):
            return self.carrier(lineage[:-1]) @ self.path_of(lineage[-1])
        moving = self.motion.matrices.get(obj)
        return self.inventory.places[obj][None] if moving is None else moving

    def carrier(self, via: Sequence[Object]) -> Array:
        """The matrices from where a collection's member stands to where instancers show it."""
        path = np.eye(4)[None]
        for instancer in via:
            path = path @ self.path_of(instancer) @ self.inventory.into(instancer)
        return path

    def path_of_part(self, placed: Placed) -> Array:
        if not self.moves(placed):
            return placed.matrix[None]
        if placed.member:
            return self.carrier(placed.via) @ self.path_of_part(placed.member)
        if not placed.is_instance:
            return self.path_of(placed.owner)
        within = np.linalg.pinv(self.inventory.places[placed.owner]) @ placed.matrix
        return self.path_of(placed.owner) @ within

    def joints_of(self, placed: Placed) -> Array:
        """A skin's joints in glade space, indexed [moment, joint]."""
        skin, motion = placed.skin, self.motion
        assert skin
        if placed.member:
            return self.carrier(placed.via)[:, None] @ self.joints_of(placed.member)
        place = self.path_of(placed.owner)[:, None]
        if skin.lap is None:
            bones, rig = (
                motion.bones[present(skin.rig)],
                motion.matrices[present(skin.rig)][:, None],
            )
            joints = np.concatenate([rig @ bones, rig], axis=1)
            copies = zip(skin.copies[1:], unmirroring(skin.copies)[1:], strict=True)
            mirrored = (place @ c @ np.linalg.pinv(place) @ joints @ flip for c, flip in copies)
            return np.concatenate([joints, *mirrored], axis=1)
        before, share = np.divmod(motion.progress[placed.owner] % 1 * (len(skin.lap) - 1), 1)
        early, late = (
            skin.lap.take(before.astype(int) + step, axis=0, mode="clip") for step in (0, 1)
        )
        return place @ blend(early, late, share[:, None, None])

    def through_time(self, signal: Hashable) -> Array:
        """A uniform's or a lamp's value at each moment."""
        rows = [
            curve.values if curve.by == "time" else self.controls[curve.by].looked_up(curve.values)
            for curve in self.channels[signal]
        ]
        return np.max(rows, axis=0)

    def now(self, signal: Hashable) -> Array:
        """A uniform's or a lamp's value on the current frame."""
        return self.through_time(signal)[self.motion.timeline.current]

    def uniform_now(self, name: str) -> Array:
        return self.now(next(s for s, u in self.shading.uniforms.items() if u.detail == name))

    def _shifts(self, placed: Placed) -> bool:
        """Whether any of a mesh's vertices move."""
        return bool(placed.skin or not is_constant(self.weights_of(placed)) or self.moves(placed))

    def _changes(self, placed: Placed) -> bool:
        is_hidden = not self.shown(placed.lineage).all()
        return self._shifts(placed) or is_hidden or placed.owner in self.motion.tints

    def _material_users(self) -> dict[Any, list[Object]]:
        """The objects that show each material. The key for faces that have none is None."""
        shown = {(p.model, obj) for p in self.inventory.placed for obj in (p.owner, p.source)}
        shown |= {(patch.model, patch.owner) for patch in self.inventory.patches}
        users = defaultdict(list)
        for model, obj in sorted(shown, key=lambda pair: (pair[1].name, pair[0].name)):
            for surface in model.surfaces:
                users[surface.material].append(obj)
        return dict(users)

    def _check_poses(self) -> None:
        moving = Counter(placed.owner for placed in self.inventory.placed if self.moves(placed))
        for busiest, _ in moving.most_common(1):
            check_poses(busiest.name, moving.total(), len(self.motion.timeline.seconds))

    def _trimmed(self, surface: Surface) -> Surface:
        shaded, blend = self.shading.shaded(surface.material)
        uv = Attribute(DEFAULT_UV, "uv")
        images = [
            each.detail.image for each in lookups(shaded.alpha) if each.operands[0].detail == uv
        ]
        if blend != "cutout" or len(images) != 1:
            return surface
        return trimmed(surface, self.pixels(images[0])[..., 3] > CUTOFF)
