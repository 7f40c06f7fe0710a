"""The step that builds each sea."""

from collections import defaultdict
from functools import partial

from ...geometry.digests import digest
from ...geometry.maths import stream
from ...geometry.mesh import joined
from ...place.footprints import Footprint, Outline, Union
from ...place.ground import Ground
from ...rebuild.reads import Stage
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import CAMERA_ONLY, Build
from ..features.plots import Plot
from ..look.settings import Look
from ..terrain.footprints import footprints_of
from ..terrain.ground import ground_of
from ..water.shapes import level_of, salt_ponds
from .crags import crags_of
from .sheet import sea_sheet


@step("sea", Stage.FEATURES)
def build_seas(build: Build) -> None:
    with in_parts(build) as run:
        if not any(pond.settings.sea for pond in footprints_of(build, "pond")):
            return
        ground, bodies = ground_of(build), defaultdict(list)
        for pond in salt_ponds(ground):
            bodies[level_of(pond).body].append(pond)
        beyond = ground.heights.copy()
        beyond[ground.square, ground.square] = 0
        for ponds in bodies.values():
            inputs = digest(ground.axis, beyond, [Plot(build, p, ground).digest for p in ponds])
            run(ponds[0].key, inputs, partial(_build_sea, build, ponds, ground))


def _build_sea(build: Build, ponds: list[Footprint], ground: Ground) -> None:
    """One sheet for ponds that are joined, of which at least one is a sea, and their rock."""
    seas, level = [pond for pond in ponds if pond.settings.sea], level_of(ponds[0]).height
    key, folder = f"{seas[0].key}/sea", build.folder("Pond")
    shape, surf = Union(tuple(pond.shape for pond in ponds)), seas[0].settings.surf
    if len((sheet := sea_sheet(shape, level, surf, ground)).positions):
        mesh = build.mesh(key, "Sea Water", sheet, build.library.material("sea"))
        if water := build.object(key, "Sea Water", "sea", folder, mesh, seen_by=CAMERA_ONLY):
            # A click passes through it to the curve, which is what the artist moves.
            build.set(water, hide_select=True)
    seed = int(stream(build.recipe.seed, "crags").integers(2**30))
    shores = [sea.shape for sea in seas if sea.settings.crags and isinstance(sea.shape, Outline)]
    found = (crags_of(shore, level, ground, build.recipe[Look], seed) for shore in shores)
    if rocks := [*filter(None, found)]:
        key, name = f"{seas[0].key}/crags", "Sea Cliffs"
        mesh = build.mesh(key, name, joined(rocks), build.library.material("stone"))
        build.object(key, name, "crags", folder, mesh)
