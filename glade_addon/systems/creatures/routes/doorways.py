"""The lit doorway that opens in a fairy's door as she goes in or comes out."""

import numpy as np

from ....geometry.maths import distance, lifted
from ....rebuild.drivers import Driver, controls_of
from ...build import NO_SHADOW, Build, Place
from ...magic import home
from .fliers import ENTER
from .flying import Flight
from .legs import heading_of
from .scenery import doors


def build_doorways(build: Build, flight: Flight) -> None:
    journey, course = flight.journey, flight.course
    seconds = np.array([cue.start for cue in journey.cues if cue.action == ENTER])
    if not (course and len(seconds)):
        return
    places = journey.places_at(seconds)[:, :2]
    used = [door for door in doors(build) if distance(places, door.sill[:2]).min() < door.size]
    for number, door in enumerate(used):
        key, name = f"{flight.key}/doorway/{number}", f"{flight.route.flier} Doorway"
        mesh = build.mesh(key, name, home.doorway(), build.library.material("props"))
        out, (x, y) = lifted(door.outward, 0.0), home.HINGE
        hinge = door.foot + door.size * (x * np.cross((0, 0, 1), out) - y * out)
        place = Place(hinge, (0, 0, float(heading_of(-out))), door.size)
        folder = build.folder("Creatures")
        doorway = build.object(key, name, "doorway", folder, mesh, place=place, seen_by=NO_SHADOW)
        width = f"{door.size:.4f} * max(door, 0.001)"
        build.drive(doorway, {"scale": [Driver(width, controls_of(course, width))]})
