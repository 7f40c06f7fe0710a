"""Turns a path over the surfaces into evenly spaced dabs."""

import numpy as np
from bpy.types import Depsgraph

from ...errors import InputError
from ...geometry.maths import Array, interpolated, transformed, transformed_normals
from ...geometry.triangles import is_gentle
from ...recipe.brush import Brush
from ...recipe.designs import FlowerDesign
from ...systems.build import Build
from ...systems.paint.brush import Dab
from .masking import MaskStroke
from .plants import PlantStroke
from .sculpting import SculptStroke
from .subjects import Subject
from .targets import Hit, from_above

_LEAST_PRESSURE = 0.05
# Places looked up for each dab, along a stroke that a script gives.
_LOOKS = 4
MOST_DABS = 10_000


class Painter:
    """Paints the `subject`, or with None the brush's own layer."""

    def __init__(
        self,
        build: Build,
        brush: Brush,
        flower: FlowerDesign,
        subject: Subject | None,
        inverted: bool,
    ) -> None:
        self.brush, self.to_glade = brush, build.root.matrix_world.inverted_safe()
        self.stroke = (
            MaskStroke(build, brush, subject, inverted)
            if subject
            else SculptStroke(build, brush, inverted)
            if brush.layer == "terrain"
            else PlantStroke(build, brush, flower, inverted)
        )
        self._last: Array | None = None
        self._up = np.array(build.root.matrix_world)[:3, 2]
        self._is_all_steep = True

    def move_to(self, hit: Hit, pressure: float, depsgraph: Depsgraph) -> None:
        brush, pressure = self.brush, max(pressure, _LEAST_PRESSURE)
        centre = transformed(self.to_glade, hit.point)
        radius = brush.radius * (pressure if brush.pressure_radius else 1)
        if self._last is not None and np.linalg.norm(centre - self._last) < brush.spacing * radius:
            return
        self._last = centre
        strength = brush.strength * (pressure if brush.pressure_strength else 1)
        if not is_gentle(transformed_normals(self.to_glade, hit.normal), brush.slope):
            hit = from_above(depsgraph, hit, self._up)
        normal = transformed_normals(self.to_glade, hit.normal)
        self._is_all_steep &= not is_gentle(normal, brush.slope)
        self.stroke.dab(Dab(centre, normal, radius, strength, brush.falloff), hit.target, depsgraph)

    @property
    def warning(self) -> str:
        """Why the stroke may have sown nothing, if there is a reason."""
        if isinstance(self.stroke, MaskStroke):
            return self.stroke.warning
        is_sowing = isinstance(self.stroke, PlantStroke) and self.stroke.mode == "add"
        if not (is_sowing and self._is_all_steep):
            return ""
        return f"The surface there is steeper than the slope limit of {self.brush.slope:g}°"

    def between(self, places: Array) -> Array:
        """A stroke's rows of world x, y, z and pressure, resampled closely enough for its dabs."""
        steps = np.linalg.norm(np.diff(transformed(self.to_glade, places[:, :3]), axis=0), axis=1)
        along = np.r_[0, np.cumsum(steps)]
        dabs = along[-1] / (self.brush.spacing * self.brush.radius)
        if not dabs <= MOST_DABS:
            raise InputError(
                f"The stroke is {along[-1]:,.0f} m long, and with this brush may be at most "
                f"{MOST_DABS * self.brush.spacing * self.brush.radius:,.0f}."
            )
        count = int(_LOOKS * dabs) + 2
        at = np.linspace(0, along[-1], count)
        return interpolated(at, along, places)
