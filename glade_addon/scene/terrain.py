"""The detailed square of ground, and the hills round it."""

from ..shapes.terrain import land_meshes
from .build import Build


def build_terrain(build: Build) -> None:
    if not build.recipe.terrain.enabled:
        return
    plan, material = build.plan, build.library.material("ground")
    square, hills = land_meshes(plan.ground, plan.layout, plan.turf, build.recipe.look)
    for role, shape in (("terrain", square), ("hills", hills)):
        name = f"Glade {role.title()}"
        mesh = build.mesh(role, name, shape, material)
        # The land's own shade comes from its normals; casting would cost a shadow map to the horizon.
        build.object(role, name, role, build.home(), mesh, shadows=False)
