"""The export's shaders, wrapped in the player's shell and compiled when first drawn."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import moderngl
import numpy as np

from .curves import Row
from .errors import InputError
from .folder import Entry, Folder
from .gl import glsl, is_software, shader
from .textures import load_texture

# The shell's own textures keep their units all through a frame. A material's follow them.
UNITS = {
    "rows": 0,
    "runs": 1,
    "slots": 2,
    "shadow_map": 3,
    "mirror_image_0": 4,
    "mirror_image_1": 5,
    "sward_pattern": 6,
    "sward_runs": 7,
    "sward_maps": 8,
    "land": 9,
}
SKY = frozenset({"SKY"})
# Shaders skip their weather while these are 0. Drawing in software may run both sides of each
# branch, so there they are constants in fair weather.
WEATHER = ("rain", "snow_cover", "wetness")
FAIR = re.compile(rf"^uniform float (u_(?:{'|'.join(WEATHER)}));$", re.MULTILINE)

Defines = frozenset[str]
# Uniforms, each with its value's bytes.
Encoded = list[tuple[Any, bytes]]


class Program:
    """A compiled program, which sends only the uniforms that have changed since it last drew."""

    def __init__(self, compiled: moderngl.Program, followed: Sequence[str]) -> None:
        self.compiled = compiled
        self._members: dict[str, Any] = {name: compiled[name] for name in compiled}
        self._sent: dict[Any, bytes] = {}
        self._followed = {
            name: member for name in followed if (member := self._members.get(f"u_{name}"))
        }
        self.first: Any = self._members.get("first")
        self.material: Material | None = None
        self.set(self.encoded(UNITS))

    def encoded(self, values: Mapping[str, int | Sequence[float]]) -> Encoded:
        """Those of the values that this program reads, ready to send."""
        return [
            (
                self._members[name],
                np.array(value, "i4" if isinstance(value, int) else "f4").tobytes(),
            )
            for name, value in values.items()
            if name in self._members
        ]

    def set(self, values: Encoded) -> None:
        for member, content in values:
            if self._sent.get(member) != content:
                self._sent[member] = content
                member.write(content)

    def follow(self, uniforms: Mapping[str, Row]) -> None:
        """Take a moment's uniforms."""
        for name, row in uniforms.items():
            if name in self._followed:
                self._followed[name].value = row[0] if len(row) == 1 else row


class Material:
    def __init__(self, library: "Materials", entry: Entry) -> None:
        self.entry, self._library = entry, library
        self._source = library.folder.read(entry["shader"]).decode()
        self._textures = [library.textures[number] for number in entry["samplers"].values()]
        units = {name: unit for unit, name in enumerate(entry["samplers"], len(UNITS))}
        self._settings = entry["settings"] | units
        self._two_sided = entry.get("two_sided", True)
        self._programs: dict[tuple[Defines, bool], Program] = {}
        self._encoded: dict[Program, Encoded] = {}
        if unknown := set(entry["uniforms"]) - set(library.folder.index["uniforms"]):
            raise KeyError(*unknown)

    def program(self, defines: Defines) -> Program:
        if (key := (defines, self._library.is_fair)) not in self._programs:
            with self._library.folder.reading():
                program = self._library.program(self._stages(*key), self.entry)
                self._encoded[program] = program.encoded(self._settings)
                self._programs[key] = program
        return self._programs[key]

    def use(self, program: Program) -> None:
        """Make one of its programs ready to draw with its values."""
        if self._library.in_use is not self:
            self._bind(self._library.in_use)
        if program.material is not self:
            program.set(self._encoded[program])
            program.material = self

    def _bind(self, last: "Material | None") -> None:
        """Bind this material's textures and culling, where they differ from the last material's."""
        bound = last._textures if last else []
        for number, texture in enumerate(self._textures):
            if number >= len(bound) or bound[number] is not texture:
                texture.use(len(UNITS) + number)
        context, self._library.in_use = self._library.context, self
        if not last or last._two_sided != self._two_sided:
            (context.disable if self._two_sided else context.enable)(moderngl.CULL_FACE)

    def _stages(self, defines: Defines, is_fair: bool) -> tuple[str, str]:
        if defines == SKY:
            return shader((), glsl("screen.vert")), shader((), self._source, glsl("sky.frag"))
        source = FAIR.sub(r"const float \1 = 0.0;", self._source) if is_fair else self._source
        own = {self.entry["blend"].upper(), f"CHANNELS {self.entry['channels']:d}"}
        own |= {
            flag.upper()
            for flag in ("mirror", "has_sky", "has_grain", "impostor")
            if self.entry[flag]
        }
        shared = sorted(defines | own | self._library.features), source, glsl("frame.glsl")
        if "SPRITES" in defines:
            passed, tables = glsl("sprite.glsl"), glsl("tables.glsl")
            return (
                shader(*shared, tables, "#define PASSED out", passed, glsl("sprite.vert")),
                shader(*shared, "#define PASSED in", passed, glsl("surface.frag")),
            )
        return (
            shader(*shared, *map(glsl, ("tables.glsl", "sward.glsl", "land.glsl", "surface.vert"))),
            shader(*shared, glsl("surface.frag")),
        )


class Materials:
    """All of an export's materials. `features` are defines that every program has."""

    def __init__(
        self, context: moderngl.Context, folder: Folder, features: Defines, filtering: int
    ) -> None:
        self.context, self.folder, self.features = context, folder, features
        # The one whose textures are bound.
        self.in_use: Material | None = None
        self._is_software, self.is_fair = is_software(context), False
        self._programs: dict[tuple[str, str], Program] = {}
        self._uniforms: Mapping[str, Row] = {}
        self.textures = [
            load_texture(context, folder, each, filtering) for each in folder.index["textures"]
        ]
        self.surfaces = [Material(self, entry) for entry in folder.index["materials"]]
        self.sky = Material(self, folder.index["sky"])

    def follow(self, uniforms: Mapping[str, Row]) -> None:
        """Give every program those of a moment's uniforms that have changed."""
        changed = {name: row for name, row in uniforms.items() if row != self._uniforms.get(name)}
        self._uniforms = uniforms
        self.is_fair = self._is_software and not any(any(uniforms.get(n, ())) for n in WEATHER)
        for program in self._programs.values():
            program.follow(changed)

    def program(self, stages: tuple[str, str], entry: Entry) -> Program:
        """The program of these stages.

        Materials that differ only in settings and textures share one.
        """
        if stages not in self._programs:
            try:
                self._programs[stages] = Program(self.context.program(*stages), entry["uniforms"])
            except moderngl.Error as error:
                path, reason = self.folder.path / entry["shader"], " ".join(str(error).split())
                raise InputError(f"{path} does not compile: {reason}") from error
            self._programs[stages].follow(self._uniforms)
        return self._programs[stages]
