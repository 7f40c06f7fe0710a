"""The fairy's home, the summoning circle, and the life that glows after dusk."""

from typing import Any

import numpy as np

from ...geometry.airborne import quads
from ...geometry.maths import TAU, blend, lifted, linear_rgb, polar, smoothstep, stream
from ...geometry.mesh import Mesh
from ...place.footprints import COMPOSED
from ...place.landforms.composer import Disc
from ...rebuild import tags
from ...rebuild.drivers import Driver
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..authored import glade_scale
from ..build import ALL, CAMERA_ONLY, NO_SHADOW, Build, Place
from ..dressing.build import add_airborne
from ..dressing.layers import LANTERNS, MUSHROOMS, dress
from ..look.settings import Look
from ..sky.hours import HOURS, by_hour
from ..sky.lamps import point_lamp
from ..terrain.composition import composition_of
from ..terrain.ground import ground_of
from ..timeline.clock import clock
from ..timeline.settings import Timeline
from ..timeline.waves import fitted
from . import circle, home
from .settings import Magic

MOTES = 70
LANTERN_LIGHT = (1.0, 0.52, 0.14)
# Radians a second.
RUNES_SPEED = 0.3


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
    if COMPOSED in ground_of(build).levels:
        add_airborne(build, "wisps", _wisps(build), "motes")


def _part(build: Build, key: str, shape: Mesh, material: str, **options: Any) -> Any:
    name, role = key.replace("/", " ").title(), key.rpartition("/")[2]
    mesh = build.mesh(key, name, shape, build.library.material(material))
    return build.object(key, name, role, build.folder("Props"), mesh, **options)


def _build_home(build: Build, disc: Disc) -> None:
    size = disc.radius / home.EXTENT[1]
    # Its door is toward the wide shot, and turned a little to the middle.
    x, y = composition_of(build).shots["wide"].eye[:2] - disc.centre
    place = Place(ground_of(build).seat(disc.centre[None])[0], (0, 0, np.arctan2(x, -y)), size)
    shape = home.home(build.recipe[Magic], build.recipe[Look])
    if house := _part(build, "home", shape, "props", place=place, seen_by=ALL):
        house[tags.EXTENT] = home.EXTENT
        for name, (location, watts) in home.LAMPS.items():
            _night_lamp(build, f"home/{name}", house, location, watts * size**2, LANTERN_LIGHT)


def _build_circle(build: Build, disc: Disc) -> None:
    recipe, magic = build.recipe, build.recipe[Magic]
    place = Place(ground_of(build).seat(disc.centre[None])[0])
    shape = circle.standing_stones(recipe.seed, magic, recipe[Look], disc.radius)
    if not (stones := _part(build, "circle", shape, "props", place=place)):
        return
    rings = circle.rune_rings(magic, disc.radius)
    runes = _part(build, "circle/runes", rings, "runes", parent=stones, seen_by=NO_SHADOW)
    turning = Driver(f"{fitted(RUNES_SPEED, recipe[Timeline]):.7f} * {clock(build)}")
    build.drive(runes, {"rotation_euler": [None, None, turning]})

    draws, colour = stream(recipe.seed, "motes").random((MOTES, 4)), linear_rgb(magic.runes)
    reach = circle.RUNES_REACH * disc.radius * np.sqrt(draws[:, 1])
    sizes = {"radius": 0.06 + 0.08 * draws[:, 2], "travel": 1.5 + 2.5 * draws[:, 2], "wander": 0.2}
    motes = quads(lifted(polar(TAU * draws[:, 0], reach), 0.3), draws[:, 3], colour=colour, **sizes)
    _part(build, "circle/motes", motes, "motes", parent=stones, seen_by=CAMERA_ONLY)
    _night_lamp(build, "circle", stones, (0, 0, 1.0), 170, tuple(colour.tolist()))


def _night_lamp(
    build: Build, key: str, parent: Any, location: Any, watts: float, colour: Any
) -> None:
    key, name = f"{key}/light", f"{key.replace('/', ' ').title()} Light"
    lamp = point_lamp(build, key, name, watts, colour)
    watts *= glade_scale(build) ** 2
    build.drive(lamp, {"energy": by_hour(build, watts * smoothstep(3.6, 6.2, np.abs(HOURS - 12)))})
    folder = build.folder("Props")
    build.object(key, name, "lamp", folder, lamp, parent=parent, place=Place(location))


def _wisps(build: Build) -> Mesh:
    magic, composition = build.recipe[Magic], composition_of(build)
    draws = stream(build.recipe.seed, "wisps").random((magic.wisps, 5))
    flat = composition.pond.edge(2.4 * np.arange(magic.wisps) + 1, 0.7 * np.sqrt(draws[:, 0]))
    anchors = lifted(flat, ground_of(build).levels[COMPOSED] + 0.5 + 0.7 * draws[:, 1])
    colour = blend(linear_rgb(magic.glow), linear_rgb(magic.bells), draws[:, 2] ** 3)
    return quads(anchors, draws[:, 3], colour=colour, radius=0.16 + 0.16 * draws[:, 4], wander=0.8)
