"""The pond: its water, the probe that gives it a mirror image, and its dressed shore."""

import bpy
import numpy as np

from ...geometry.modelling import ellipsoid
from ..build import ALL, CAMERA_ONLY, NO_SHADOW, Build, Place
from ..look.settings import Look
from ..sky.settings import Sky
from . import shapes
from .settings import Pond

# Beyond the last range of hills.
DOME_RADIUS = 900.0


def build_pond(build: Build) -> None:
    recipe, pond = build.recipe, build.recipe[Pond]
    if not pond.enabled:
        return
    layout, ground, folder = build.plan.layout, build.plan.ground, build.folder("Pond")
    mesh = build.mesh("pond", "Pond", shapes.water(layout, ground), build.library.material("water"))
    level = Place((*layout.pond.centre, ground.water))
    water = build.object("pond", "Pond", "pond", folder, mesh, place=level, seen_by=CAMERA_ONLY)
    if water:
        probe = build.ledger.block(
            "lightprobes", "mirror", lambda: bpy.data.lightprobes.new("Pond Mirror", "PLANE")
        )
        covering = Place((0, 0, 0.002), scale=1.7 * layout.pond.radius)
        build.object("mirror", "Pond Mirror", "mirror", folder, probe, parent=water, place=covering)
    if water and recipe[Sky].enabled:
        _build_dome(build)

    for key, count, model, material in (
        ("stones", pond.stones, shapes.stones, "props"),
        ("reeds", pond.reeds, shapes.reeds, "flowers"),
        ("lilies", pond.lilies, shapes.lilies, "flowers"),
    ):
        if count:
            name = f"Pond {key.title()}"
            shape = model(recipe.seed, pond, recipe[Look], layout, ground)
            mesh = build.mesh(key, name, shape, build.library.material(material))
            seen = ALL if material == "props" else NO_SHADOW
            build.object(key, name, key, folder, mesh, seen_by=seen)


def _build_dome(build: Build) -> None:
    """The sky once more, for the mirror alone: a world that gives no light is black in it."""
    shape = ellipsoid((0, 0, 0), np.full(3, DOME_RADIUS), 24)
    mesh = build.mesh("dome", "Mirrored Sky", shape, build.library.sky("materials"))
    dome = build.object(
        "dome", "Mirrored Sky", "dome", build.folder("Pond"), mesh, seen_by={"mirror"}
    )
    if dome:
        # Or every click on the sky would select it.
        build.set(dome, hide_select=True)
