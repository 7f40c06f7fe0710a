"""Flowers: source points in drifts, on which Geometry Nodes stand a template of each kind."""

from ...node_groups.geometry.flowers import flowers as grow
from ..shapes.flowers import flower_points, garden_flower, polar_flower
from .build import CAMERA_ONLY, Build

TEMPLATES = {"polar": polar_flower, "garden": garden_flower}


def build_flowers(build: Build) -> None:
    recipe, flowers, plan = build.recipe, build.recipe.flowers, build.plan
    if not flowers.enabled or not flowers.count:
        return
    material, share = build.library.material("flowers"), recipe.grass.viewport_share
    drifts = flower_points(recipe.seed, flowers, plan.layout, plan.ground, plan.trunks)
    for kind, points in drifts.items():
        key, name = f"flower/{kind}", f"{kind.title()} Flower"
        shape = build.mesh(key, name, TEMPLATES[kind](flowers), material)
        template = build.object(key, name, "flower", build.workshop(), shape)
        stack = [build.nodes(grow, template=template, material=material, viewport_share=share)]
        key, name, folder = f"flowers/{kind}", f"{name}s", build.folder("Flowers")
        mesh = build.mesh(key, name, points)
        build.object(key, name, "flowers", folder, mesh, modifiers=stack, seen_by=CAMERA_ONLY)
