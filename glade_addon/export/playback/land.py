"""The land as patches in cells, while its faces and its material are still Glade's."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....node_groups.translate.inputs import TANGENT, Attribute
from ...blender.typed import present
from ...geometry.maths import Array
from ...rebuild import tags
from ..packing.blocks import Block, Blocks
from ..packing.cells import EVERYWHERE, Cells
from ..sampling.inventory import Placed
from ..sampling.lattice import Lattice, mixed
from ..sampling.snapshot import Snapshot
from .canopy import Canopy
from .frame_cost import Entry
from .land_cost import most_triangles
from .precision import MILLIMETRE, NORMAL, UNSEEN_ANGLE, attribute_step
from .quadtree import CANOPY, DATA, Patch, Quadtree, Source
from .shaders import Drawing, Shaders

# A land of no more patches is resident whole. Of a larger one, so many of the coarsest levels are.
WHOLE_PATCHES, WHOLE_LEVELS = 320, 4
_CANOPY_STEP = 0.5
# Far off, the normal and the attributes have steps of so many times the usual.
_MOST_COARSER = 4


def land_parts(snapshot: Snapshot) -> list[Placed]:
    """The square and then the hills, or nothing if they must be written as plain objects."""
    inventory = snapshot.inventory
    parts = [p for role in ("terrain", "hills") for p in inventory.placed if p.role == role]
    if [each.role for each in parts] not in (["terrain"], ["terrain", "hills"]):
        return []

    def suits(placed: Placed) -> bool:
        part, first = inventory.lands.get(placed.model), inventory.lands.get(parts[0].model)
        material = placed.model.materials[0]
        return bool(
            part
            and first
            and np.array_equal(part.grid.axis, first.grid.axis)
            and material
            and material.get(tags.KEY) == "ground"
            and material == parts[0].model.materials[0]
            and snapshot.shading.shaded(material)[1] == "opaque"
            and np.allclose(placed.matrix, np.eye(4), atol=1e-5)
            and np.array_equal(placed.tint, np.ones(4))
            and snapshot.stands_still(placed)
            and not (placed.casts_shadow or placed.is_instance)
            and placed.in_mirror == parts[0].in_mirror
        )

    return parts if all(map(suits, parts)) else []


def write_land(
    snapshot: Snapshot,
    parts: Sequence[Placed],
    canopy: Canopy | None,
    shaders: Shaders,
    blocks: Blocks,
    cells: Cells,
) -> Entry | None:
    """Add the patches, and return the index's `land`. It is None if the parts do not suit."""
    if not parts:
        return None
    material, detail = present(parts[0].model.materials[0]), snapshot.profile.land
    number, stored = shaders.use(material, Drawing(is_land=True))
    if any(each.name.startswith(TANGENT) for each in stored):
        return None
    steps = [MILLIMETRE] * 3 + [1] + [2 * NORMAL] * 3 + [_CANOPY_STEP]
    steps += [_step(each.name) for each in stored for _ in range(each.width)]
    steps += [1] * (-len(steps) % 4)
    source = _source(snapshot, parts, stored, np.array(steps), canopy)
    tree, kept = Quadtree(source, detail), list[tuple[Patch, list[int]]]()
    for patch in tree.patches():
        rows = patch.rows.reshape(-1, len(steps))
        table = blocks.table(Block.of(rows, steps, grid=detail.side + 1))
        kept.append((replace(patch, rows=np.empty(0)), table))
    # A parent comes before its children.
    for patch, table in reversed(kept):
        is_whole = len(kept) <= WHOLE_PATCHES or patch.level > tree.top - WHOLE_LEVELS
        piece = {
            "kind": "land",
            "level": patch.level,
            "column": patch.place[0],
            "row": patch.place[1],
            "range": patch.range,
            "boxes": [None if box is None else box.ravel().tolist() for box in patch.boxes],
            "table": table,
        }
        cells.add(piece, *patch.box, reach=EVERYWHERE if is_whole else patch.range)
    return {
        "name": parts[0].owner.name,
        "role": "terrain",
        "material": number,
        "casts_shadow": False,
        "in_mirror": parts[0].in_mirror,
        "side": detail.side,
        "top": tree.top,
        "sway": material.max_vertex_displacement + math.ceil(canopy.heights.max() if canopy else 0),
        "triangles": most_triangles([patch for patch, _ in kept], detail.side, source.square),
        "woods": canopy and canopy.entry(snapshot, stored),
    }


def _step(attribute: str) -> float:
    """The land's colours change slowly, and each is spread over a whole cell."""
    return attribute_step(attribute) * (2 if attribute == "colour" else 1)


def _source(
    snapshot: Snapshot,
    parts: Sequence[Placed],
    stored: Sequence[Attribute],
    steps: Array,
    canopy: Canopy | None,
) -> Source:
    lands = [snapshot.inventory.lands[each.model] for each in parts]
    lattice, width = Lattice(lands), DATA + sum(each.width for each in stored)
    values, start = np.zeros((len(lattice.places), width + -width % 4), np.float32), 0
    for land, placed in zip(lands, parts, strict=True):
        vertices = replace(land.vertices, properties=placed.model.properties)
        own, start = values[start : start + len(land.nodes)], start + len(land.nodes)
        own[:, :3], own[:, 4:7] = vertices.positions, vertices.normals
        own[:, DATA:width] = np.hstack([own[:, :0], *map(vertices.read, stored)])
    # Only offsets from the grid are blended, so unmoved x and y stay exact and pack to nothing.
    values[:, :2] -= lattice.places.astype(np.float32)

    grid, (first, last) = lattice.grid, lattice.square

    most = np.r_[1, 1, np.inf, np.full(len(steps) - 3, _MOST_COARSER)]

    def rows_at(points: Array) -> Array:
        rows = mixed(values, *lattice.triangles_at(points))
        rows[:, :2] += points
        rows[:, CANOPY] = canopy.at(points) if canopy else 0
        # Far hills need fewer digits. It goes by the place, so that all levels agree.
        away = np.abs(points).max(axis=1) - last
        far = np.flatnonzero(away > 1)
        times = 2 ** np.floor(np.log2(np.maximum(away[far, None] * UNSEEN_ANGLE / MILLIMETRE, 1)))
        coarser = np.minimum(times, most) * steps
        rows[far] = np.rint(rows[far] / coarser) * coarser
        return rows

    middle = len(grid.coarse) // 2
    step = float(grid.coarse[middle] - grid.coarse[middle - 1])

    def finest(low: Array, high: Array) -> float:
        (west, south), (east, north) = np.searchsorted(grid.coarse, (low + 1e-6, high - 1e-6))
        if (grid.slots[max(south - 1, 0) : north, max(west - 1, 0) : east] >= 0).any():
            return step / grid.split
        return step if low.max() < last - 1e-6 and high.min() > first + 1e-6 else math.inf

    names = [each.name for each in stored for _ in range(each.width)]
    paths = [DATA + at for at, name in enumerate(names) if name == "path"]
    centre = float(grid.coarse[middle])
    return Source(
        rows_at, lattice.ends, lattice.square, centre, step / grid.split, step, finest, paths
    )
