"""The pond: its water and its dressed shore."""

from ...geometry.maths import turns
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import ALL, CAMERA_ONLY, NO_SHADOW, Build, Place
from ..look.settings import Look
from ..terrain.ground import composition_of, ground_of
from . import shapes
from .mirrors import Sheet, build_mirrors
from .settings import Pond


@step("pond", Stage.FEATURES)
def build_pond(build: Build) -> None:
    recipe, pond = build.recipe, build.recipe[Pond]
    if not pond.enabled:
        return
    layout, ground, folder = composition_of(build), ground_of(build), build.folder("Pond")
    mesh = build.mesh("pond", "Pond", shapes.water(layout, ground), build.library.material("water"))
    level = Place((*layout.pond.centre, ground.water))
    water = build.object("pond", "Pond", "pond", folder, mesh, place=level, seen_by=CAMERA_ONLY)
    outline = layout.shore(turns(32), 1)
    build_mirrors(build, [Sheet("", water, outline, ground.water)] if water else [])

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
