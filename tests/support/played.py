"""Reads an export as docs/reference/export-format.md describes it, with none of its code."""

import json

import numpy as np
from mathutils import Quaternion

ROW = np.dtype([("place", "<u2", 3), ("scale", "<f2", 3), ("turn", "i1", 4), ("bytes", "u1", 8)])


def between(rows, share):
    before, part = divmod(share * (len(rows) - 1), 1)
    return rows[int(before)] * (1 - part) + rows[min(int(before) + 1, len(rows) - 1)] * part


class Played:
    def __init__(self, folder):
        self.folder = folder
        self.index = json.loads((folder / "glade.json").read_bytes())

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
            shape = (clip["samples"], clip["count"], 16)
            rows = np.fromfile(
                self.folder / poses["file"], "<f4", np.prod(shape), offset=clip["offset"]
            )
            share = self.share(clip["by"], frame, held)
            slots[clip["first"] :][: clip["count"]] = between(rows.reshape(shape), share)
        return slots[:, :12].reshape(-1, 3, 4), slots[:, 12:]

    def parts(self, user, lod=0):
        return self.index["models"][user["model"]]["lods"][lod]["parts"]

    def vertices(self, part):
        width = 6 + 4 * self.index["materials"][part["material"]]["channels"] + 8 * part["skinned"]
        count, offset = width * part["vertices"], part["vertex_offset"]
        return np.fromfile(self.folder / "runtime/meshes.bin", "<f4", count, offset=offset).reshape(
            -1, width
        )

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
        return np.fromfile(self.folder / scatter["file"], ROW)

    def origins(self, scatter):
        shares = self.rows(scatter)["place"] / 65535
        for tile in scatter["tiles"]:
            run = shares[tile["first"] :][: tile["count"]]
            run[:] = (1 - run) * tile["low"] + run * tile["high"]
        return shares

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
