"""What a glTF viewer finds under each pixel of a square seen from above, by the specification."""

import re
from functools import cache

import numpy as np

# By property: where a material holds it, its factor and the usual one, and its texture's channels.
PBR = ("pbrMetallicRoughness",)
PROPERTIES = {
    "colour": (PBR, "baseColorFactor", [1] * 4, "baseColorTexture", "rgba"),
    "roughness": (PBR, "roughnessFactor", 1, "metallicRoughnessTexture", "g"),
    "metal": (PBR, "metallicFactor", 1, "metallicRoughnessTexture", "b"),
    "emission": ((), "emissiveFactor", [0] * 3, "emissiveTexture", "rgb"),
    "occlusion": ((), None, 1, "occlusionTexture", "r"),
    "normal map": ((), None, [1] * 3, "normalTexture", "rgb"),
    "normal strength": (("normalTexture",), "scale", 1, None, ""),
    **{
        key: (
            ("extensions", f"KHR_materials_{extension}"),
            f"{key}Factor",
            usual,
            f"{key}Texture",
            channels,
        )
        for extension, key, usual, channels in (
            ("specular", "specular", 1, "a"),
            ("specular", "specularColor", [1] * 3, "rgb"),
            ("clearcoat", "clearcoat", 0, "r"),
            ("clearcoat", "clearcoatRoughness", 0, "g"),
            ("sheen", "sheenColor", [0] * 3, "rgb"),
            ("sheen", "sheenRoughness", 0, "a"),
            ("transmission", "transmission", 0, "r"),
            ("volume", "thickness", 0, "g"),
        )
    },
    **{
        key: (("extensions", f"KHR_materials_{extension}"), key, usual, None, "")
        for extension, key, usual in (
            ("emissive_strength", "emissiveStrength", 1),
            ("ior", "ior", 1.5),
            ("anisotropy", "anisotropyStrength", 0),
            ("volume", "attenuationColor", [1] * 3),
            ("volume", "attenuationDistance", 0),
        )
    },
}
COLOURS = ("colour", "emission", "specularColor", "sheenColor")
UNLIT_HAS = ("colour", "height", "normal", "unlit")
NEAREST, CLAMP, MIRROR = 9728, 33071, 33648


class View:
    def __init__(self, glb, seconds):
        glb.play(seconds)
        self._glb, self._pixels = glb, cache(glb.pixels)
        self._parts = [
            (node, number, *glb.posed(node, number))
            for node in glb.nodes
            if "mesh" in node and "world" in node
            for number in range(len(glb.primitives(node)))
        ]

    def square(self, name, centre, side, pixels):
        """By property, an array indexed [row from the top, column, channel]. Empty is zero.

        It shows the nodes whose name is `name`, up to a dot or a space.
        """
        # A hair off centre, so that no pixel lies on the edge of a texel.
        steps = ((np.arange(pixels) + 0.501) / pixels - 0.5) * side
        rays = np.stack(np.meshgrid(steps, -steps), axis=-1).reshape(-1, 2) + centre[:2]
        found, top = (
            {"colour": np.zeros((len(rays), 4)), "normal": np.zeros((len(rays), 3))},
            np.full(len(rays), -np.inf),
        )
        for node, number, points, normals in self._parts:
            if re.split("[. ]", node["name"])[0] == name:
                hit, values = self._hits(node, number, points, normals, rays)
                is_top = values["height"][:, 0] > top[hit]
                top[hit[is_top]] = values["height"][is_top, 0]
                for key, rows in values.items():
                    found.setdefault(key, np.zeros((len(rays), rows.shape[1])))[hit[is_top]] = rows[
                        is_top
                    ]
        shows = found["colour"][:, 3:] > 0
        return {key: (rows * shows).reshape(pixels, pixels, -1) for key, rows in found.items()}

    def _hits(self, node, number, points, normals, rays):
        glb, primitive = self._glb, self._glb.primitives(node)[number]
        material = glb.json["materials"][primitive["material"]] if "material" in primitive else {}
        triangles = glb.triangles(node)[number]
        x, y = (points[triangles][None, ..., :2] - rays[:, None, None]).transpose(3, 0, 1, 2)
        parts = np.roll(x * np.roll(y, -1, 2) - y * np.roll(x, -1, 2), -1, 2)
        areas = parts.sum(axis=2, keepdims=True)
        shares = parts / np.where(np.abs(areas) > 1e-9, areas, np.nan)
        facing = np.sign(areas[0, :, 0]) * (
            1 if "skin" in node else np.sign(np.linalg.det(node["world"]))
        )
        is_hit = (shares >= -1e-6).all(axis=2) & ((facing > 0) | material.get("doubleSided", False))
        heights = np.where(is_hit, (shares * points[triangles][..., 2]).sum(axis=2), -np.inf)
        hit = np.flatnonzero(is_hit.any(axis=1))
        which = heights[hit].argmax(axis=1)

        def between(rows):
            return np.einsum("sc,scv->sv", shares[hit, which], rows[triangles[which]])

        def attribute(name):
            return between(glb.attribute(node, name, number))

        values = {name: self._property(material, name, attribute, len(hit)) for name in PROPERTIES}
        values["emission"] = values["emission"] * values.pop("emissiveStrength")
        # They act as one, and exporters share a product out differently.
        values["specularColor"] = values["specularColor"] * values.pop("specular")
        values["clearcoatRoughness"] = values["clearcoatRoughness"] * values["clearcoat"]
        colour = values["colour"].copy()
        if "COLOR_0" in primitive["attributes"]:
            painted = attribute("COLOR_0")
            colour[:, : painted.shape[1]] *= painted
        for name in ("metal", "specularColor"):
            # An Emission shader is black, and what else it is given then does not show.
            values[name] = values[name] * colour[:, :3].any(axis=1, keepdims=True)
        mode, cutoff = material.get("alphaMode", "OPAQUE"), material.get("alphaCutoff", 0.5)
        colour[:, 3] = {"OPAQUE": 1, "MASK": colour[:, 3] >= cutoff, "BLEND": colour[:, 3]}[mode]
        normal = between(normals) * facing[which, None]
        values |= {
            "colour": colour,
            "height": between(points)[:, 2:],
            "normal": normal / np.linalg.norm(normal, axis=1, keepdims=True),
            "unlit": np.full(
                (len(hit), 1), "KHR_materials_unlit" in material.get("extensions", {})
            ),
        }
        return hit, {n: values[n] for n in UNLIT_HAS} if values["unlit"].any() else values

    def _property(self, material, name, attribute, count):
        path, factor, usual, texture, channels = PROPERTIES[name]
        for step in path:
            material = material.get(step, {})
        rows = np.tile(np.array(material.get(factor, usual), float), (count, 1))
        if use := material.get(texture):
            texels = self._sampled(use, attribute, name in COLOURS)
            rows = rows * texels[:, ["rgba".index(channel) for channel in channels]]
        return rows

    def _sampled(self, use, attribute, is_colour):
        gltf = self._glb.json
        sampler = gltf["samplers"][gltf["textures"][use["index"]]["sampler"]]
        pixels, uvs = (
            self._pixels(use["index"], is_colour),
            attribute(f"TEXCOORD_{use.get('texCoord', 0)}"),
        )
        if moved := use.get("extensions", {}).get("KHR_texture_transform"):
            cos, sin = np.cos(moved.get("rotation", 0)), np.sin(moved.get("rotation", 0))
            uvs = (uvs * moved.get("scale", 1)) @ [[cos, -sin], [sin, cos]] + moved.get("offset", 0)
        size = np.array(pixels.shape[1::-1])

        def fetch(places):
            folded = np.minimum(places % (2 * size), 2 * size - 1 - places % (2 * size))
            ways = {CLAMP: places.clip(0, size - 1), MIRROR: folded}
            column, row = ways.get(sampler.get("wrapS"), places % size).astype(int).T
            return pixels[row, column]

        if sampler["magFilter"] == NEAREST:
            return fetch(np.floor(uvs * size))
        low, share = np.divmod(uvs * size - 0.5, 1)
        corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
        return sum(
            fetch(low + c) * np.abs(1 - c - share).prod(axis=1, keepdims=True) for c in corners
        )
