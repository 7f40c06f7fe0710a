"""What water mirrors in EEVEE: the scene through a plane probe, or else only the sky."""

from dataclasses import dataclass

import bpy
import numpy as np
from bpy.types import LightProbe, Object

from ....node_groups.shell import SKY_MIRROR
from ...blender.meshes import read_points
from ...blender.typed import mesh_data
from ...geometry.maths import Array
from ...geometry.modelling import ellipsoid
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.reads import Stage, fact
from ..build import Build, Place
from ..sky.settings import Sky

# Beyond the last range of hills.
DOME_RADIUS = 900.0
# EEVEE ignores any more plane probes than this in a scene.
MOST_PROBES = 16
# A probe lies this many metres above its water, and is this many times as wide.
PROBE_LIFT, PROBE_MARGIN = 0.002, 1.3


@dataclass(frozen=True)
class Sheet:
    """One pond's water. Its `outline` is 2D points, and like its `level` is in glade space.

    `key` starts the keys of what is made for it, and is empty for the composed pond. `mirror` is
    "on", "off", or "auto", which is on for the largest pond.
    """

    key: str
    water: Object
    outline: Array
    level: float
    mirror: str = "auto"

    @property
    def area(self) -> float:
        x, y = np.transpose(self.outline)
        return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def build_mirrors(build: Build, sheets: list[Sheet]) -> None:
    """Give a probe to each sheet whose mirror is on, and have the others mirror the sky."""
    # Rounded, so that of two copies of a pond the same one keeps the mirror wherever they lie.
    largest_first = sorted(sheets, key=lambda sheet: (-round(sheet.area, 2), sheet.key))
    has_sky, other_probes = build.recipe[Sky].enabled, _count_other_probes(build)
    free = MOST_PROBES - other_probes
    for rank, sheet in enumerate(largest_first):
        is_on = free > 0 and (sheet.mirror == "on" or (sheet.mirror == "auto" and rank == 0))
        has_probe = is_on and _build_probe(build, sheet)
        free -= has_probe
        # An artist who deleted the probe may have put their own in its place.
        is_served = has_probe or (is_on and other_probes > 0)
        # Without Glade's sky, EEVEE mirrors the artist's world by itself.
        _mark(sheet.water, has_sky and not is_served)
    if sheets and has_sky:
        _build_dome(build)


@fact(Stage.START)
def _count_other_probes(build: Build) -> int:
    """How many of the scene's plane probes are not this glade's."""
    return sum(
        isinstance(obj.data, LightProbe) and obj.data.type == "PLANE"
        for obj in build.scene.objects
        if obj.type == "LIGHT_PROBE" and obj.get(tags.ID) != build.ledger.glade_id
    )


def _build_probe(build: Build, sheet: Sheet) -> bool:
    """Build a sheet's plane probe, and return False if the artist has deleted it."""
    if sheet.key:
        low, high = np.min(sheet.outline, axis=0), np.max(sheet.outline, axis=0)
        centre, reach, parent = (*(low + high) / 2, sheet.level), (high - low).max() / 2, None
    else:
        # The composed pond's water is its handle, so the probe is its child and moves with it.
        points = read_points(mesh_data(sheet.water)).positions
        centre, reach, parent = (0, 0, 0), np.abs(points).max(initial=0), sheet.water
    key, name = f"{sheet.key}mirror", "Pond Mirror"
    probe = build.ledger.block("lightprobes", key, lambda: bpy.data.lightprobes.new(name, "PLANE"))
    place = Place(np.add(centre, (0, 0, PROBE_LIFT)), scale=PROBE_MARGIN * float(reach))
    made = build.object(
        key, name, "mirror", build.folder("Pond"), probe, parent=parent, place=place
    )
    return made is not None


def _mark(water: Object, mirrors_sky: bool) -> None:
    if mirrors_sky == (SKY_MIRROR in water):
        return
    if mirrors_sky:
        water[SKY_MIRROR] = 1.0
    else:
        del water[SKY_MIRROR]
    water.update_tag()


def _build_dome(build: Build) -> None:
    """Build a copy of the sky for probes and Cycles, which see the world as its shade tint."""
    # It must stand clear of a pond in the square's corner.
    radius = max(DOME_RADIUS, build.recipe[Terrain].size / 2**0.5 + DOME_RADIUS / 3)
    shape = ellipsoid((0, 0, 0), np.full(3, radius), 24)
    mesh = build.mesh("dome", "Mirrored Sky", shape, build.library.sky("materials"))
    dome = build.object(
        "dome", "Mirrored Sky", "dome", build.folder("Pond"), mesh, seen_by={"mirror"}
    )
    if dome:
        # Or every click on the sky would select it.
        build.set(dome, hide_select=True)
