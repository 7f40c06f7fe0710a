"""The doors that swing open for fairies, and the camera that waits outside."""

from collections.abc import Sequence

import numpy as np
from bpy.types import Object

from ....geometry.maths import Array, distance, lifted
from ....rebuild.drivers import Driver, controls_of
from ....rebuild.feet import foot_of
from ....rebuild.placement import BUILDING, with_roles
from ....rebuild.reads import Stage, fact
from ...build import Build, Place
from ...magic import home
from ..dragon.reactions import place_variables
from .cast import doors_open
from .doorsteps import Door
from .entrances import door_of
from .flying import Flight
from .legs import heading_of, wrapped
from .scenery import doors, home_objects

# Radians by which a door swings inward.
_SWING = 1.75
# For a home of size 1: how far out from its door the camera waits, and how high it looks.
_WAITING, _EYE_LEVEL = 2.3, 0.4


def build_doors(build: Build, flights: Sequence[Flight]) -> None:
    """Hang a door in each home, which opens for every fairy who goes in there."""
    if not doors_open(build):
        return
    entered = [(flight.course, _entered(build, flight)) for flight in flights if flight.course]
    for number, (door, (name, foot)) in enumerate(zip(doors(build), _floors(build), strict=True)):
        mesh = build.mesh("fairy/door", "Door", home.door_leaf(), build.library.material("props"))
        place, floor = Place(np.add(foot, home.HINGE)), build.scene.objects[name]
        folder, key = build.folder("Creatures"), f"fairy/door/{number}"
        leaf = build.object(key, "Door", "door", folder, mesh, parent=floor, place=place)
        users = (course for course, own in entered if any(_is_same(door, each) for each in own))
        opened = {f"d{n}": (course, '["door"]') for n, course in enumerate(users)}
        swing = Driver(f"{_SWING} * min({'+'.join(['0', *opened])}, 1)", opened)
        build.drive(leaf, {"rotation_euler": [None, None, swing]})


def build_tripod(build: Build, flight: Flight, position: Object, eye: Array) -> Object:
    """What carries a camera at `eye` from her. It goes with her, but stays out of her home."""
    if not (flight.course and (entered := _entered(build, flight))):
        return position
    name, door = f"{flight.route.flier} Tripod", entered[0]
    tripod = build.object(f"{flight.key}/tripod", name, "pivot", build.folder("Creatures"))
    if not tripod:
        return position
    build.set(tripod, empty_display_size=0.02)
    back = max(_WAITING * door.size - float(distance(eye[:2], 0)), 0)
    spot = door.sill + lifted(door.outward * back, _EYE_LEVEL * door.size)
    turn = wrapped(float(heading_of(door.outward) - heading_of(eye)) - flight.facing)
    read = controls_of(flight.course, "indoors") | place_variables(position)
    places = (f"lerp({axis}, {at:.4f}, indoors)" for axis, at in zip("xyz", spot, strict=True))
    heading = Driver(f"{flight.facing:.4f} + {turn:.4f} * indoors", read)
    drivers = {"location": [Driver(each, read) for each in places]}
    build.drive(tripod, drivers | {"rotation_euler": [None, None, heading]})
    return tripod


def _entered(build: Build, flight: Flight) -> list[Door]:
    journey, all_doors = flight.journey, doors(build)
    return [*filter(None, (door_of(journey, cue, all_doors) for cue in journey.cues))]


def _is_same(door: Door, other: Door) -> bool:
    return np.array_equal(door.foot, other.foot)


@fact(Stage.PROPS)
def _floors(build: Build) -> list[tuple[str, tuple[float, ...]]]:
    """For each home, the name of the object that holds its floor, and the floor's middle in it."""
    pivots = {pivot.parent: pivot for pivot in with_roles(build.scene, BUILDING)}
    floors = (pivots.get(obj, obj) for obj in home_objects(build))
    return [(floor.name, foot_of(floor)[:]) for floor in floors]
