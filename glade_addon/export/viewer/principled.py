"""The artist's shaders as the properties of a glTF material, each a formula."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import tau
from operator import add
from typing import Any

from ....node_groups.translate.expressions import (
    Expression,
    Substitution,
    constant,
    saturate,
    summed,
)
from ....node_groups.translate.material import Lobe, MaterialReader
from ....node_groups.translate.maths import divide, maximum, minimum, mix
from ....node_groups.translate.sources import NORMAL

ZERO, ONE = constant(0), constant(1)
BLACK = constant((0, 0, 0))
# The group by which Blender's own exporter is given what its shaders have no input for.
_SETTINGS_GROUPS = ("gltf material output", "gltf settings")
# What other shaders imply for the Principled BSDF's inputs that they lack.
_LIKE_PRINCIPLED: dict[str, dict[str, float]] = {
    "BSDF_GLOSSY": {"Metallic": 1},
    "BSDF_METALLIC": {"Metallic": 1},
    "BSDF_GLASS": {"Transmission Weight": 1, "Specular IOR Level": 0.5},
    "BSDF_REFRACTION": {"Transmission Weight": 1},
}
# Of any shader but these, glTF has only the colour.
KNOWN_SHADERS = ("BSDF_PRINCIPLED", "BSDF_DIFFUSE", *_LIKE_PRINCIPLED)


@dataclass(frozen=True, eq=False)
class Property:
    """What one glTF texture holds. `channels` has a formula for each of R, G, B and A.

    `factors` has, by key, the channels that it multiplies. `owner` is the key of the object or the
    name of the extension that holds them, and is empty for the material itself.
    """

    owner: str
    texture: str
    channels: Sequence[Expression]
    factors: dict[str, str]
    is_colour: bool = False
    # Of a normal map: its strength, and the UV map that its tangents follow.
    normal_map: tuple[float, str] | None = None

    @property
    def formula(self) -> Expression:
        return Expression("vector", "texel", self.channels)


class Principled:
    """A material's shaders as one, whose inputs are their mean.

    `lost` has what glTF cannot hold.
    """

    def __init__(self, lobes: Sequence[Lobe], reader: MaterialReader | None) -> None:
        self._lobes, self._reader = lobes, reader
        self._lit = [lobe for lobe in lobes if lobe.kind in ("bsdf", "mirror")]
        self._glowing = [lobe for lobe in lobes if lobe.kind == "emission"]
        self.is_unlit = not self._lit and not any(
            _type(each) == "EMISSION" for each in self._glowing
        )
        self.lost: list[str] = []
        # By extension, its numbers that can have no texture.
        self.numbers: dict[str, dict[str, Expression]] = {}
        found = [self._base(), *(() if self.is_unlit else self._others())]
        # A viewer works the normal out by itself, and no other property may depend on it.
        mapped = reader.context.normal_maps if reader else {}
        plain = Substitution(lambda part: NORMAL if part in mapped else None)
        self.properties = [replace(each, channels=[*map(plain, each.channels)]) for each in found]

    def _base(self) -> Property:
        colour = summed([each.colour * each.solid for each in self._glowing], BLACK)
        if not self.is_unlit:
            colour = summed([each.colour * each.solid for each in self._lit], BLACK)
        clear = [lobe.weight for lobe in self._lobes if lobe.kind == "clear"]
        channels = [*colour.parts, 1 - summed(clear, ZERO) if clear else ONE]
        factors = {"baseColorFactor": "rgba"}
        return Property("pbrMetallicRoughness", "baseColorTexture", channels, factors, True)

    def _others(self) -> Iterator[Property]:
        finish = [ONE, self._input("Roughness", 1), self._input("Metallic"), ONE]
        factors = {"roughnessFactor": "g", "metallicFactor": "b"}
        yield Property("pbrMetallicRoughness", "metallicRoughnessTexture", finish, factors)
        if self._glowing:
            glow = summed([each.colour * each.solid for each in self._glowing], BLACK)
            yield Property(
                "", "emissiveTexture", [*glow.parts, ONE], {"emissiveFactor": "rgb"}, True
            )
        if occlusion := self._setting("Occlusion", linked=True):
            yield Property("", "occlusionTexture", [occlusion, ONE, ONE, ONE], {})
        yield from self._normal("", "normalTexture", [lobe.normal for lobe in self._lit])
        yield from self._specular()
        yield from self._coat_and_sheen()
        yield from self._glass()
        self._anisotropy()
        yield from self._film()

    def _specular(self) -> Iterator[Property]:
        level, tint = self._input("Specular IOR Level") * 2, self._input("Specular Tint", (1, 1, 1))
        # glTF's factor stops at 1, and its colour carries the rest.
        yield _single("specular", "specular", minimum(level, 1), "a")
        yield _colour("specular", "specularColor", tint * maximum(level, 1))
        self.numbers["KHR_materials_ior"] = {"ior": maximum(self._input("IOR", 1.5), 1)}

    def _coat_and_sheen(self) -> Iterator[Property]:
        if (coat := self._input("Coat Weight")).number != 0:
            yield _single("clearcoat", "clearcoat", coat, "r")
            yield _single("clearcoat", "clearcoatRoughness", self._input("Coat Roughness"), "g")
            normals = filter(None, (each.input("Coat Normal", linked=True) for each in self._lit))
            yield from self._normal("KHR_materials_clearcoat", "clearcoatNormalTexture", [*normals])
        if (sheen := self._input("Sheen Weight")).number != 0:
            yield _colour(
                "sheen", "sheenColor", self._input("Sheen Tint", (1, 1, 1)) * saturate(sheen)
            )
            yield _single("sheen", "sheenRoughness", self._input("Sheen Roughness"), "a")

    def _glass(self) -> Iterator[Property]:
        if (through := self._input("Transmission Weight")).number != 0:
            yield _single("transmission", "transmission", through, "r")
        thickness = self._setting("Thickness")
        if not (self._reader and thickness and thickness.number != 0):
            return
        yield _single("volume", "thickness", thickness, "g")
        if (dispersion := self._setting("Dispersion")) and dispersion.number != 0:
            self.numbers["KHR_materials_dispersion"] = {"dispersion": dispersion}
        end = self._reader.tree.get_output_node("EEVEE")
        for fog in self._reader.lobes(end.inputs["Volume"])[:1] if end else ():
            self.numbers["KHR_materials_volume"] = {"attenuationColor": saturate(fog.colour)}
            if (density := fog.input("Density")) and density.number != 0:
                self.numbers["KHR_materials_volume"]["attenuationDistance"] = divide(ONE, density)

    def _anisotropy(self) -> None:
        strength, turn = self._input("Anisotropic"), self._input("Anisotropic Rotation")
        if strength.number != 0:
            numbers = {"anisotropyStrength": saturate(strength), "anisotropyRotation": turn * tau}
            self.numbers["KHR_materials_anisotropy"] = numbers

    def _film(self) -> Iterator[Property]:
        if (thickness := self._input("Thin Film Thickness")).number == 0:
            return
        share = self._setting("Iridescence Factor") or ONE
        yield _single("iridescence", "iridescence", share, "r")
        owner, factors = "KHR_materials_iridescence", {"iridescenceThicknessMaximum": "g"}
        yield Property(owner, "iridescenceThicknessTexture", [ONE, thickness, ONE, ONE], factors)
        self.numbers[owner] = {
            "iridescenceIor": maximum(self._input("Thin Film IOR", 1.33), 1),
            "iridescenceThicknessMinimum": ZERO,
        }

    def _normal(self, owner: str, key: str, normals: Sequence[Expression]) -> Iterator[Property]:
        mapped = self._reader.context.normal_maps if self._reader else {}
        bent = list(dict.fromkeys(normal for normal in normals if normal is not NORMAL))
        if len(bent) > 1 or any(normal not in mapped for normal in bent):
            self.lost.append("normals, but for one Normal Map node in tangent space")
        for colour, strength, uv_map in [mapped[each] for each in bent if each in mapped][:1]:
            if strength.number is None:
                colour, strength = mix(constant((0.5, 0.5, 1)), colour, strength), ONE
            yield Property(owner, key, [*colour.parts, ONE], {}, False, (strength.detail, uv_map))

    def _input(self, name: str, otherwise: Any = 0) -> Expression:
        def of(lobe: Lobe) -> Expression:
            kind = _type(lobe)
            # Roughness means something else on a Diffuse BSDF.
            found = lobe.input(name) if kind in KNOWN_SHADERS and kind != "BSDF_DIFFUSE" else None
            implied = _LIKE_PRINCIPLED.get(kind, {})
            return found or constant({name: otherwise, **implied}[name])

        return _mean(self._lit, of) or constant(otherwise)

    def _setting(self, name: str, linked: bool = False) -> Expression | None:
        reader = self._reader
        for node in reader.tree.nodes if reader else ():
            group = node.node_tree if node.type == "GROUP" else None
            is_settings = group and group.name.lower().startswith(_SETTINGS_GROUPS)
            if reader and is_settings and (socket := node.inputs.get(name)):
                return reader.value(socket) if reader.source(socket) or not linked else None
        return None


def _mean(lobes: Sequence[Lobe], of: Callable[[Lobe], Expression]) -> Expression | None:
    values = [of(lobe) for lobe in lobes]
    if len(values) < 2 or all(
        v.operation == "constant" and v.detail == values[0].detail for v in values
    ):
        return values[0] if values else None
    weighted = reduce(add, (value * lobe.solid for value, lobe in zip(values, lobes, strict=True)))
    return weighted / maximum(reduce(add, (lobe.solid for lobe in lobes)), 1e-6)


def _single(extension: str, stem: str, value: Expression, channel: str) -> Property:
    channels = [value if each == channel else ONE for each in "rgba"]
    return Property(
        f"KHR_materials_{extension}", f"{stem}Texture", channels, {f"{stem}Factor": channel}
    )


def _colour(extension: str, stem: str, colour: Expression) -> Property:
    owner, factors = f"KHR_materials_{extension}", {f"{stem}Factor": "rgb"}
    return Property(owner, f"{stem}Texture", [*colour.parts, ONE], factors, True)


def _type(lobe: Lobe) -> str:
    return lobe.node.type if lobe.node else ""
