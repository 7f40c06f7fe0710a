"""Reads an export as docs/reference/export-format.md describes it, with none of its code."""

import json
import zlib
from functools import cached_property

import numpy as np
from mathutils import Quaternion

ROW = np.dtype([("place", "<u2", 3), ("scale", "<f2", 3), ("turn", "i1", 4), ("bytes", "u1", 8)])


def blocks_of(pack):
    """The rows of each block of a pack, by its number."""
    return cell_of(pack)[0]


def cell_of(pack):
    """The same, and the pieces that follow the blocks in a cell."""
    content, blocks = zlib.decompress(pack), {}
    at = 4 + int.from_bytes(content[:4], "little")
    for header in json.loads(content[4:at]):
        fold, columns = header["fold"], header["columns"]
        lines = -(-header["rows"] // fold)
        codes = np.zeros((len(columns), lines), np.int64)
        for place in range(4):
            for column in (n for n, (size, *_) in enumerate(columns) if size > place):
                codes[column] += (
                    np.frombuffer(content, np.uint8, lines, at).astype(int) * 256**place
                )
                at += lines
        differences, numbers = np.where(codes % 2, -(codes + 1) // 2, codes // 2), []
        for own, (_, base, mix, lags, step) in zip(differences, columns, strict=True):
            own += base + sum(weight * differences[earlier] for earlier, weight in mix) // 256
            sums = own
            for lag in lags:
                sums = np.pad(sums, (0, -lines % lag)).reshape(-1, lag).cumsum(0).ravel()[:lines]
            numbers.append(sums * float(step))
        rows = np.reshape(numbers, (len(columns) // fold, fold, lines)).T
        blocks[header["number"]] = rows.reshape(-1, len(columns) // fold)[: header["rows"]]
    return blocks, json.loads(content[at:] or "[]")


def between(rows, share):
    before, part = divmod(share * (len(rows) - 1), 1)
    return rows[int(before)] * (1 - part) + rows[min(int(before) + 1, len(rows) - 1)] * part


class Played:
    def __init__(self, folder):
        self.folder = folder
        self.index = json.loads((folder / "glade.json").read_bytes())

    @cached_property
    def cells(self):
        """The blocks and the pieces of each."""
        return [cell_of((self.folder / cell["file"]).read_bytes()) for cell in self.index["cells"]]

    def pieces(self, kind):
        return [piece for _, pieces in self.cells for piece in pieces if piece["kind"] == kind]

    @cached_property
    def blocks(self):
        packs = ((self.folder / pack["file"]).read_bytes() for pack in self.index["packs"])
        found = [*map(blocks_of, packs), *(blocks for blocks, _ in self.cells)]
        return {number: rows for blocks in found for number, rows in blocks.items()}

    def table(self, table):
        return np.vstack([self.blocks[number] for number in table])

    def heights(self):
        ground = self.index["ground"]
        return self.table(ground["table"]).reshape(ground["samples"], -1)

    def texels(self, texture, level):
        """Indexed [y, x, component]."""
        height, width = (max(texture[side] >> level, 1) for side in ("height", "width"))
        if table := texture["tables"][level]:
            return self.table(table).reshape(height, width, 4)
        above = self.texels(texture, level - 1)
        above = np.pad(above, ((0, 1), (0, 1), (0, 0)), "edge")[: 2 * height, : 2 * width]
        return (above.reshape(height, 2, width, 2, 4).sum(axis=(1, 3)) + 2) // 4

    def time_of(self, frame):
        timeline = self.index["timeline"]
        return (frame - timeline["first_frame"]) / timeline["fps"]

    def share(self, axis, frame, held):
        if axis == "time":
            return self.time_of(frame) / self.index["timeline"]["duration"]
        control = self.index["controls"][axis]
        value = held[axis] if axis in held else self.channel([control["curve"]], frame)[0]
        share = (value - control["low"]) / (control["high"] - control["low"])
        return share % 1 if control["wraps"] else np.clip(share, 0, 1)

    def channel(self, curves, frame, **held):
        rows = [between(np.array(c["values"]), self.share(c["by"], frame, held)) for c in curves]
        return np.max(rows, axis=0)

    def slots(self, frame, **held):
        """Each slot's matrix, and its tint."""
        poses = self.index["poses"]
        slots = np.empty((poses["slots"], 16))
        for clip in poses["clips"]:
            rows = self.table(clip["table"]).reshape(clip["count"], clip["samples"], 16)
            share = self.share(clip["by"], frame, held)
            slots[clip["first"] :][: clip["count"]] = between(rows.swapaxes(0, 1), share)
        return slots[:, :12].reshape(-1, 3, 4), slots[:, 12:]

    def parts(self, user, lod=0):
        return self.index["models"][user["model"]]["lods"][lod]["parts"]

    def vertices(self, part):
        width = 6 + 4 * self.index["materials"][part["material"]]["channels"] + 8 * part["skinned"]
        return self.table(part["vertex_table"]).reshape(part["vertices"], width)

    def triangles(self, part):
        return self.table(part["triangle_table"]).astype(int)

    def object_points(self, entry, frame, **held):
        matrices = self.slots(frame, **held)[0][entry["first"] :][: entry["count"]]
        vertices = np.vstack([self.vertices(part) for part in self.parts(entry)])
        points = np.c_[vertices[:, :3], np.ones(len(vertices))]
        if not entry["skinned"]:
            return np.vstack([points @ matrix.T for matrix in matrices])
        joints, weights = vertices[:, -8:-4].astype(int), vertices[:, -4:]
        return np.einsum("vjrc,vj,vc->vr", matrices[joints], weights, points)

    def with_role(self, kind, role):
        return [entry for entry in self.index[kind] if entry["role"] == role]

    def rows(self, scatter):
        """Each tile's in the order of their ranks, and from all cells if they are in cells."""
        if not scatter["table"]:
            number = self.index["scatters"].index(scatter)
            own = (piece for piece in self.pieces("plants") if piece["scatter"] == number)
            return np.concatenate([self.rows(piece) for piece in own])
        order = [
            tile["first"] + np.arange(1, tile["count"] + 1) * tile["stride"] % tile["count"]
            for tile in scatter["tiles"]
        ]
        numbers = self.table(scatter["table"])[np.concatenate(order)]
        rows = np.zeros(len(numbers), [("origin", float, 3), *ROW.descr[1:]])
        rows["origin"], rows["scale"] = numbers[:, :3], numbers[:, 3:6].astype("u2").view("f2")
        rows["turn"], rows["bytes"][:, :7] = numbers[:, 6:10], numbers[:, 10:]
        return rows

    def origins(self, scatter):
        return self.rows(scatter)["origin"]

    def scatter_points(self, scatter):
        """Indexed [row, vertex]."""
        rows, model = self.rows(scatter), self.vertices(self.parts(scatter)[0])[:, :3]
        turns = [
            Quaternion(np.roll(turn, 1) / 127).normalized().to_matrix() for turn in rows["turn"]
        ]
        scaled = model * rows["scale"][:, None]
        return scaled @ np.array(turns).swapaxes(1, 2) + self.origins(scatter)[:, None]

    def shader(self, user):
        material = self.index["materials"][self.parts(user)[0]["material"]]
        return material, (self.folder / material["shader"]).read_text("utf-8")
