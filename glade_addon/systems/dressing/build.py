"""Rocks, logs, ferns and toadstools, drifting petals, and shafts of light."""

import numpy as np

from ....node_groups.materials import MATERIALS
from ...geometry.airborne import quads
from ...geometry.maths import TAU, blend, distance, lifted, linear_rgb, polar, stream
from ...geometry.mesh import Mesh
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import CAMERA_ONLY, Build
from ..look.settings import Look
from ..terrain.composition import coarse_model_of, composition_of
from ..terrain.ground import ground_of
from ..trees.planned import unmoved_sites
from .layers import BORDER, FERNS, LOGS, ROCKS, TOADSTOOLS, dress
from .settings import Dressing
from .shafts import shaft_feet

# The trees nearest to the middle that shed leaves.
SHEDDING = 6


def add_airborne(build: Build, key: str, shape: Mesh | None, material: str) -> None:
    """Build one mesh of many small quads, which their material moves."""
    if shape and len(shape.positions):
        name = key.title()
        mesh = build.mesh(key, name, shape, build.library.material(material))
        build.object(key, name, "dressing", build.folder("Dressing"), mesh, seen_by=CAMERA_ONLY)


@step("dressing", Stage.PROPS)
def build_dressing(build: Build) -> None:
    dressing = build.recipe[Dressing]
    if not dressing.enabled:
        return
    dress(build, ROCKS, dressing.rocks)
    dress(build, LOGS, dressing.logs)
    dress(build, FERNS, dressing.ferns)
    dress(build, TOADSTOOLS, dressing.toadstools)
    dress(build, BORDER._replace(asset=dressing.border_plant), dressing.border)
    add_airborne(build, "petals", _petals(build), "petals")
    add_airborne(build, "shafts", _shafts(build), "shafts")


def _petals(build: Build) -> Mesh | None:
    """Drifting petals: half from the great tree, and the rest from its neighbours.

    Each has the colours of its tree's leaves.
    """
    count, look = build.recipe[Dressing].petals, build.recipe[Look]
    never = ("bush", "conifer", "pine", "windswept", "dead_tree")
    trees = [site for site in unmoved_sites(build) if site.species not in never]
    trees = sorted(trees, key=lambda site: float(distance(site.point, 0)))[:SHEDDING]
    if not trees:
        return None
    draws = stream(build.recipe.seed, "petals").random((count, 6))
    tree = (np.maximum(2 * draws[:, 0] - 1, 0) * len(trees)).astype(int)
    forms = np.array(
        [(*s.point, s.size * s.form.radius, s.size * s.form.crown_base) for s in trees]
    )[tree]
    swatches = [MATERIALS[f"leaves_{site.form.leaves}"].swatches for site in trees]
    low, high = (
        np.array([linear_rgb(getattr(look, each[end])) for each in swatches])[tree]
        for end in ("low", "high")
    )
    flat = forms[:, :2] + polar(TAU * draws[:, 1], forms[:, 2] * np.sqrt(draws[:, 2]))
    heights = forms[:, 3] + 0.5 + 1.5 * draws[:, 3]
    anchors = ground_of(build).above(lifted(flat, heights))
    colour = blend(low, high, draws[:, 4] ** 0.4)
    return quads(
        anchors, draws[:, 5], colour=colour, radius=0.05 + 0.025 * draws[:, 3], travel=heights
    )


def _shafts(build: Build) -> Mesh | None:
    """Shafts of light, which land in a landform's woods, or along the far side of the clearing."""
    dressing, composition = build.recipe[Dressing], composition_of(build)
    draws = stream(build.recipe.seed, "shafts").random((dressing.shafts, 4))
    if model := coarse_model_of(build):
        feet = ground_of(build).seat(shaft_feet(build.recipe.seed, model, dressing.shafts))
        length, _, rank, width = draws[: len(feet)].T
        return quads(feet, rank, radius=0.4 + 1.5 * width**2, travel=5 + 7 * length)
    bearings = np.pi * (0.02 + 0.96 * (np.arange(dressing.shafts) * 0.618 + draws[:, 0] / 9) % 1)
    flat = composition.clearing * (polar(bearings, 0.55 + 0.35 * draws[:, 1]) - (0, 0.2))
    flat += composition.middle
    return quads(ground_of(build).seat(flat), draws[:, 2], radius=0.5 + 1.0 * draws[:, 3])
