"""Point lamps."""

from collections.abc import Sequence

import bpy
from bpy.types import Light

from ..authored import glade_scale
from ..build import Build

# A lamp is cut off where it would add less than this to a white surface.
FAINTEST = 0.012


def point_lamp(
    build: Build, key: str, name: str, watts: float, colour: Sequence[float] = (1, 1, 1)
) -> Light:
    scale = glade_scale(build)
    lamp = build.ledger.block("lights", key, lambda: bpy.data.lights.new(name, "POINT"))
    build.set(lamp, type="POINT")
    if (lamp := lamp.type_recast()).type == "POINT":
        reach = scale * (watts / 40 / FAINTEST) ** 0.5
        build.set(lamp, energy=watts * scale**2, color=colour, specular_factor=0, use_shadow=False)
        build.set(
            lamp, shadow_soft_size=0.1 * scale, use_custom_distance=True, cutoff_distance=reach
        )
    return lamp
