"""What has slots: objects, skins, cameras and lamps, and the creatures that a player steers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
from bpy.types import Camera, Object

from ...blender.typed import present
from ...geometry.maths import Array
from ...rebuild import tags
from ..packing.blocks import Blocks
from ..sampling.cards import is_cards
from ..sampling.curves import Control, is_constant
from ..sampling.inventory import Placed
from ..sampling.morphs import at_rest, offsets
from ..sampling.motion import lens_of
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface
from .features import MeshPiece, cut, sinking_range, surfaces_of
from .meshes import Meshes
from .poses import WHITE, Poses, Run
from .ranges import is_large
from .shaders import Drawing
from .uniforms import Uniforms

# By key, the uniform without which it shows nothing.
_NEEDS = {"rain": "rain", "snow": "snowfall"}
# A sun besides the key light stands in as a point lamp this far away.
_FAR = 1e4
# A lamp with no reach of its own is cut off where it adds less than this.
_FAINTEST = 0.003


class Actors:
    """Gathers the index's entries that have slots.

    Until `finish`, each holds a Run for its slot.
    """

    def __init__(self, snapshot: Snapshot, meshes: Meshes, uniforms: Uniforms) -> None:
        self._uniforms = uniforms
        self._snapshot, self._meshes, self._poses = snapshot, meshes, Poses()
        self._lists: dict[str, list[dict[str, Any]]] = {
            key: [] for key in ("objects", "cameras", "lamps", "fairies", "snakes")
        }
        self.controls: dict[str, Control] = {}
        # The triangles of the objects that are in the export's cells.
        self.pieces: list[MeshPiece] = []
        has_land = any(placed.role == "terrain" for placed in snapshot.inventory.placed)
        self._has_range = has_land and is_large(snapshot)

    def add_objects(self, parts: Iterable[Placed]) -> None:
        alike: dict[tuple[Any, ...], list[Placed]] = defaultdict(list)
        for number, placed in enumerate(parts):
            shown = self._uniforms.shown(self._snapshot.shown(placed.lineage))
            seen = (placed.role, placed.casts_shadow, placed.in_mirror)
            is_alone = placed.skin or not is_constant(self._snapshot.weights_of(placed))
            key = (self._snapshot.is_mirrored(placed), shown, placed.model, *seen)
            alike[*key, number if is_alone else None].append(placed)
        for (is_mirrored, shown, *_), group in alike.items():
            first = group[0]
            untils = {sinking_range(p, self._snapshot) if self._has_range else None for p in group}
            drawing = Drawing(sunk_by=untils.pop() if len(untils) == 1 else None)
            pieces: list[MeshPiece] = []
            if drawing.sunk_by and len(group) == 1 and self._snapshot.stands_still(first):
                surfaces, shapes = surfaces_of(first, self._snapshot), []
                model = self._meshes.add(first.model.name, {0: []}, drawing)
                self.pieces += (pieces := self._cut(first, surfaces, drawing))
            else:
                model, surfaces, shapes = self._model(first, is_mirrored, drawing)
            reach = max((float(np.abs(each.positions).max()) for each in surfaces), default=1)
            run = self._joints(first, reach) if first.skin else self._slots(group, reach)
            is_falling = first.role == "precipitation"
            needs = _NEEDS.get(first.owner.get(tags.KEY)) if is_falling else None
            self._lists["objects"].append(
                {
                    "name": first.owner.name,
                    "role": first.role,
                    "model": model,
                    "casts_shadow": first.casts_shadow,
                    "in_mirror": first.in_mirror,
                    "first": run,
                    "count": len(run.owners),
                    "skinned": first.skin is not None,
                    "sway": self._sway(surfaces),
                    "needs": needs,
                    "shown": shown,
                    "shapes": shapes,
                    "materials_in_cells": sorted({piece.part["material"] for piece in pieces}),
                    "sprites": needs == "snowfall" and _suits_sprites(first, surfaces),
                }
            )

    def add_camera(self, obj: Object) -> None:
        snapshot, key = self._snapshot, obj.get(tags.KEY, "")
        scale, lens = np.array([1, snapshot.scale, snapshot.scale]), None
        fov, near, far = (scale * lens_of(cast(Camera, obj.data), snapshot.scene.render)).tolist()
        source = snapshot.inventory.lineages.get(obj, [obj])[-1]
        if (rows := snapshot.motion.lenses.get(source)) is not None:
            lens = self._uniforms.add("lens", rows * scale)
            fov, near, far = rows[snapshot.motion.timeline.current] * scale
        path = self._snapshot.path_of(obj).copy()
        path[:, :3, :3] /= np.linalg.norm(path[:, :3, :3], axis=1, keepdims=True).clip(1e-12)
        self._lists["cameras"].append(
            {
                "name": obj.name,
                "key": key.removeprefix("camera/") if key else None,
                "slot": self._poses.add([obj], [path], [WHITE]),
                "fov": fov,
                "near": near,
                "far": far,
                "lens": lens,
            }
        )

    def add_lamp(self, obj: Object) -> None:
        light: Any = obj.data
        colour, path = self._snapshot.channels[obj], self._snapshot.path_of(obj)
        if light.type == "SUN":
            colour = [curve.times(_FAR**2) for curve in colour]
            path = path.copy()
            path[:, :3, 3] = path[:, :3, 2] * _FAR / np.linalg.norm(path[:, :3, 2:3], axis=1)
        brightest = max(float(curve.values.max()) for curve in colour)
        is_limited = light.type != "SUN" and light.use_custom_distance
        scale = self._snapshot.scale
        if brightest > 0:
            self._lists["lamps"].append(
                {
                    "name": obj.name,
                    "slot": self._poses.add([obj], [path], [WHITE]),
                    "colour": colour,
                    "reach": light.cutoff_distance * scale
                    if is_limited
                    else (brightest / _FAINTEST) ** 0.5,
                    "radius": light.shadow_soft_size * scale,
                }
            )

    def finish(self, blocks: Blocks) -> dict[str, Any]:
        fairies = [
            obj for obj in self._snapshot.inventory.matrices if obj.get(tags.ROLE) == "fairy"
        ]
        runs = [self._poses.add([obj], [self._snapshot.path_of(obj)], [WHITE]) for obj in fairies]
        poses = self._poses.write(blocks)
        lineages = {slot: list(_lineage(owner)) for slot, owner in self.owners().items()}
        for fairy, run in zip(fairies, runs, strict=True):
            carries = [slot for slot, lineage in lineages.items() if fairy in lineage]
            attracts = [
                slot
                for slot, lineage in lineages.items()
                if slot not in carries and any(_follows(obj, fairy) for obj in lineage)
            ]
            entry = {"name": fairy.name, "slot": run, "carries": carries, "attracts": attracts}
            self._lists["fairies"].append(entry)
        return {"poses": poses} | {
            key: [{n: v.first if isinstance(v, Run) else v for n, v in e.items()} for e in entries]
            for key, entries in self._lists.items()
        }

    def owners(self) -> dict[int, Object]:
        """The object that each slot belongs to, after `finish`."""
        return self._poses.owners()

    def _cut(self, placed: Placed, whole: Sequence[Surface], drawing: Drawing) -> list[MeshPiece]:
        """The pieces of the object that is listed next."""
        found, number = list(cut(placed, whole)), len(self._lists["objects"])
        parts = self._meshes.loose_parts(whole, [surface for surface, _, _ in found], drawing)
        until = present(drawing.sunk_by)
        return [
            MeshPiece(number, p, until, *box) for p, (_, *box) in zip(parts, found, strict=True)
        ]

    def _model(
        self, placed: Placed, is_mirrored: bool, drawing: Drawing
    ) -> tuple[int, list[Surface], list[str]]:
        """Add a mesh's model.

        Return its place in the index, its surfaces, and the uniform of each shape key that moves.
        """
        model, weights = placed.model, self._snapshot.weights_of(placed)
        moves = np.array([not is_constant(column) for column in weights.T], bool)
        if placed.skin or moves.any():
            surfaces = model.surfaces
        elif drawing.sunk_by:
            surfaces = surfaces_of(placed, self._snapshot)
        else:
            surfaces = self._snapshot.surfaces(model)
        if is_mirrored:
            # So that its front faces still run anticlockwise once it is placed.
            surfaces = [replace(s, triangles=s.triangles[:, ::-1]) for s in surfaces]
        if not moves.any():
            return self._meshes.add(model.name, {0: surfaces}, drawing, placed.skin), surfaces, []
        keys = [offsets(surface, len(moves)) for surface in surfaces]
        held = (np.tensordot(weights[0] * ~moves, each, 1) for each in keys)
        surfaces = [
            replace(rest, positions=rest.positions + own[:, :3], normals=rest.normals + own[:, 3:])
            for rest, own in zip(map(at_rest, surfaces), held, strict=True)
        ]
        number = self._meshes.add(model.name, {0: surfaces}, drawing, placed.skin)
        self._meshes.add_shapes(number, [each[moves] for each in keys])
        return number, surfaces, [self._uniforms.add("shape", rows) for rows in weights.T[moves]]

    def _sway(self, surfaces: Sequence[Surface]) -> float | None:
        """How far materials move these surfaces, or None if they are blended.

        Blended ones claim no true bounds, for the sake of EEVEE's shadows.
        """
        materials = [surface.material for surface in surfaces if surface.material]
        if any(self._snapshot.shading.shaded(each)[1] == "blended" for each in materials):
            return None
        return max((each.max_vertex_displacement for each in materials), default=0)

    def _slots(self, group: list[Placed], reach: float) -> Run:
        paths = [self._snapshot.path_of_part(placed) for placed in group]
        tints = [self._tints(placed) for placed in group]
        return self._poses.add([placed.owner for placed in group], paths, tints, reach=reach)

    def _tints(self, placed: Placed) -> Array:
        moving = self._snapshot.motion.tints.get(placed.owner)
        return placed.tint[None] if moving is None else moving

    def _joints(self, placed: Placed, reach: float) -> Run:
        skin, motion, owner = placed.skin, self._snapshot.motion, placed.owner
        assert skin
        if skin.lap is None:
            joints = self._snapshot.joints_of(placed) @ skin.binds
            count = joints.shape[1]
            tints = [self._tints(placed)] * count
            return self._poses.add(
                [owner if placed.via else present(skin.rig)] * count,
                list(joints.swapaxes(0, 1)),
                tints,
                reach=reach,
            )
        control = f"snake_{len(self.controls) + 1}"
        self.controls[control] = Control("Progress", 0, 1, True, motion.progress[owner][:, None])
        self._lists["snakes"].append({"name": owner.name, "control": control})
        joints = (placed.matrix @ skin.lap @ skin.binds).swapaxes(0, 1)
        return self._poses.add(
            [owner] * len(joints), list(joints), [placed.tint[None]] * len(joints), control, reach
        )


def _suits_sprites(placed: Placed, surfaces: Sequence[Surface]) -> bool:
    """Whether a mesh is still as Glade made it: quads with no size, which only the camera sees."""
    return not (placed.casts_shadow or placed.in_mirror or placed.skin) and all(
        is_cards(each) and not np.ptp(each.positions.reshape(-1, 4, 3), axis=1).any()
        for each in surfaces
    )


def _lineage(obj: Object | None) -> Iterator[Object]:
    while obj:
        yield obj
        obj = obj.parent


def _follows(obj: Object, leader: Object) -> bool:
    return any(getattr(constraint, "target", None) == leader for constraint in obj.constraints)
