"""Joins each translated material to the kit's shell."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from .....node_groups.translate.glsl import GLSL
from .....node_groups.translate.godot import GODOT
from .....node_groups.translate.program import Program
from ...playback.sward_feed import SPOT_FUNCTION

Entry = Mapping[str, Any]

CHANNELS = 4
# All three runtimes place the land's vertices with this.
_LAND = Path(__file__).resolve().parents[4] / "glade_player/glsl/land.glsl"
_SHELL_NAMES = """
    backdrop decoded detail encoded eye facing_and_mirrored from_glade handedness image lamp_colours
    lamp_light lamp_places lamps land land_viewer land_woods land_wood_data land_wood_mask
    light_direction mirror_0 mirror_1 mirror_highs mirror_image
    mirror_lows mirror_share mirror_shares normal placed reflection shadowed sunlit tint to_glade
    to_mirror_0 to_mirror_1 v0 v1 v2 v3 v4 v5 viewer_height
"""
_LANGUAGE = replace(
    GODOT,
    templates=GLSL.templates,  # The kit uploads its textures with the bottom row first.
    reserved=GODOT.reserved | {f"kit_{name}" for name in _SHELL_NAMES.split()},
)


class Shaders:
    """Gives entries their `shader`. Those that would have the same text share a file."""

    def __init__(self) -> None:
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
            *(["cull_disabled"] if entry["two_sided"] else []),
            *(["blend_premul_alpha"] if entry["blend"] == "blended" else []),
        ]
        flags = [entry["blend"], *filter(entry.get, ("lit", "mirror"))]
        flags += ["sward"] * any(each.name == SPOT_FUNCTION for each in program.entry_points)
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
        return self._with_shader(entry, program, head, "surface")

    def _with_shader(self, entry: Entry, program: Program, head: list[str], shell: str) -> Entry:
        include = f'#include "../shaders/{shell}.gdshaderinc"\n'
        text = "\n".join([*head, "", program.source(_LANGUAGE).text, include])
        name = self._names.setdefault(text, f"{PurePosixPath(entry['shader']).stem}.gdshader")
        return {**entry, "shader": name}
