"""The meadow: tiles of source points, on which Geometry Nodes grow the blades."""

from dataclasses import replace

from ...node_groups.geometry.grass import blade_points, blades
from ..shapes import meadow
from ..shapes.maths import stream
from .build import CAMERA_ONLY, Build


def build_grass(build: Build) -> None:
    recipe, grass, plan = build.recipe, build.recipe.grass, build.plan
    if not grass.enabled or not grass.blades:
        return
    shape = build.mesh("blade", "Glade Blade", meadow.template(grass))
    template = build.object("blade", "Glade Blade", "blade", build.workshop(), shape)
    material = build.library.material(f"grass_{grass.style}")
    grow = build.nodes(
        blades, template=template, material=material, viewport_share=grass.viewport_share
    )

    points = meadow.source_points(
        recipe.seed, grass, plan.layout, plan.ground, plan.turf, plan.trunks
    )
    openness = plan.ground.sample(plan.openness, points.positions[:, :2])
    points = replace(points, attributes={**points.attributes, "openness": openness})
    folder = build.folder("Grass")
    for (column, row), tile in meadow.tiles(points, recipe.terrain.size).items():
        key, name = f"grass/{column},{row}", f"Grass {column:+} {row:+}"
        scatter = build.nodes(
            blade_points,
            spread=meadow.SPREAD,
            height_min=grass.height_min,
            height_max=grass.height_max,
            width_min=grass.width_min,
            width_max=grass.width_max,
            bend=grass.bend,
            clumping=grass.clumping,
            seed=int(stream(recipe.seed, key).integers(1_000_000)),
        )
        mesh = build.mesh(key, name, tile)
        build.object(
            key, name, "grass", folder, mesh, modifiers=[scatter, grow], seen_by=CAMERA_ONLY
        )
