"""Materials and the world as formulas, read from their own nodes."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any, Literal

import bpy
from bpy.types import Image, Material, NodeTree, Scene, World

from ....node_groups.builder import Graph
from ....node_groups.materials import MATERIALS
from ....node_groups.mirror_values import also_in_mirror
from ....node_groups.shell import (
    PLACED,
    ROOT_INPUTS,
    attribute_name,
    draw_material,
    scene_property,
    to_glade_space,
    to_world_space,
)
from ....node_groups.systems.look.palette import palette_group
from ....node_groups.translate import Reader
from ....node_groups.translate.dependence import lookups
from ....node_groups.translate.expressions import (
    Expression,
    Substitution,
    constant,
    splat,
    summed,
    zero_like,
)
from ....node_groups.translate.inputs import DIRECTION, Attribute
from ....node_groups.translate.material import Context, Lobe, MaterialReader
from ....node_groups.translate.maths import divide
from ....node_groups.translate.names import Names
from ....node_groups.translate.sources import NORMAL
from ....node_groups.translate.stages import Shaded
from ...blender.compat import shader_tree
from ...blender.typed import floats
from ...geometry.maths import Array
from ...rebuild import tags
from ..scratch import Scratch
from .baking import Bakery
from .curves import is_constant
from .group_functions import GroupFunctions
from .keyed_nodes import KeyedValue
from .opacity import soft_share
from .stills import Stills
from .values import shared_properties

BLACK = constant((0, 0, 0))
_DEFAULT_COLOUR = (0.8, 0.8, 0.8)
_SOMEWHAT_SOFT, _MOSTLY_SOFT = 0.2, 0.7
_ROOT = ((0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1))


class Shading:
    """The formulas of a scene's materials and world.

    `uniforms` has the uniform of each scene property and each keyed value. `shared` has what an
    Attribute node of the view layer can read, by name. `note` is told what cannot be kept, and of
    which material.
    """

    def __init__(
        self,
        scene: Scene,
        scratch: Scratch,
        note: Callable[..., None],
        pixels: Callable[[Image], Array],
    ) -> None:
        self.scratch, self._note, self._pixels = scratch, note, pixels
        self.bakery: Bakery | None = None
        self.image_of = Stills(scratch, scene.frame_current)
        self.groups = Reader(image_of=self.image_of)
        self.functions = GroupFunctions(scratch, self.groups)
        self.names = names = Names(["light_direction", "light_colour", "horizon_scale"])
        self.uniforms: dict[Any, Expression] = {
            name: Expression(
                "uniform",
                "float" if width == 1 else "vector",
                detail=names.claim(name.removeprefix(scene_property(""))),
            )
            for name, width in shared_properties(scene).items()
        }
        place = zip(map(scene_property, ROOT_INPUTS), map(constant, _ROOT), strict=True)
        self.shared = self.uniforms | dict(place)
        placed = {attribute_name(name): self.shared.get(scene_property(name)) for name in PLACED}
        self.shared |= {path: value for path, value in placed.items() if value is not None}
        self.shaded = cache(self._shaded)

    def follow(self, keyed: Mapping[KeyedValue, Array]) -> None:
        """Make these keyed values uniforms from now on. `functions` keep their present values."""
        values = {}
        for value, rows in keyed.items():
            is_number = rows.shape[1] == 1
            if is_constant(rows):
                values[value.holder] = constant(rows[0, 0] if is_number else [*rows[0], 0][:3])
            else:
                name = self.names.claim(f"keyed {len(values) + 1}")
                uniform = Expression("uniform", "float" if is_number else "vector", detail=name)
                values[value.holder] = self.uniforms[value] = uniform
        if values:
            self.groups = Reader(values, self.image_of)

    def lobes(
        self,
        material: Material | None,
        engine: Literal["EEVEE", "CYCLES"],
        premultiplies: bool = True,
    ) -> tuple[list[Lobe], MaterialReader | None]:
        stand_in = floats(material.diffuse_color)[:3] if material else _DEFAULT_COLOUR
        tree = material and material.node_tree
        end = tree and (tree.get_output_node(engine) or tree.get_output_node("EEVEE"))
        if not (material and tree and end):
            colour = self.groups.keyed.get(material) or constant(stand_in)
            return [Lobe("bsdf", constant(1), colour)], None
        # Viewers get the Cycles output, at the vertices, where a normal map would be noise.
        fixed = {("NORMAL_MAP", "Normal"): NORMAL} if engine == "CYCLES" else {}
        bake = self.bakery and partial(self.bakery.baked, material)
        reader = MaterialReader(
            tree,
            replace(self._context(stand_in), fixed=fixed, bake=bake, premultiplies=premultiplies),
        )
        lobes = reader.lobes(end.inputs["Surface"])
        self.note_faults(material, reader)
        return lobes, reader

    def sky(self, world: World | None, seen: bool) -> Expression:
        """What the camera sees of the world in DIRECTION, or else the light that it gives."""
        if not world:
            return BLACK
        tree = world.node_tree
        if not (tree and (end := tree.get_output_node("EEVEE"))):
            return constant(floats(world.color))
        fixed = {
            ("TEX_COORD", "Generated"): DIRECTION,
            ("NEW_GEOMETRY", "Incoming"): -DIRECTION,
            ("LIGHT_PATH", "Is Camera Ray"): constant(seen),
            ("LIGHT_PATH", "Is Diffuse Ray"): constant(not seen),
        }
        reader = MaterialReader(tree, replace(self._context(world.color), fixed=fixed))
        lobes = reader.lobes(end.inputs["Surface"])
        self.note_faults(world, reader)
        # A sky has no mesh, no place and no lamps.
        blank = Substitution(lambda part: zero_like(part) if _is_input(part) else None)
        return blank(summed([lobe.colour * lobe.weight for lobe in lobes], BLACK))

    def _shaded(self, material: Any) -> tuple[Shaded, str]:
        """A material's formulas, and how it blends."""
        lobes, reader = self.lobes(material, "EEVEE")
        normal, offset = NORMAL, BLACK
        if reader:
            end = reader.tree.get_output_node("EEVEE") or reader.tree.get_output_node("CYCLES")
            if material.displacement_method != "BUMP" and reader.source(end.inputs["Displacement"]):
                offset = reader.value(end.inputs["Displacement"])
                self.note_faults(material, reader)
            normal = reader.context.lit_normal or normal
        if plain := [lobe for lobe in lobes if lobe.kind == "bsdf"]:
            mastered = [self._mastered(lobe) for lobe in plain]
            normal = mastered[0].normal
            lobes = [*mastered, *(lobe for lobe in lobes if lobe.kind != "bsdf")]
        shining, clear, mirrors = (
            [lobe for lobe in lobes if lobe.kind == kind]
            for kind in ("emission", "clear", "mirror")
        )
        colour = summed([lobe.colour * lobe.weight for lobe in shining], BLACK)
        alpha = 1 - summed([lobe.weight for lobe in clear], constant(0)) if clear else constant(1)
        mirror = summed([lobe.colour.parts[0] * lobe.weight for lobe in mirrors], constant(0))
        is_blended = len(clear) > 1 or (clear and self._is_see_through(material, alpha))
        blend = "blended" if is_blended else "cutout" if clear else "opaque"
        if blend == "cutout":
            colour = shining[0].colour if len(shining) == 1 else divide(colour, splat(alpha))
        return Shaded(offset, normal, colour, alpha, mirror), blend

    def _is_see_through(self, material: Material, alpha: Expression) -> bool:
        """Whether a material must be blended, and not cut out.

        EEVEE dithers a partial alpha, where a renderer would have to cut it at a half.
        """
        if material.surface_render_method == "BLENDED":
            return True
        if tags.KEY in material:
            return False
        share = soft_share(alpha, self._pixels)
        # Needles and thin stalks are largely soft edge, and foliage is too dense to blend.
        is_soft = share > (_MOSTLY_SOFT if lookups(alpha) else _SOMEWHAT_SOFT)
        if share > _SOMEWHAT_SOFT and not is_soft:
            self._note(
                f"The soft edges of {material.name!r} are cut where alpha is a half.", material
            )
        return is_soft

    def _mastered(self, lobe: Lobe) -> Lobe:
        """A lobe that Blender would light itself, as the master material shows it."""

        def replacement(part: Expression) -> Expression | None:
            if part is NORMAL:
                return lobe.normal
            return lobe.colour if part.detail == Attribute("colour", "vector") else None

        fed, master = Substitution(replacement), self._master
        return Lobe("emission", lobe.weight, fed(master.colour), fed(master.normal))

    @cached_property
    def _master(self) -> Shaded:
        material = self.scratch.add(bpy.data.materials.new("Glade Export"))
        props = MATERIALS["props"]
        plain = replace(props, texture=None, constants={**props.constants, "texel": (1, 0, 0)})
        with Graph(shader_tree(material), self.scratch):
            draw_material(plain, palette_group({}), {})
        return self.shaded(material)[0]

    def _context(self, stand_in: Any) -> Context:
        def keyed(keys: Container[str]) -> set[NodeTree]:
            return {tree for tree in bpy.data.node_groups if tree.get(tags.KEY) in keys}

        identities = keyed((to_glade_space.key, to_world_space.key, also_in_mirror.key))
        return Context(self.groups, keyed(self.functions), identities, self.shared, stand_in)

    def note_faults(self, owner: Material | World, reader: MaterialReader) -> None:
        for node in reader.context.faults:
            name = node.label or node.name
            self._note(f"In {owner.name!r}, a plain value stands in for the node {name!r}.", owner)


def _is_input(part: Expression) -> bool:
    return part.operation in ("parameter", "interpolated") and part is not DIRECTION
