"""Lamps that shine only in some months, as those of fireflies do."""

from bpy.types import Light

from ...rebuild.drivers import live
from ...rebuild.edits.driven import curves_by_path
from ..build import Build
from .settings import Season

_PATH = "diffuse_factor"


def dim_out_of_season(build: Build, lamp: Light, first: float, last: float, ease: float) -> None:
    """Dim a lamp as the group `in_season` does a material."""
    if build.recipe[Season].enabled:
        turns = f"(value - {(first + last) / 2:g}) / 12"
        outside = f"12 * abs({turns} - floor({turns} + 0.5)) - {(last - first) / 2:g}"
        dimmed = f"1 - smoothstep({-ease / 2:g}, {ease / 2:g}, {outside})"
        build.drive(lamp, {_PATH: live(build.root, "season.month", dimmed)})
    elif _PATH in curves_by_path(lamp):
        build.drive(lamp, {_PATH: []})
        if _PATH not in curves_by_path(lamp):
            lamp.diffuse_factor = 1
