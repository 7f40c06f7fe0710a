"""The fairy's home, the summoning circle, and the life that glows after dusk."""

import bpy
import numpy as np

from ...geometry.airborne import quads
from ...geometry.maths import blend, lifted, linear_rgb, stream
from ...geometry.mesh import Mesh
from ...place.footprints import COMPOSED
from ...place.landforms.composer import Disc
from ...rebuild import tags
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import Build, Place
from ..buildings.settings import CircleFeature, HomeFeature
from ..creatures.routes.cast import doors_open
from ..dressing.build import add_airborne
from ..dressing.layers import LANTERNS, MUSHROOMS, dress
from ..look.settings import Look
from ..terrain.composition import coarse_model_of, composition_of
from ..terrain.footprints import mark_as_composed
from ..terrain.ground import ground_of
from . import circle, home
from .fittings import light_home, wake_circle
from .settings import Magic


@step("magic", Stage.PROPS)
def build_magic(build: Build) -> None:
    magic, composition = build.recipe[Magic], composition_of(build)
    if not magic.enabled:
        return
    if composition.home:
        _build_home(build, composition.home)
    if composition.circle:
        _build_circle(build, composition.circle)
    dress(build, MUSHROOMS, magic.mushrooms)
    dress(build, LANTERNS, magic.flowers)
    if COMPOSED in ground_of(build).levels or coarse_model_of(build):
        add_airborne(build, "wisps", _wisps(build), "motes")


def _landmark(build: Build, key: str, shape: Mesh, place: Place) -> bpy.types.Object | None:
    material = build.library.material("stone" if key == "circle" else "props")
    mesh = build.mesh(key, key.title(), shape, material)
    return build.object(key, key.title(), key, build.folder("Props"), mesh, place=place)


def _build_home(build: Build, disc: Disc) -> None:
    magic, size = build.recipe[Magic], disc.radius / home.EXTENT[1]
    # Its door is toward the wide shot, and turned a little to the middle.
    x, y = composition_of(build).shots["wide"].eye[:2] - disc.centre
    place = Place(ground_of(build).seat(disc.centre[None])[0], (0, 0, np.arctan2(x, -y)), size)
    shape = home.home(magic, build.recipe[Look], doors_open(build))
    if house := _landmark(build, "home", shape, place):
        house[tags.EXTENT] = home.EXTENT
        mark_as_composed(house, HomeFeature(magic.roof, faces_path=False))
        light_home(build, "home", house, size, build.folder("Props"))


def _build_circle(build: Build, disc: Disc) -> None:
    seed, magic, radius = build.recipe.seed, build.recipe[Magic], float(disc.radius)
    place = Place(ground_of(build).seat(disc.centre[None])[0])
    shape = circle.standing_stones(
        stream(seed, "standing stones"), magic, build.recipe[Look], radius
    )
    if stones := _landmark(build, "circle", shape, place):
        mark_as_composed(stones, CircleFeature(radius, magic.runes, faces_path=False))
        rng = stream(seed, "motes")
        wake_circle(build, "circle", stones, magic, radius, rng, build.folder("Props"))


def _wisps(build: Build) -> Mesh:
    magic, composition = build.recipe[Magic], composition_of(build)
    draws = stream(build.recipe.seed, "wisps").random((magic.wisps, 5))
    flat = composition.pond.edge(2.4 * np.arange(magic.wisps) + 1, 0.7 * np.sqrt(draws[:, 0]))
    ground = ground_of(build)
    # Another landform has no pond there, so they hover over its grass.
    floor = ground.levels[COMPOSED] if COMPOSED in ground.levels else ground.seat(flat)[:, 2] + 0.4
    anchors = lifted(flat, floor + 0.5 + 0.7 * draws[:, 1])
    colour = blend(linear_rgb(magic.glow), linear_rgb(magic.bells), draws[:, 2] ** 3)
    return quads(anchors, draws[:, 3], colour=colour, radius=0.16 + 0.16 * draws[:, 4], wander=0.8)
