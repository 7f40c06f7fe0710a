"""Reads a GLB back, with none of the exporter's code."""

import io
import json
import struct

import numpy as np
from mathutils import Matrix, Quaternion
from PIL import Image

DTYPES = {5121: np.uint8, 5123: np.uint16, 5125: np.uint32, 5126: np.float32}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def z_up(vectors):
    return np.asarray(vectors)[..., [0, 2, 1]] * (1, -1, 1)


def linear(coded):
    return np.where(coded < 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)


class Glb:
    def __init__(self, path):
        content = path.read_bytes()
        (length,) = struct.unpack_from("<I", content, 12)
        self.json, self.buffer = json.loads(content[20 : 20 + length]), content[28 + length :]
        self.nodes = self.json["nodes"]
        self._place_all()

    def play(self, seconds, name=None):
        """Pose the nodes at this key of one clip, or of all that are to be played together."""
        clips = self.json.get("animations", ())
        for clip in (c for c in clips if (c["name"] == name if name else "extras" not in c)):
            for channel in clip["channels"]:
                sampler, target = clip["samplers"][channel["sampler"]], channel["target"]
                times = self.rows(sampler["input"])[:, 0]
                values = self.rows(sampler["output"]).reshape(len(times), -1)
                self.nodes[target["node"]][target["path"]] = values[abs(times - seconds).argmin()]
        self._place_all()

    def _place_all(self):
        for root in self.json["scenes"][0]["nodes"]:
            self._place(self.nodes[root], np.eye(4))

    def _place(self, node, parent):
        x, y, z, w = node.get("rotation", (0, 0, 0, 1))
        local = Matrix.LocRotScale(
            node.get("translation"), Quaternion((w, x, y, z)), node.get("scale")
        )
        node["world"] = parent @ np.array(local)
        for child in self.children(node):
            self._place(child, node["world"])

    def children(self, node):
        return [self.nodes[index] for index in node.get("children", ())]

    def named(self, name):
        return next((node for node in self.nodes if node["name"] == name), None)

    def with_role(self, role):
        return [node for node in self.nodes if node.get("extras", {}).get("glade_role") == role]

    def primitives(self, node):
        return self.json["meshes"][node["mesh"]]["primitives"]

    def material(self, node):
        return self.json["materials"][self.primitives(node)[0]["material"]]

    def rows(self, index):
        accessor = self.json["accessors"][index]
        rows = np.frombuffer(self._view(accessor), DTYPES[accessor["componentType"]])
        rows = rows.reshape(-1, WIDTHS[accessor["type"]])
        return rows / np.iinfo(rows.dtype).max if accessor.get("normalized") else rows

    def attribute(self, node, name, primitive=0):
        return self.rows(self.primitives(node)[primitive]["attributes"][name])

    def triangles(self, node):
        """An array for each primitive."""
        return [self.rows(part["indices"]).reshape(-1, 3) for part in self.primitives(node)]

    def points(self, node):
        """The vertices in glade space, after morphs and skin."""
        return self.posed(node, 0)[0]

    def posed(self, node, primitive):
        """The same of one primitive, and its normals."""
        mesh, world = self.json["meshes"][node["mesh"]], node["world"]
        held = mesh["primitives"][primitive]["attributes"]
        shape = {
            name: self.rows(held.get(name, held["POSITION"])) for name in ("POSITION", "NORMAL")
        }
        weights = node.get("weights", mesh.get("weights", ()))
        targets = mesh["primitives"][primitive].get("targets", ())
        # Blender's own exporter leaves weights on a mesh whose modifiers cost it its targets.
        for weight, target in zip(weights if targets else (), targets, strict=True):
            shape = {name: rows + weight * self.rows(target[name]) for name, rows in shape.items()}
        if "skin" in node:
            skin = self.json["skins"][node["skin"]]
            binds = self.rows(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
            joints = np.array([self.nodes[joint]["world"] for joint in skin["joints"]]) @ binds
            pulls = (self.attribute(node, name, primitive) for name in ("JOINTS_0", "WEIGHTS_0"))
            world = np.einsum("vjrc,vj->vrc", joints[next(pulls)], next(pulls))
        points, normals = shape.values()
        placed = (world @ np.c_[points, np.ones(len(points))][..., None])[:, :3, 0]
        turned = (normals[:, None] @ np.linalg.pinv(world[..., :3, :3]))[:, 0]
        return z_up(placed), z_up(turned)

    def texture(self, node):
        """Linear RGBA, indexed [row from the top, column]."""
        index = self.material(node)["pbrMetallicRoughness"]["baseColorTexture"]["index"]
        return self.pixels(index, is_colour=True)

    def pixels(self, texture, is_colour):
        image = self.json["images"][self.json["textures"][texture]["source"]]
        pixels = np.asarray(Image.open(io.BytesIO(self._view(image))).convert("RGBA")) / 255
        if is_colour:
            pixels[..., :3] = linear(pixels[..., :3])
        return pixels

    def _view(self, user):
        view = self.json["bufferViews"][user["bufferView"]]
        return self.buffer[view.get("byteOffset", 0) :][: view["byteLength"]]
