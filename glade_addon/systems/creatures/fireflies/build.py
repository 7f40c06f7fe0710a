"""Fireflies round the first fairy, and the lamps that the nearest of them carry."""

import numpy as np
from bpy.types import Object

from .....node_groups.systems.seasons.airborne import FIREFLIES
from ....geometry.maths import Array, lifted, polar, turns
from ....geometry.mesh import Mesh
from ....rebuild.drivers import Driver
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ...build import NO_SHADOW, Build, Place
from ...seasons.lamps import dim_out_of_season
from ...sky.lamps import point_lamp
from ...terrain.ground import fairy_ring_centre
from ...timeline.clock import clock
from ...timeline.settings import Timeline
from ..swarms import LightTrack, light_tracks, plan_fireflies
from .settings import Fireflies

RIM = 12


@step("fireflies", Stage.SWARMS)
def build_fireflies(build: Build) -> None:
    recipe, fireflies = build.recipe, build.recipe[Fireflies]
    if not fireflies.enabled or not fireflies.count:
        return
    folder, seconds = build.folder("Fireflies"), clock(build)
    centre = Place(fairy_ring_centre(build))
    swarm = build.object(
        "swarm", "Firefly Swarm", "swarm", folder, place=centre, follows=build.made("fairy/0")
    )
    if not swarm:
        return

    flies = plan_fireflies(recipe.seed, fireflies, recipe[Timeline])
    disc = build.mesh("firefly", "Firefly", _disc(), build.library.material("spark"))
    for index, fly in enumerate(flies):
        key, name, size = f"firefly/{index}", f"Firefly {index + 1}", Place(scale=fly.size)
        obj = build.object(
            key, name, "firefly", folder, disc, parent=swarm, place=size, seen_by=NO_SHADOW
        )
        if obj:
            build.set(obj, color=(*fly.colour.tolist(), 1.0))
        orbit = [Driver(wave.expression(seconds)) for wave in fly.orbit]
        pulse = Driver(fly.pulse.expression(seconds))
        build.drive(obj, {"location": orbit, "color": [None, None, None, pulse]})
    for index, track in enumerate(light_tracks(flies, fireflies, recipe[Timeline].loop)):
        _build_lamp(build, swarm, index, track)


def _disc() -> Mesh:
    rim = np.arange(RIM)
    positions = np.vstack([lifted(polar(turns(RIM)), 0), (0, 0, 0)])
    fan = np.stack([rim, (rim + 1) % RIM, np.full(RIM, RIM)], axis=-1)
    return Mesh(positions, [fan], {"radius": np.r_[np.ones(RIM), 0]})


def _build_lamp(build: Build, swarm: Object, index: int, track: LightTrack) -> None:
    def following(values: Array) -> list[Driver | None]:
        seconds = clock(build, wrapped=True)
        return [Driver(seconds, table=np.c_[track.seconds, column]) for column in values.T]

    key, name = f"firefly/light/{index}", f"Firefly Light {index + 1}"
    lamp = point_lamp(build, key, name, build.recipe[Fireflies].light)
    build.drive(lamp, {"color": following(track.colours)})
    dim_out_of_season(build, lamp, *FIREFLIES)
    obj = build.object(key, name, "firefly_light", build.folder("Fireflies"), lamp, parent=swarm)
    build.drive(obj, {"location": following(track.places)})
