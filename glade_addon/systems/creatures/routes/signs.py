"""What shows the animator a route's stops and its faults: timeline markers, labels and flags."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

import numpy as np
from bpy.types import Object, Scene

from ....geometry.maths import Array
from ....rebuild import tags
from ...build import Build, Place
from ...features.notices import set_notice
from ...timeline.clock import fps_of
from ...timeline.settings import Timeline
from .cast import drawn_routes, remark_on
from .fliers import TAKE_OFF
from .flying import CRUISE, FLIER, LAP, MARKS, OVERLONG, Flight
from .journeys import Cue
from .scenery import surroundings_of
from .surroundings import clashes

FLAG = "route_flag"
_MOST_FLAGS = 12


def marked_frames(build: Build, flight: Flight, root: Object) -> dict[str, int]:
    """By the name of its timeline marker, the frame at which each stop and take-off starts."""
    if flight.is_taken_over and MARKS in root:
        return root[MARKS].to_dict()
    journey, frames = flight.journey, {}
    for name, cue in _named_cues(flight).items():
        start = round(cue.start, 3) % journey.lap if journey.repeats else cue.start
        frames[name] = round(1 + start * fps_of(build))
    root[MARKS] = frames
    return frames


def _named_cues(flight: Flight) -> dict[str, Cue]:
    named, counts = {}, Counter()
    for cue in (each for each in flight.journey.cues if each.is_stop or each.action == TAKE_OFF):
        name = f"{flight.route.flier} {cue.action.replace('_', '-').capitalize()}"
        counts[name] += 1
        named[name + f" ({counts[name]})" * (counts[name] > 1)] = cue
    return named


def route_notices(scene: Scene) -> list[Object]:
    """The flags and the motion roots that have something to say of a route."""
    found = (obj for obj in scene.objects if FLIER in obj and tags.NOTICE in obj)
    return [obj for obj in found if tags.UNWANTED not in obj]


def build_signs(build: Build, flight: Flight, root: Object) -> None:
    """For a route that the artist drew: label its stops, flag its faults, and say what is amiss."""
    route, journey = flight.route, flight.journey
    if flight.is_taken_over:
        text = (
            f"You have edited the keys or strips of {route.flier}, so they no longer follow its "
            "route. To follow it again, reset them under Edits."
        )
        set_notice(root, text)
        for kind, key in build.ledger.blocks:
            if key.startswith(f"{flight.key}/stop/"):
                build.ledger.keep(kind, key)
        root[OVERLONG] = False
        return
    root[LAP] = float(journey.lap if journey.repeats else journey.last)
    root[CRUISE] = float(journey.cruise)
    is_drawn = route.flier in drawn_routes(build)
    root[OVERLONG] = is_drawn and not journey.fits
    if not is_drawn:
        set_notice(root, "")
        return
    set_notice(root, f"{remark_on(build, route.flier)} {_overrun(build, flight)}".strip())
    folder = build.folder("Creatures")
    for name, cue in _named_cues(flight).items():
        place = Place(journey.places_at(np.array([cue.start]))[0].round(3))
        key = f"{flight.key}/stop/{name.removeprefix(route.flier).strip()}"
        if cue.is_stop and (label := build.object(key, name, "stop", folder, place=place)):
            build.set(label, empty_display_size=0.1 * flight.flier.reach, show_name=True)
            label[FLIER] = route.flier
    for number, (place, fault) in zip(range(_MOST_FLAGS), _faults(build, flight), strict=False):
        key, name = f"{flight.key}/flag/{number}", f"{route.flier} Fault {number + 1}"
        if build.ledger.was_deleted(key):  # Or a later fault would go unflagged.
            build.ledger.forget_deleted(key)
        if flag := build.object(key, name, FLAG, folder, place=Place(place)):
            build.set(
                flag, empty_display_type="SPHERE", empty_display_size=0.4 * flight.flier.reach
            )
            build.set(flag, show_name=True, show_in_front=True)
            flag[FLIER] = route.flier
            set_notice(flag, f"{route.flier} {fault} at {', '.join(f'{n:.1f}' for n in place)}.")


def _overrun(build: Build, flight: Flight) -> str:
    name, journey, loop = flight.route.flier, flight.journey, build.recipe[Timeline].loop
    if journey.fits:
        return ""
    seconds = ceil(10 * (journey.lap if journey.repeats else journey.last)) / 10
    if journey.repeats:
        return (
            f"A lap of {name} takes {seconds:g} s, "
            f"so it jumps when the Loop of {loop:g} s starts again."
        )
    return f"{name} ends its route after {seconds:g} s, and the Loop is only {loop:g} s."


def _faults(build: Build, flight: Flight) -> Iterator[tuple[Array, str]]:
    around = surroundings_of(build, flight.route.creature)
    for clash in clashes(flight.journey.line, flight.flier, around):
        yield np.round(clash.place, 3), f"flies through {clash.what}"
    for place in flight.journey.unsound:
        yield np.round(place, 3), "lands on ground that is too steep, rough or wet"
