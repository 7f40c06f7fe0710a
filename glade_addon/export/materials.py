"""Blender's materials as plain glTF ones, whose colour is vertex colour times texture."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...node_groups.translate import Reader
from ..errors import InputError
from ..shapes.maths import Array
from .albedo import Albedo
from .gltf import Document
from .images import read_pixels, srgb_png
from .scratch import Scratch
from .surface_points import SurfacePoints

DEFAULT_COLOUR = (0.8, 0.8, 0.8)
# A texture's effect on the albedo is averaged over this many vertices.
PROBES = 6
DARKEST = 1e-4


class FlatMaterial:
    """One colour, for a material whose nodes cannot be read."""

    texture: Array | None = None
    is_cutout = False

    def __init__(self, colour: Any) -> None:
        self.colour = np.array(colour[:3])

    def tints(self, points: SurfacePoints) -> Array:
        return np.tile(self.colour, (len(points.vertices), 1))


class TintedMaterial:
    """Splits an albedo, which depends on both vertex and texel, into a factor for each."""

    def __init__(self, albedo: Albedo, pixels: Array, first: SurfacePoints) -> None:
        self.albedo = albedo
        self.is_cutout = albedo.is_cutout
        texels = pixels.reshape(-1, 4)
        alpha = texels[:, 3] if albedo.is_cutout else np.ones(len(texels))
        self._typical_texel = np.average(texels, axis=0, weights=alpha + DARKEST)[None]
        effect = self._effect(np.vstack([texels, self._typical_texel]), first)
        self._typical_effect = effect[-1]
        # Hidden texels take the typical colour, or mipmaps would bleed theirs into the outline.
        colours = np.where(alpha[:, None] > 0, effect[:-1], self._typical_effect)
        rgba = np.column_stack([colours, alpha]).reshape(pixels.shape)
        self.texture = rgba if albedo.texture else None

    def tints(self, points: SurfacePoints) -> Array:
        return self.albedo.at(points, self._typical_texel) / self._typical_effect

    def _effect(self, texels: Array, points: SurfacePoints) -> Array:
        """The share of the brightest albedo that each texel gives."""
        probes = np.linspace(0, len(points.vertices) - 1, PROBES).astype(int)
        albedos = [self.albedo.at(points.chosen(probe), texels) for probe in probes[:, None]]
        mean = np.maximum(np.mean(albedos, axis=0), DARKEST)
        return mean / mean.max(axis=0)


PlainMaterial = FlatMaterial | TintedMaterial


class Materials:
    def __init__(self, document: Document, scratch: Scratch) -> None:
        self.document = document
        self.scratch = scratch
        self.notes: list[str] = []
        self._groups = Reader()
        self._pixels: Callable[[Any], Array] = cache(read_pixels)
        self._plain: dict[Any, PlainMaterial] = {}
        self._indices: dict[tuple[Any, bool, bool], int] = {}

    def plain(self, material: Any, points: SurfacePoints) -> PlainMaterial:
        if material not in self._plain:
            self._plain[material] = self._read(material, points)
        return self._plain[material]

    def index(self, material: Any, one_sided: bool, textured: bool) -> int:
        """The glTF material for one that `plain` has seen."""
        key = (material, one_sided or bool(material and material.use_backface_culling), textured)
        if key not in self._indices:
            self._indices[key] = self.document.add("materials", self._described(*key))
        return self._indices[key]

    def _described(self, material: Any, one_sided: bool, textured: bool) -> dict[str, object]:
        plain = self._plain[material]
        surface: dict[str, object] = {"metallicFactor": 0}
        described: dict[str, object] = {
            "name": material.name if material else "Default",
            "pbrMetallicRoughness": surface,
            "doubleSided": not one_sided,
            # Without this, a viewer's grazing reflections turn the foliage grey.
            "extensions": self.document.extension("KHR_materials_specular", {"specularFactor": 0}),
        }
        if textured and plain.texture is not None:
            png = srgb_png(plain.texture, self.scratch)
            surface["baseColorTexture"] = {"index": self.document.texture(material.name, png)}
            described["alphaMode"] = "MASK" if plain.is_cutout else "OPAQUE"
        return described

    def _read(self, material: Any, points: SurfacePoints) -> PlainMaterial:
        if not (material and material.node_tree):
            return FlatMaterial(material.diffuse_color if material else DEFAULT_COLOUR)
        try:
            albedo = Albedo(material.node_tree, self._groups, self._pixels)
            pixels = self._pixels(albedo.texture) if albedo.texture else np.ones((1, 1, 4))
            return TintedMaterial(albedo, pixels, points)
        except InputError as error:
            self.notes.append(f"The material {material.name!r} has its viewport colour. {error}")
            return FlatMaterial(material.diffuse_color)
