"""Butterflies that circle the great tree, and scatter together as the dragon comes down."""

import numpy as np
from bpy.types import Object

from ....geometry.modelling import SIDES, mirrored
from ....rebuild.drivers import Driver, Drivers, Variable
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ...build import NO_SHADOW, Build, Place
from ...timeline.animation import Control, add_controls
from ...timeline.clock import clock
from ...timeline.settings import Timeline
from ...trees.planned import great_trees_foot
from ..dragon.reactions import fright
from ..swarms import Butterfly, plan_butterflies
from .settings import Butterflies
from .shapes import COLOURS, butterfly_body, butterfly_wing


@step("butterflies", Stage.SWARMS)
def build_butterflies(build: Build) -> None:
    recipe = build.recipe
    if not recipe[Butterflies].enabled or not recipe[Butterflies].count:
        return
    folder = build.folder("Butterflies")
    flock = build.object("flock", "Butterfly Flock", "flock", folder)
    if not flock:
        return
    tree = great_trees_foot(build)
    add_controls(build, flock, {"scatter": Control(0, "How far the dragon has scared them off")})
    trigger, dragon = fright(build, "flock", tree, recipe[Butterflies].wariness)
    build.drive(flock, {'["scatter"]': trigger})

    material = build.library.material("butterfly")
    body = build.mesh("butterfly", "Butterfly", butterfly_body(), material)
    wings = {
        (kind, side): build.mesh(f"butterfly/{kind}{side}", "Butterfly Wing", shape, material)
        for kind, right in enumerate(map(butterfly_wing, COLOURS))
        for side, shape in (("R", right), ("L", mirrored(right)))
    }
    flights = plan_butterflies(recipe.seed, recipe[Butterflies].count, tree, recipe[Timeline])
    for index, flight in enumerate(flights):
        key, name = f"butterfly/{index}", f"Butterfly {index + 1}"
        place = Place(rotation=(0.4, 0, 0), scale=flight.size * recipe[Butterflies].size)
        home = build.object(f"{key}/home", f"{name} Home", "pivot", folder, parent=flock)
        build.drive(home, {"location": [Driver(w.expression(clock(build))) for w in flight.orbit]})
        root = home and build.object(
            key, name, "butterfly", folder, body, parent=home, place=place, seen_by=NO_SHADOW
        )
        if not (home and root):
            continue
        build.set(home, empty_display_size=0.02)
        build.drive(root, _course(build, home, flight, flock, dragon, tree[2] + 0.7))
        for side, sign in SIDES.items():
            mesh = wings[index % len(COLOURS), side]
            wing = build.object(
                f"{key}/{side}",
                f"{name} Wing.{side}",
                "wing",
                folder,
                mesh,
                parent=root,
                seen_by=NO_SHADOW,
            )
            beat = Driver(f"{-sign} * ({flight.beat.expression(clock(build))})")
            build.drive(wing, {"rotation_euler": [None, beat]})


def _course(
    build: Build,
    home: Object,
    flight: Butterfly,
    flock: Object,
    dragon: dict[str, Variable],
    floor: float,
) -> Drivers:
    """The drivers of a butterfly's heading, and of how far it flees from `home`, its usual place.

    Home is an object: drivers that read driven properties of their own object can get stale values.
    """
    turn = f"{flight.turn:.7f} * {clock(build)} + {flight.start + np.pi * (flight.turn < 0):.4f}"
    drivers: dict[str, list[Driver | None]] = {"rotation_euler": [None, None, Driver(turn)]}
    if not dragon:
        return drivers | {"location": [Driver("0")] * 3}
    variables = {f"h{axis}": (home, f"matrix_local[3][{n}]") for n, axis in enumerate("xyz")}
    variables |= dragon | {"scatter": (flock, '["scatter"]')}
    away = "max(sqrt(pow(hx - x, 2) + pow(hy - y, 2) + pow(hz - z, 2)), 0.5)"
    push = f"scatter * {build.recipe[Butterflies].scatter} / {away}"
    x, y, z = (f"(h{axis} - {axis}) * {push}" for axis in "xyz")
    fled = (x, y, f"max({z}, {floor:.3f} - hz)")
    return drivers | {"location": [Driver(each, variables) for each in fled]}
