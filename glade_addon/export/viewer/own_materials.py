"""The artist's own materials in glTF, with all that its materials can hold."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
from bpy.types import Material

from ....node_groups.translate import inputs
from ....node_groups.translate.dependence import parameters_of
from ....node_groups.translate.expressions import Expression
from ....node_groups.translate.inputs import Attribute
from ...authoring.look import ORIGINAL
from ...geometry.maths import Array
from ..png import png
from ..sampling.images import bled, to_srgb
from ..sampling.points import Points, evaluated
from ..sampling.snapshot import Snapshot
from .channels import plant_set
from .gltf import Document
from .maps import Map, Mapper, Texture, unwrapped
from .principled import KNOWN_SHADERS, Principled, Property

# Shares of a mesh that may be visibly wrong: before baking is tried, and before the report says so.
WORTH_BAKING, WORTH_NOTING = 0.03, 0.12
_OF_OBJECT = (inputs.POSITION, inputs.MESH_NORMAL, inputs.ORIGIN, inputs.TINT, inputs.TINT_ALPHA)
# Factors that may pass 1. The emissive one does so through an extension.
_UNBOUNDED = (
    "emissiveFactor",
    "specularColorFactor",
    "thicknessFactor",
    "iridescenceThicknessMaximum",
)
# Extensions that say nothing while they have these values.
_USUAL = {
    "KHR_materials_ior": {"ior": 1.5},
    "KHR_materials_specular": {"specularFactor": 1, "specularColorFactor": [1, 1, 1]},
}


@dataclass(frozen=True)
class Slot:
    """One property on one mesh. `uv_set` is the number of its texture's TEXCOORD."""

    of: Property
    factor: tuple[float, ...]
    texture: Texture | None
    uv_set: int


@dataclass(frozen=True)
class Finish:
    """The artist's material as it lies on a mesh. Meshes with equal ones share a glTF material."""

    material: "OwnMaterial"
    slots: tuple[Slot, ...]
    # The extensions' numbers that have no texture.
    numbers: dict[str, dict[str, Any]] = field(compare=False)

    @property
    def tangent_map(self) -> str | None:
        """The UV map that its tangents follow, which may be unnamed, or None if it needs none."""
        maps = [each.of.normal_map[1] for each in self.slots if each.of.normal_map]
        return maps[0] if maps else "" if "KHR_materials_anisotropy" in self.numbers else None

    def described(self, document: Document, one_sided: bool) -> dict[str, object]:
        material = self.material
        owners: dict[str, dict[str, Any]] = {name: dict(own) for name, own in self.numbers.items()}
        for slot in self.slots:
            own, of = owners.setdefault(slot.of.owner, {}), slot.of
            for key, channels in of.factors.items():
                factor = [slot.factor["rgba".index(channel)] for channel in channels]
                own[key] = factor if len(factor) > 1 else factor[0]
            if texture := slot.texture:
                content = material.encoded(texture, of)
                index = document.texture(
                    material.name, content, texture.interpolation, texture.extension
                )
                own[of.texture] = {"index": index, "texCoord": slot.uv_set}
                own[of.texture] |= {"scale": of.normal_map[0]} if of.normal_map else {}
        described = owners.pop("", {})
        if (strength := max(described.get("emissiveFactor", [0]))) > 1:
            described["emissiveFactor"] = [part / strength for part in described["emissiveFactor"]]
            owners["KHR_materials_emissive_strength"] = {"emissiveStrength": strength}
        if material.is_unlit:
            owners["KHR_materials_unlit"] = {}
        is_one_sided = one_sided or material.is_one_sided or "KHR_materials_volume" in owners
        described |= {
            "name": material.name,
            "pbrMetallicRoughness": owners.pop("pbrMetallicRoughness"),
            "alphaMode": material.alpha_mode,
            "doubleSided": not is_one_sided,
        }
        for name, content in owners.items():
            if content != _USUAL.get(name):
                described.setdefault("extensions", {}).update(document.extension(name, content))
        return described


@dataclass(frozen=True)
class Finished:
    """A mesh with the artist's material on it.

    `points` may have more vertices than before, and `uvs` has two columns for each TEXCOORD.
    """

    points: Points
    finish: Finish
    colours: Array
    uvs: Array | None


class OwnMaterial:
    def __init__(self, material: Material | None, snapshot: Snapshot) -> None:
        self._material, self._snapshot = material, snapshot
        self.name = material.name if material else "Default"
        self.is_one_sided = bool(material and material.use_backface_culling)
        # With the Glade look, only the output for Cycles is unlit.
        has_look = material is not None and ORIGINAL in material
        engine = "CYCLES" if has_look else "EEVEE"
        lobes, reader = snapshot.shading.lobes(material, engine, premultiplies=False)
        self._principled = principled = Principled(lobes, reader)
        self.is_unlit = principled.is_unlit
        blend = snapshot.shading.shaded(material)[1]
        self.alpha_mode = {"opaque": "OPAQUE", "cutout": "MASK", "blended": "BLEND"}[blend]
        self._mappers = {
            each: Mapper(each.formula, snapshot, by_vertex=not at)
            for at, each in enumerate(principled.properties)
        }
        read = [leaf for each in principled.properties for leaf in parameters_of(each.formula)]
        self.follows_object = not has_look and any(leaf in _OF_OBJECT for leaf in read)
        self.encoded = cache(self._encoded)
        self._scaled = cache(_scaled)
        if has_look:
            self._note("the Glade look, with its glow and its normal map")
        elif {inputs.EYE, inputs.FACING, inputs.LIGHT} & set(read):
            self._note("what changes with the view, the side of a face or the light")
        for lobe in lobes:
            if lobe.kind == "bsdf" and lobe.node and lobe.node.type not in KNOWN_SHADERS:
                self._note(f"all but the colour of its {lobe.node.bl_label} node")
        self._note(*principled.lost)
        if material and reader:
            snapshot.shading.note_faults(material, reader)

    def on(self, points: Points, is_plant: bool) -> Finished:
        """Lay the material on a mesh, and bake what does not tile.

        A plant is never baked: its thousands of leaves would each get a few texels.
        """
        maps = {of: mapper.tiled(points, WORTH_BAKING) for of, mapper in self._mappers.items()}
        missed = [
            of for of, found in maps.items() if found.missed > WORTH_BAKING or _is_bare(of, found)
        ]
        detail = max((self._mappers[of].detail for of in missed), default=0)
        if missed and not is_plant and (split := unwrapped(points, detail)):
            baked = {of: self._mappers[of].baked(split[0], split[2]) for of in missed}
            better = {
                of: new
                for of, new in baked.items()
                if new.missed < maps[of].missed or _is_bare(of, maps[of])
            }
            if better:
                points, maps = (
                    split[0],
                    {of: _split(old, split[1]) for of, old in maps.items()} | better,
                )
        if max(found.missed for found in maps.values()) > WORTH_NOTING:
            self._note("detail that one texture cannot hold")

        sets, numbers = _uv_sets(points, [found.uvs for found in maps.values()], is_plant)
        numbers = [*map(plant_set, numbers)] if is_plant else numbers
        slots = [
            self._slot(of, found, at) for (of, found), at in zip(maps.items(), numbers, strict=True)
        ]
        base, colours = slots[0], next(iter(maps.values())).values
        # COLOR_0 holds the albedo. An alpha that is the same all over goes in the factor.
        alpha = float(colours[0, 3].clip(0, 1)) if np.ptp(colours[:, 3]) < 1e-6 else 1.0
        slots[0] = replace(base, factor=(1.0, 1.0, 1.0, alpha))
        colours = np.column_stack(
            [colours[:, :3], colours[:, 3] / alpha if alpha else colours[:, 3] + 1]
        )
        finish = Finish(self, tuple(slots), self._numbers(points))
        return Finished(points, finish, colours, np.hstack(sets) if sets else None)

    def _slot(self, of: Property, found: Map, uv_set: int) -> Slot:
        factor, texture = found.values[0].clip(0), found.texture
        if any(key in _UNBOUNDED for key in of.factors):
            if texture:
                texture, most = self._scaled(texture)
                factor = factor * most
        else:
            factor = factor.clip(0, 1)
        if texture and not of.factors and not np.allclose(factor, 1):
            texture = replace(texture, pixels=texture.pixels * factor)
        return Slot(of, tuple(factor.astype(float).round(6).tolist()), texture, uv_set)

    def _numbers(self, points: Points) -> dict[str, dict[str, Any]]:
        def number(key: str, formula: Expression) -> object:
            rows = evaluated(formula, points, self._snapshot)
            if parameters_of(formula):
                self._note(f"how its {key} changes over the surface")
            return rows.mean(axis=0).astype(float).round(6).squeeze().tolist()

        return {
            extension: {key: number(key, formula) for key, formula in own.items()}
            for extension, own in self._principled.numbers.items()
        }

    def _encoded(self, texture: Texture, of: Property) -> bytes:
        pixels = texture.pixels.astype(np.float32)
        if of is self._principled.properties[0] and self.alpha_mode != "OPAQUE":
            pixels = bled(pixels.clip(0, 1))
        pixels = to_srgb(pixels) if of.is_colour else pixels
        return png(pixels if pixels[..., 3].min() < 1 else pixels[..., :3])

    def _note(self, *losses: str) -> None:
        for loss in losses:
            self._snapshot.note(
                f"Of the material {self.name!r}, the GLB lacks {loss}.", self._material
            )


def _is_bare(of: Property, found: Map) -> bool:
    """Whether a property lacks a texture, though glTF has no factor that could hold it."""
    return not of.factors and not found.texture and bool(parameters_of(of.formula))


def _scaled(texture: Texture) -> tuple[Texture, Array]:
    """A texture scaled to have nothing above 1, and what each channel was divided by."""
    most = np.maximum(texture.pixels.max(axis=(0, 1)), 1)
    return replace(texture, pixels=texture.pixels / most) if most.max() > 1 else texture, most


def _split(found: Map, sources: Array) -> Map:
    uvs = None if found.uvs is None else found.uvs[sources]
    return replace(found, values=found.values[sources], uvs=uvs)


def _uv_sets(
    points: Points, wanted: list[Array | None], is_plant: bool
) -> tuple[list[Array], list[int]]:
    """The mesh's UV maps and the textures' coordinates, and the number of each of `wanted`.

    Many engines read only the first set, so coordinates take its place if no texture uses that map.
    A plant's later sets hold the wind, so it gets only what its textures use.
    """
    surface = points.surface
    sets = [] if is_plant else [surface.read(Attribute(name, "uv")) for name in surface.uv_maps]

    def number(uvs: Array) -> int | None:
        return next((at for at, each in enumerate(sets) if np.allclose(each, uvs, 0, 1e-6)), None)

    used = [uvs for uvs in wanted if uvs is not None]
    for uvs in used:
        if number(uvs) is None:
            sets.append(uvs)
            if all(number(other) != 0 for other in used):
                sets[0], sets[-1] = sets[-1], sets[0]
    return sets, [0 if uvs is None else number(uvs) or 0 for uvs in wanted]
