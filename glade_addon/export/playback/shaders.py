"""A shader for each way in which a material is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from bpy.types import Image, Material

from ....node_groups.materials import MATERIALS
from ....node_groups.systems.wind import grass_vertex
from ....node_groups.translate import GLSL
from ....node_groups.translate.expressions import Expression, Function, constant, in_order
from ....node_groups.translate.inputs import DIRECTION, LIGHT, Attribute
from ....node_groups.translate.lighting import (
    key_light,
    lamp_light,
    sinking,
    thinning,
    tiered_thinning,
)
from ....node_groups.translate.names import identifier
from ....node_groups.translate.program import Program
from ....node_groups.translate.stages import Stages
from ...errors import InputError
from ...rebuild import tags
from ..impostors.baking import Impostor
from ..packing.blocks import Blocks
from ..profiles import Zones
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import is_ink
from .bare_twigs import with_whole_twigs
from .cutoffs import cutoffs
from .feeds import PatchFeed
from .ranges import HORIZON, Range
from .soft_crowns import cut_by_vertex, grain_of
from .textures import Textures

# The materials of what gives way to a pusher.
_PLIANT = {key for key, shading in MATERIALS.items() if shading.vertex is grass_vertex}


@dataclass(frozen=True)
class Drawing:
    """What sets one use of a material apart from another."""

    feed: PatchFeed | None = None
    zones: Zones | None = None
    widening: float = 0
    range: Range | None = None
    # The distance by which it has sunk from sight, at a horizon of 1.
    sunk_by: float | None = None
    # The land has a shader of its own, since Godot's must hold what places its vertices.
    is_land: bool = False
    impostor: Impostor | None = None

    def thinning(self) -> Function:
        if not self.range:
            return thinning(self.zones, self.widening)
        return tiered_thinning(_shown_to(self.range.whole), self.range.widens)


def _shown_to(metres: float) -> Expression:
    """As a setting, so that materials that differ only in it share a program."""
    return Expression("setting", "float", detail=("m_shown_to", constant(metres))) * HORIZON


class Shaders:
    def __init__(
        self,
        snapshot: Snapshot,
        files: dict[str, bytes],
        blocks: Blocks,
        sun: tuple[Expression, Expression],
    ) -> None:
        """Write the sky's shader. `sun` has the direction and the colour of the key light."""
        self._snapshot, self._files = snapshot, files
        self.programs: list[Program] = []
        self.materials: list[dict[str, object]] = []
        self.textures = Textures(snapshot, blocks)
        self._uses: dict[tuple[Material | None, Drawing], tuple[int, list[Attribute]]] = {}
        shading, world = snapshot.shading, snapshot.scene.world
        self._lights = [key_light(*sun, shading.sky(world, seen=False)), lamp_light()]
        colour = [("colour", shading.sky(world, seen=True))]
        self.sky_program = Program(
            [Function("glade_sky", "The sky in one direction.", [DIRECTION], colour)]
        )
        self.sky = self._described(self.sky_program, "sky", {})

    def use(self, material: Material | None, drawing: Drawing) -> tuple[int, list[Attribute]]:
        """A material's place in the index, and the attributes that its vertices must hold."""
        if (material, drawing) not in self._uses:
            self._uses[material, drawing] = self._add(material, drawing)
        return self._uses[material, drawing]

    def inks(self) -> set[int]:
        return {number for (material, _), (number, _) in self._uses.items() if is_ink(material)}

    def _add(self, material: Material | None, drawing: Drawing) -> tuple[int, list[Attribute]]:
        shading, name = self._snapshot.shading, material.name if material else "Default"
        shaded, blend = shading.shaded(material)
        shaded = with_whole_twigs(shaded, material, self._snapshot.recipe)
        if drawing.sunk_by:
            until = _shown_to(drawing.sunk_by)
            shaded = replace(shaded, offset=shaded.offset + sinking(until))
        if drawing.impostor:
            shaded, blend = drawing.impostor.shaded, "cutout"
        grain = None if drawing.impostor else grain_of(material, self._snapshot)
        drawn = (
            replace(shaded, alpha=cut_by_vertex(shaded.alpha, self._snapshot)) if grain else shaded
        )
        try:
            stages = Stages(drawn, drawing.feed, grain)
        except InputError as error:
            text = f"The player and the kits draw the material {name!r} in plain grey. {error}"
            self._snapshot.note(text, material)
            return self.use(None, drawing)
        is_mirror = shaded.mirror.number != 0
        # Where a renderer has no mirror image for it, it mirrors the sky.
        sky = self.sky_program.entry_points if is_mirror else ()
        placing = [drawing.thinning()]
        placing += drawing.feed.functions() if drawing.feed else []
        program = Program([*stages.functions, *self._lights, *placing, *sky])
        number, stored = len(self.materials), list(stages.stored)
        is_unlit_grass = drawing.widening and not self._snapshot.profile.lit_grass
        cut_at = cutoffs(shaded.alpha) if blend == "cutout" else {}
        self.programs.append(program)
        self.materials.append(
            {
                "name": name,
                **self._described(program, f"{number}_{identifier(name)}", cut_at),
                "blend": blend,
                "two_sided": bool(drawing.impostor)
                or not (material and material.use_backface_culling),
                "lit": LIGHT in in_order([shaded.colour]) and not is_unlit_grass,
                "impostor": bool(drawing.impostor),
                "has_grain": bool(grain),
                "is_pliant": (material and material.get(tags.KEY)) in _PLIANT,
                "mirror": is_mirror,
                "has_sky": is_mirror,
                "channels": -(-sum(attribute.width for attribute in stored) // 4),
            }
        )
        return number, stored

    def _described(
        self, program: Program, stem: str, cut_at: Mapping[Image, float]
    ) -> dict[str, object]:
        source, path = program.source(GLSL), f"shaders/materials/{stem}.glsl"
        self._files[path] = source.text.encode()
        return {
            "shader": path,
            "uniforms": source.uniforms,
            "samplers": {
                name: self.textures.use(each, cut_at.get(each.image), program is self.sky_program)
                for each, name in source.samplers.items()
            },
            "settings": {
                n: np.ravel(v.detail).round(6).tolist() for n, v in source.settings.items()
            },
        }
