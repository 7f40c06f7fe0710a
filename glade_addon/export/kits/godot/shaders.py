"""Joins each translated material to the kit's shell."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from .....node_groups.translate.expressions import Function
from .....node_groups.translate.glsl import GLSL
from .....node_groups.translate.godot import GODOT
from .....node_groups.translate.program import Program
from ...playback.sward_feed import SPOT_FUNCTION

Entry = Mapping[str, Any]

CHANNELS = 4
# All three runtimes place the land's vertices with this.
_LAND = Path(__file__).resolve().parents[4] / "glade_player/glsl/land.glsl"
_SHELL_NAMES = """
    backdrop decoded detail encoded eye facing_and_mirrored fade fades from_glade grain handedness
    image lamp_colours lamp_light lamp_places lamps lamps_on land land_viewer land_wood_data
    land_wood_mask land_woods light_direction mirror_0 mirror_1 mirror_highs mirror_image
    mirror_lows mirror_share mirror_shares normal placed radius reflection shadowed sunlit tint
    to_glade to_mirror_0 to_mirror_1 v0 v1 v2 v3 v4 v5 viewer viewer_height
    lamp_cones lamp_decays parted pusher_places pushers
"""
_LANGUAGE = replace(
    GODOT,
    templates=GLSL.templates,  # The kit uploads its textures with the bottom row first.
    reserved=GODOT.reserved | {f"kit_{name}" for name in _SHELL_NAMES.split()},
)


def with_fades(index: Entry) -> list[Entry]:
    """The materials, each of which says whether it `fades` between the levels of single plants."""
    singles = (index["models"][each["model"]] for each in index["scatters"] if not each["zones"])
    lods = (lod for model in singles if len(model["lods"]) > 1 for lod in model["lods"])
    fading = {part["material"] for lod in lods for part in lod["parts"]}
    return [each | {"fades": number in fading} for number, each in enumerate(index["materials"])]


class Shaders:
    """Gives entries their `shader`. Those that would have the same text share a file."""

    def __init__(self, parting: Function) -> None:
        self._parting = parting
        self._names: dict[str, str] = {}

    @property
    def files(self) -> dict[str, str]:
        return {name: text for text, name in self._names.items()}

    def sky(self, entry: Entry, program: Program) -> Entry:
        return self._with_shader(entry, program, ["shader_type sky;"], "sky")

    def surface(self, entry: Entry, program: Program, is_land: bool) -> Entry:
        modes = [
            "skip_vertex_transform",
            *(["ambient_light_disabled", "specular_disabled"] if entry["lit"] else ["unshaded"]),
            *(["shadows_disabled"] if entry["impostor"] else []),
            *(["cull_disabled"] if entry["two_sided"] else []),
            *(["blend_premul_alpha"] if entry["blend"] == "blended" else []),
        ]
        flags = [entry["blend"], *filter(entry.get, ("lit", "mirror", "fades"))]
        flags += ["sward"] * any(each.name == SPOT_FUNCTION for each in program.entry_points)
        if entry["is_pliant"]:
            flags, program = [*flags, "pliant"], Program([*program.entry_points, self._parting])
        data = [f"CUSTOM{n}" if n < entry["channels"] else "vec4(0.0)" for n in range(CHANNELS)]
        data = [f"data[{n}]" for n in range(CHANNELS)] if is_land else data
        head = [
            "shader_type spatial;",
            f"render_mode {', '.join(modes)};",
            *(f"#define KIT_{flag.upper()}" for flag in flags),
            f"#define KIT_DATA {', '.join(data)}",
        ]
        if is_land:
            head += ["#define LAND", f"#define CHANNELS {entry['channels']}"]
            head += [_LAND.read_text("utf-8")]
        shaded = self._with_shader(entry, program, head, "surface")
        if not (entry["has_grain"] and entry["fades"] and {"lit", "cutout"} <= {*flags}):
            return shaded
        far = self._with_shader(entry, program, [*head, "#define KIT_BY_VERTEX"], "surface", "_far")
        return {**shaded, "shader_by_vertex": far["shader"]}

    def _with_shader(
        self, entry: Entry, program: Program, head: list[str], shell: str, suffix: str = ""
    ) -> Entry:
        include = f'#include "../shaders/{shell}.gdshaderinc"\n'
        text = "\n".join([*head, "", program.source(_LANGUAGE).text, include])
        name = self._names.setdefault(
            text, f"{PurePosixPath(entry['shader']).stem}{suffix}.gdshader"
        )
        return {**entry, "shader": name}
