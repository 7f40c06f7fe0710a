"""The steps that put small life in the scene. Each kind is one mesh, which no frame changes."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....place.ground import Ground
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ...build import CAMERA_ONLY, Build
from ...terrain.footprints import footprints_of
from ...terrain.ground import ground_of
from ...timeline.settings import Timeline
from .haunts import flocks, living_in, over_water, shoals
from .settings import Birds, Dragonflies, Fish

S = TypeVar("S", Birds, Fish, Dragonflies)


@step("birds, fish and dragonflies", Stage.SWARMS)
def build_small_life(build: Build) -> None:
    _add_section(build, "birds", build.recipe[Birds], flocks)
    _add_section(build, "fish", build.recipe[Fish], shoals)
    _add_section(build, "dragonflies", build.recipe[Dragonflies], over_water)


@step("wildlife", Stage.SWARMS)
def build_wildlife(build: Build) -> None:
    for haunt in footprints_of(build, "wildlife"):
        rng, loop = stream(build.recipe.seed, haunt.key), build.recipe[Timeline].loop
        shape, material = living_in(rng, haunt, ground_of(build), loop)
        _add(build, f"{haunt.key}/life", haunt.settings.creature, shape, material)


def _add_section(
    build: Build,
    name: str,
    settings: S,
    haunting: Callable[[np.random.Generator, S, Ground, float], Mesh],
) -> None:
    if settings.enabled and settings.count:
        rng, loop = stream(build.recipe.seed, name), build.recipe[Timeline].loop
        _add(build, name, name, haunting(rng, settings, ground_of(build), loop), name)


def _add(build: Build, key: str, name: str, shape: Mesh, material: str) -> None:
    if len(shape.positions):
        mesh = build.mesh(key, name.title(), shape, build.library.material(material))
        folder = build.folder("Wildlife")
        build.object(key, name.title(), "small_life", folder, mesh, seen_by=CAMERA_ONLY)
