"""What shows the animator a route's stops and its faults: timeline markers, and flags."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from bpy.types import Object, Scene

from ....geometry.maths import Array
from ....rebuild import tags
from ...build import Build, Place
from ...features.notices import set_notice
from ...timeline.clock import fps_of
from ...timeline.settings import Timeline
from .cast import drawn_routes
from .flying import CRUISE, FLIER, LAP, OVERLONG, Flight, has_taken_over
from .scenery import surroundings_of
from .surroundings import clashes

FLAG = "route_flag"
_MOST_FLAGS = 12


def marked_frames(build: Build, flight: Flight) -> dict[str, int]:
    """By the name of its timeline marker, the frame at which each stop and take-off starts."""
    journey, frames, counts = flight.journey, {}, Counter()
    for cue in journey.cues:
        if cue.is_stop or cue.action == "take_off":
            name = f"{flight.route.flier} {cue.action.replace('_', '-').capitalize()}"
            counts[name] += 1
            start = round(cue.start, 3) % journey.lap if journey.repeats else cue.start
            frames[name + f" ({counts[name]})" * (counts[name] > 1)] = round(
                1 + start * fps_of(build)
            )
    return frames


def route_notices(scene: Scene) -> list[Object]:
    """The flags and the motion roots that have something to say of a route."""
    found = (obj for obj in scene.objects if FLIER in obj and tags.NOTICE in obj)
    return [obj for obj in found if tags.UNWANTED not in obj]


def build_signs(build: Build, flight: Flight, root: Object) -> None:
    """Flag each place where a route that the artist drew goes wrong, and say what else is amiss."""
    route, journey, notice = flight.route, flight.journey, ""
    root[LAP], root[CRUISE] = float(journey.lap), float(journey.cruise)
    is_drawn = route.flier in drawn_routes(build)
    root[OVERLONG] = is_drawn and not journey.fits
    if not is_drawn:
        set_notice(root, "")
        return
    if has_taken_over(root, flight):
        notice = f"You have edited the keys or strips of {route.flier}, so they no longer follow its route. To follow it again, reset them under Edits."
    elif not journey.fits:
        notice = (
            f"A lap of {route.flier} takes {journey.lap:.0f} s, so it jumps when the Loop of "
            f"{build.recipe[Timeline].loop:g} s starts again. Lengthen the Loop, or shorten the route."
        )
    set_notice(root, notice)
    folder = build.folder("Creatures")
    for number, (place, fault) in zip(range(_MOST_FLAGS), _faults(build, flight), strict=False):
        key, name = f"{flight.key}/flag/{number}", f"{route.flier} Fault {number + 1}"
        if flag := build.object(key, name, FLAG, folder, place=Place(place)):
            build.set(
                flag, empty_display_type="SPHERE", empty_display_size=0.4 * flight.flier.reach
            )
            build.set(flag, show_name=True, show_in_front=True)
            flag[FLIER] = route.flier
            set_notice(flag, f"{route.flier} {fault} at {', '.join(f'{n:.1f}' for n in place)}.")


def _faults(build: Build, flight: Flight) -> Iterator[tuple[Array, str]]:
    around = surroundings_of(build, flight.route.creature)
    for clash in clashes(flight.journey.line, flight.flier, around):
        yield np.round(clash.place, 3), f"flies through {clash.what}"
    for place in flight.journey.unsound:
        yield np.round(place, 3), "lands on ground that is too steep, rough or wet"
