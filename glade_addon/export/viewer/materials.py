"""Glade's materials as plain glTF ones, whose colour is vertex colour times texture."""

from functools import cached_property

import numpy as np
from bpy.types import Material

from ...geometry.maths import Array
from ...rebuild import tags
from ..png import png
from ..sampling.images import CUTOFF, bled, mipmaps, to_srgb
from ..sampling.points import Points
from ..sampling.snapshot import Snapshot
from .albedo import Albedo
from .gltf import Document
from .own_materials import OwnMaterial

# A texture's effect on the albedo is averaged over this many vertices.
PROBES = 6
DARKEST = 1e-4
# Each texel is run through the material, so the GLB's textures are no larger than this.
LARGEST = 2048


class PlainMaterial:
    """Splits an albedo, which depends on both vertex and texel, into a factor for each."""

    def __init__(self, material: Material | None, snapshot: Snapshot, first: Points) -> None:
        self.name = material.name if material else "Default"
        self.is_one_sided = bool(material and material.use_backface_culling)
        self.albedo = albedo = Albedo(material, snapshot)
        pixels = snapshot.pixels(albedo.texture) if albedo.texture else np.ones((1, 1, 4))
        if max(pixels.shape[:2]) > (largest := min(snapshot.profile.texture_size, LARGEST)):
            pixels = mipmaps(pixels, largest, CUTOFF if albedo.is_cutout else None)[0]
        texels = pixels.reshape(-1, 4)
        one = first.chosen(np.arange(1))
        alpha = albedo.coverage(one, texels) if albedo.is_cutout else np.ones(len(texels))
        for name in sorted(image.name for image in albedo.coarse):
            snapshot.note(f"The GLB has {name!r} only as fine as the mesh's vertices.", material)
        self._typical_texel = np.average(texels, axis=0, weights=alpha + DARKEST)[None]
        effect = self._effect(np.vstack([texels, self._typical_texel]), first)
        self._typical_effect = effect[-1]
        self._texture = np.column_stack([effect[:-1], alpha]).reshape(pixels.shape)

    def tints(self, points: Points) -> Array:
        return self.albedo.at(points, self._typical_texel) / self._typical_effect

    def described(self, document: Document, one_sided: bool) -> dict[str, object]:
        surface: dict[str, object] = {"metallicFactor": 0}
        described: dict[str, object] = {
            "name": self.name,
            "pbrMetallicRoughness": surface,
            "doubleSided": not (one_sided or self.is_one_sided),
            # Without this, a viewer's grazing reflections turn the foliage grey.
            "extensions": document.extension("KHR_materials_specular", {"specularFactor": 0}),
        }
        if self.albedo.texture:
            surface["baseColorTexture"] = {"index": document.texture(self.name, self._png)}
            described["alphaMode"] = "MASK" if self.albedo.is_cutout else "OPAQUE"
        return described

    @cached_property
    def _png(self) -> bytes:
        return png(to_srgb(bled(self._texture) if self.albedo.is_cutout else self._texture))

    def _effect(self, texels: Array, points: Points) -> Array:
        """The share of the brightest albedo that each texel gives."""
        probes = np.linspace(0, len(points.surface.positions) - 1, PROBES).astype(int)
        albedos = [self.albedo.at(points.chosen(probe), texels) for probe in probes[:, None]]
        mean = np.maximum(np.mean(albedos, axis=0), DARKEST)
        return mean / mean.max(axis=0)


class PlainMaterials:
    """The glTF forms of all materials, which the GLBs of one export share."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._plain: dict[Material | None, PlainMaterial] = {}
        self._own: dict[Material | None, OwnMaterial] = {}

    def own(self, material: Material | None) -> OwnMaterial | None:
        """The glTF form of one of the artist's materials, or None for one of Glade's."""
        if material and tags.KEY in material:
            return None
        if material not in self._own:
            self._own[material] = OwnMaterial(material, self.snapshot)
        return self._own[material]

    def of(self, points: Points) -> PlainMaterial:
        material = points.surface.material
        if material not in self._plain:
            self._plain[material] = PlainMaterial(material, self.snapshot, points)
        return self._plain[material]
