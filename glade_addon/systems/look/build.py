"""Keeps the palette and the materials in step with the settings."""

from ....node_groups.materials import MATERIALS
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import Build
from . import bloom, uniforms
from .library import swatches
from .settings import Look
from .variations import vary

__all__ = ["bloom", "uniforms"]


@step("palette", Stage.LOOK)
def build_palette(build: Build) -> None:
    # The library reads the swatches unrecorded, or every step would depend on them.
    swatches(build.recipe[Look])
    build.library.group(build.library.palette)


@step("materials", Stage.LOOK)
def refresh_materials(build: Build) -> None:
    for key in MATERIALS:
        # Also for one that is not there, since any later step may make it.
        vary(build, key)
        if ("materials", key) in build.ledger.blocks:
            build.library.material(key)
