"""Each tree, flower, clump and creature alone, with its pivot at its base."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array, lifted, polar, turns
from ...geometry.mesh import capped
from ...rebuild import tags
from ..file_names import FileNames
from ..sampling.cards import is_cards
from ..sampling.inventory import FOLIAGE_ROLES, Placed
from ..sampling.models import SHARES
from ..sampling.patches import Patch, kindred
from ..sampling.points import Points
from ..sampling.snapshot import Snapshot
from .materials import PlainMaterials
from .nodes import NodeWriter
from .patches import grown
from .primitives import Primitive, coloured, merged

CREATURE_ROLES = ("fairy", "dragon", "butterfly", "snake", "windmill", "water_mill")
CLUMP_BLADES = 64
COLLIDER_SIDES = 8


@dataclass(frozen=True)
class Asset:
    """What one GLB holds: either a patch, or meshes and the object that is their `pivot`."""

    name: str
    kind: str
    parts: Sequence[Placed] = ()
    patch: Patch | None = None
    pivot: Any = None


def standard_assets(snapshot: Snapshot) -> Iterator[Asset]:
    """Yield one asset for each design of tree, flower, grass and creature."""
    seen: set[object] = set()
    for asset in _objects(snapshot):
        design = asset.pivot.instance_collection
        key = design or tuple(placed.model for placed in asset.parts)
        if (
            asset.kind in (*FOLIAGE_ROLES, *CREATURE_ROLES)
            and asset.kind != "woods"
            and key not in seen
        ):
            seen.add(key)
            yield replace(asset, name=design.name.removeprefix("Glade ")) if design else asset
    for patch in kindred(snapshot.inventory.patches):
        if patch.model not in seen:
            seen.add(patch.model)
            yield _clump(patch) if patch.counted_as == "blades" else _flower(patch)


def selected_assets(snapshot: Snapshot) -> Iterator[Asset]:
    for asset in _objects(snapshot):
        yield replace(asset, parts=[copy for part in asset.parts for copy in part.apart()])
    for patch in snapshot.inventory.patches:
        yield Asset(patch.owner.name, patch.owner.get(tags.ROLE, "grass"), patch=patch)


def write_assets(
    assets: Iterable[Asset], materials: PlainMaterials, files: dict[str, bytes], folder: str
) -> list[dict[str, object]]:
    names, listed = FileNames(), []
    for asset in assets:
        is_plant = asset.patch or asset.kind in FOLIAGE_ROLES
        writer = (_plant if is_plant else _creature)(asset, materials)
        path = f"{folder}{names.claim(asset.name)}.glb"
        files[path] = writer.glb()
        listed.append({"name": asset.name, "kind": asset.kind, "file": path})
    return listed


def _objects(snapshot: Snapshot) -> Iterator[Asset]:
    """Yield an asset for each object. A creature's has all the meshes under it."""
    parts: dict[Object, list[Placed]] = defaultdict(list)
    for placed in (each for each in snapshot.inventory.placed if each.role != "contact_shadow"):
        top = obj = placed.owner
        while obj := obj.parent:
            is_creature = (
                obj.get(tags.ROLE) in CREATURE_ROLES and obj in snapshot.inventory.matrices
            )
            top = obj if is_creature else top
        parts[top].append(placed)
    return (Asset(o.name, o.get(tags.ROLE, "model"), found, pivot=o) for o, found in parts.items())


def _clump(patch: Patch) -> Asset:
    cells = np.floor(patch.origins) @ (1e8, 1e4, 1)
    codes, counts = np.unique(cells, return_counts=True)
    middle = patch.origins[cells == codes[counts.argmax()]].mean(axis=0)
    nearest = np.argsort(np.linalg.norm(patch.origins - middle, axis=1))[:CLUMP_BLADES]
    return Asset("Grass Clump", "grass", patch=patch.chosen(nearest))


def _flower(patch: Patch) -> Asset:
    upright = replace(patch.chosen(np.arange(1)), axes=np.eye(3, dtype=np.float32)[None])
    return Asset(patch.model.name, "flower", patch=upright)


def _plant(asset: Asset, materials: PlainMaterials) -> NodeWriter:
    snapshot, writer = materials.snapshot, NodeWriter(asset.name, materials)
    space = _upright(snapshot, asset)[0] if asset.parts else np.eye(4)

    def primitives(level: int) -> Iterator[Primitive]:
        if patch := asset.patch:
            base = [*patch.origins[:, :2].mean(axis=0), patch.origins[:, 2].min()]
            for each in grown(patch, level, materials):
                yield replace(
                    each, surface=replace(each.surface, positions=each.surface.positions - base)
                )
        for placed in asset.parts:
            for surface in snapshot.surfaces(placed.model, level):
                one = coloured(Points(surface, placed.matrix, placed.tint), materials, True)
                yield merged(one, (space @ placed.matrix)[None])

    levels = [list(primitives(level)) for level in range(len(SHARES))]
    for level, found in enumerate(levels):
        name = f"{asset.name}_LOD{level}"
        writer.add(name, writer.root, mesh=writer.meshes.write(name, found))
    solid = [each.surface.positions for each in levels[0] if not is_cards(each.surface)]
    if solid and asset.parts:
        _add_collider(writer, f"{asset.name}_LOD0", _stem(np.vstack(solid)))
    return writer


def _creature(asset: Asset, materials: PlainMaterials) -> NodeWriter:
    snapshot = materials.snapshot
    space = _upright(snapshot, asset)
    writer = NodeWriter(asset.name, materials, space)
    writer.members = {asset.pivot, *asset.pivot.children_recursive} & writer.members
    writer.add_parts(asset.parts)
    now = snapshot.motion.timeline.current
    pivots = space @ snapshot.path_of(asset.pivot)
    writer.add_named_actions(ground=-float(pivots[min(now, len(pivots) - 1), 2, 3]))
    _add_collider(writer, asset.name, _posed(snapshot, asset.parts, space))
    return writer


def _upright(snapshot: Snapshot, asset: Asset) -> Array:
    """The matrices from glade space to an asset's own, through time. The asset keeps its size."""
    path = snapshot.path_of(asset.pivot).astype(float)
    first = asset.parts[0]
    if first.skin and not first.skin.rig:
        # Its object stays behind while it slithers, so the space follows its middle.
        path = np.tile(np.eye(4), (len(joints := snapshot.joints_of(first)), 1, 1))
        path[:, :3, 3] = joints[:, joints.shape[1] // 2, :3, 3]
    if not asset.pivot.instance_collection:
        path[:, :3, :3] /= np.linalg.norm(path[:, :3, :3], axis=1, keepdims=True).clip(1e-9)
    space = np.linalg.pinv(path)
    if not asset.pivot.instance_collection and asset.kind not in (
        "windmill",
        "water_mill",
        "trunk",
    ):
        space[:, 2, 3] -= _posed(snapshot, asset.parts, space)[:, 2].min()
    return space


def _posed(snapshot: Snapshot, parts: Iterable[Placed], space: Array) -> Array:
    """The parts' points on the current frame, in `space`."""
    now, found = snapshot.motion.timeline.current, []
    for placed in parts:
        for surface in placed.model.surfaces:
            matrix = placed.matrix
            if skin := placed.skin:
                joints, weights = skin.pulls(surface)
                posed = snapshot.joints_of(placed)[now] @ skin.binds
                matrix = (posed[joints] * weights[..., None, None]).sum(axis=1)
            moved = (
                space[min(now, len(space) - 1)] @ matrix @ lifted(surface.positions, 1)[..., None]
            )
            found.append(moved[:, :3, 0])
    return np.vstack(found)


def _stem(points: Array) -> Array:
    """The part of a trunk that one walks into: its girth above the roots, up to half its height."""
    top = points[:, 2].max()
    waist = points[(points[:, 2] > 0.05 * top) & (points[:, 2] < 0.25 * top)]
    ring = (waist if len(waist) else points)[:, :2]
    return np.vstack([lifted(ring, 0), lifted(ring, top / 2)])


def _add_collider(writer: NodeWriter, name: str, points: Array) -> None:
    """Add a prism round the points as a collider.

    Unreal reads the start of its name, and Godot the end.
    """
    outward = polar(turns(COLLIDER_SIDES))
    reach = (points[:, :2] @ outward.T).max(axis=0) + 0.01
    walls = np.stack([outward, np.roll(outward, -1, axis=0)], axis=1)
    ring = np.linalg.solve(walls, np.stack([reach, np.roll(reach, -1)], axis=-1)[..., None])[..., 0]
    low, high = (lifted(ring, z) for z in (points[:, 2].min(), points[:, 2].max()))
    prism = capped(np.stack([low, high]), low.mean(axis=0), high.mean(axis=0))
    name = f"UCX_{name}_00-convcolonly"
    writer.add(name, writer.root, mesh=writer.meshes.write_flat(name, prism, (1, 1, 1, 0)))
