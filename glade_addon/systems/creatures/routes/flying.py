"""Puts a journey in the scene: keys on the creature's course, and strips on its motion root."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from bpy.types import Action, Object

from ....blender.tracks import Track, replace_tracks
from ....blender.typed import present
from ....geometry.digests import deep_digest
from ....geometry.keys import Keys, eased, thinned
from ....geometry.maths import Array
from ....geometry.space_curves import blurred
from ....rebuild import tags
from ....rebuild.animation_digests import action_of
from ....rebuild.drivers import Driver, controls_of
from ....rebuild.edits.values import ACTION
from ....rebuild.ledger import has_edited_details, is_edited
from ....rebuild.reads import fact
from ....recipe.routes import Route, creature_name
from ...build import Build, Place
from ...timeline.animation import Control, add_controls, keyed_action
from ...timeline.clock import fps_of
from ...timeline.settings import Timeline
from .. import mounts, phases
from ..dragon.settings import Dragon
from ..rigs import ROUTED, stocked_actions
from .cast import creature_key, look_target, position_key
from .choosing import flier_of, route_of
from .doorsteps import with_ways_out
from .entrances import entrances
from .fliers import ENTER, Flier
from .journeys import Journey, plan_journey
from .performance import parts_of
from .scenery import doors, surroundings_of

CONTROLS = {
    "east": "Its X in the glade, in metres",
    "north": "Its Y in the glade, in metres",
    "altitude": "Its Z in the glade, in metres",
    "heading": "How far it has turned left from Y, in radians",
    "pitch": "How far the nose is raised, in radians",
    "bank": "How far it leans into a left turn, in radians",
    "ahead_turn": "How far to its left it is about to go, in radians",
    "ahead_up": "How far up it is about to go, in radians",
    "presence": "The share of its size that it has",
    "door": "How far the door that it goes in at is open",
    "indoors": "How far its camera has turned from it to that door",
    "ground": "Height of the ground under it",
}
# On a flag, a label, and a motion root with a route: its creature's name.
FLIER = "glade_flier"
# On that root: the seconds that it takes, its metres a second, and whether it overruns the loop.
LAP, CRUISE, OVERLONG = "glade_lap", "glade_cruise", "glade_overlong"
# Also on that root: by name, the frames of its timeline markers.
MARKS = "glade_marks"
# By the name of a phase of the schedule, the named actions for which the artist's clip also serves.
_PHASE_ACTIONS = {
    "dragon": {"Circle": "flap", "Dive": "dive", "Rest": "sit", "Take-off": "take_off"},
    "fairy": {"Circle": "fly", "Rest": "stand", "Take-off": "take_off"},
}
# In radians: how far it can turn its head, and where a target behind it starts and ends to fade.
_NECK, _BEHIND = 1.1, (1.7, 2.7)
_ENDLESS = (-1e6, 1e6)


@dataclass(frozen=True)
class Flight:
    """A creature on its route. `course` carries it, and is None if the artist has deleted that.

    Once it `is_taken_over`, its keys, strips and markers all stay as they are, and so in step.
    """

    route: Route
    flier: Flier
    journey: Journey
    course: Object | None
    is_taken_over: bool

    @property
    def key(self) -> str:
        return creature_key(self.route.creature, self.route.index)

    @property
    def facing(self) -> float:
        """Its heading where it lands before it goes in, or first lands, or else as it starts."""
        journey = self.journey
        downs = [max(down, journey.first) for down, _ in journey.landings] or [_from_zero(journey)]
        entry = next((cue.start for cue in journey.cues if cue.action == ENTER), -np.inf)
        second = max((down for down in downs if down < entry), default=downs[0])
        return float(journey.channels["heading"].at(np.array([second]))[0][0])

    @property
    def start(self) -> Place:
        """The place of its motion root. With no course, that is where the route starts."""
        return Place() if self.course else Place(self.journey.line[0])


def build_course(build: Build, creature: str, index: int) -> Flight:
    """Plan a creature's route, and build the keyed empty that flies it."""
    route, flier, key = (
        route_of(build, creature, index),
        flier_of(build, creature),
        creature_key(creature, index),
    )
    if (root := build.ledger.blocks.get(("objects", key))) and mounts.mount_on(build, root):
        # The feet of the artist's model are level with the motion root.
        flier = replace(flier, feet=flier.feet * (1, 1, 0))
    timeline, delay = build.recipe[Timeline], (route.start - 1) / fps_of(build)
    loop = timeline.loop if timeline.looping else None
    homes, around = doors(build) if creature == "fairy" else [], surroundings_of(build, creature)
    journey = plan_journey(with_ways_out(route, homes), flier, around, loop, delay)
    if build.was_deleted(f"{key}/course"):
        return Flight(route, flier, journey, None, is_taken_over=True)
    keyed = {name: journey.channels[name] for name in CONTROLS if name in journey.channels}
    keyed |= entrances(journey, flier, homes)
    keyed["ground"] = _ground(build, journey, flier)
    name = f"{route.flier} Course"
    action = build.ledger.blocks.get(("actions", f"{key}/course"))
    is_keyed = bool(action) and "keys" in action[tags.ASPECT_DIGESTS]
    is_taken_over = _is_taken_over(build, key) or (
        is_keyed and has_edited_details(present(action), "keys")
    )
    if is_taken_over and is_keyed:
        build.ledger.keep("actions", f"{key}/course")
    else:
        still = _from_zero(journey)
        action = keyed_action(build, f"{key}/course", name, keyed, journey.repeats, still)
    course = present(
        build.object(f"{key}/course", name, "course", build.folder("Creatures"), action=action)
    )
    build.set(course, empty_display_size=0.2 * flier.reach)
    add_controls(build, course, {name: Control(0, tip, _ENDLESS) for name, tip in CONTROLS.items()})
    expressions = {
        "location": ("east", "north", "altitude"),
        "rotation_euler": ("pitch", "-bank", "heading"),
        "scale": ("presence",) * 3,
    }
    build.drive(
        course, {path: [_of(course, e) for e in parts] for path, parts in expressions.items()}
    )
    return Flight(route, flier, journey, course, is_taken_over)


@fact()
def _is_taken_over(build: Build, key: str) -> bool:
    """Whether the artist has edited a creature's strips or its course's keys, or swapped those."""
    root, course = (build.ledger.blocks.get(("objects", at)) for at in (key, f"{key}/course"))
    if not (root and course and FLIER in root):
        return False
    action = action_of(course)
    is_rekeyed = build.ledger.values(course).is_artists(ACTION) or (
        action and is_edited(action, "keys")
    )
    return is_rekeyed or is_edited(root, "tracks")


def build_root(build: Build, flight: Flight) -> Object:
    """Build the motion root that a course carries, with the controls that the route drives."""
    route, folder = flight.route, build.folder("Creatures")
    root = build.object(
        flight.key, route.flier, route.creature, folder, parent=flight.course, place=flight.start
    )
    added = {name: Control(0, f"What its route adds to {own}") for own, name in ROUTED.items()}
    attention = Control(1, "How much it looks at its route's target, and not ahead", (0, 1))
    add_controls(build, present(root), added | {"attention": attention})
    return present(root)


def build_position(
    build: Build, root: Object, creature: str, index: int, heading: float = 0
) -> Object | None:
    """Build the empty that goes where a creature does, but keeps one heading."""
    key, name = position_key(creature, index), f"{creature_name(creature, index)} Position"
    place, folder = Place(rotation=(0, 0, heading)), build.folder("Creatures")
    if position := build.object(key, name, "pivot", folder, place=place, follows=root):
        build.set(position, empty_display_size=0.02)
    return position


def _from_zero(journey: Journey) -> float:
    """The second of a journey's keys that shows at frame 1."""
    if journey.repeats:
        return journey.first + -journey.first % journey.lap
    return min(max(journey.first, 0), journey.last)


def _of(obj: Object, expression: str) -> Driver:
    return Driver(expression, controls_of(obj, expression))


def _ground(build: Build, journey: Journey, flier: Flier) -> Keys:
    seconds = np.linspace(journey.first, journey.last, min(int(3 * journey.lap), 3000) + 2)
    places = journey.places_at(seconds)
    floor = surroundings_of(build, "dragon").floor(places[:, :2], places[:, 2] + flier.reach)
    is_end = np.isin(seconds, seconds[[0, -1]])
    return thinned(eased(seconds, blurred(floor, 1)), 0.1 * flier.reach, is_end)


def perform(build: Build, flight: Flight, root: Object) -> None:
    """Have a creature act out its journey, once its motion root has its controls and actions."""
    root[FLIER] = flight.route.flier
    if not (flight.is_taken_over and "tracks" in root[tags.ASPECT_DIGESTS]):
        _lay(build, root, _tracks(build, flight, stocked_actions(root)))
    mount = mounts.mount_on(build, root)
    if mount and not (flight.is_taken_over and tags.TRACKS in mount):
        names, given = _PHASE_ACTIONS[flight.route.creature], phases.given_actions(mount)
        clips = {names.get(name, name): action for name, action in given.items()}
        phases.lay(mount, mounts.animated_part(mount), _tracks(build, flight, clips))
    drivers = {}
    if course := flight.course:
        steered = {"route_pitch": "pitch", "route_bank": "bank", "ground": "ground"}
        steered |= (
            {"high": f"ground + {build.recipe[Dragon].altitude:.3f}"} if "high" in root else {}
        )
        drivers = {name: _of(course, text) for name, text in steered.items() if name in root}
        drivers |= _looks(build, flight, root, course)
    build.drive(root, {f'["{name}"]': driver for name, driver in drivers.items()})


def _looks(build: Build, flight: Flight, root: Object, course: Object) -> dict[str, Driver]:
    """The drivers that turn its head: to a target while that is not behind it, or else ahead."""
    name, target = flight.route.flier, look_target(build, flight.route.flier)
    follower = target and build.object(
        f"{flight.key}/target",
        f"{name} Target",
        "pivot",
        build.folder("Creatures"),
        parent=course,
        follows=target,
    )
    if not follower:
        return {"route_turn": _of(course, "ahead_turn"), "route_up": _of(course, "ahead_up")}
    build.set(follower, empty_display_size=0.02)
    forward, up = flight.flier.head
    bearing = f"atan2(-x, y - {forward:.3f})"
    angles = {
        "turn": bearing,
        "up": f"atan2(z - {up:.3f}, sqrt(x * x + pow(y - {forward:.3f}, 2)))",
    }
    share = f"attention * (1 - smoothstep({_BEHIND[0]}, {_BEHIND[1]}, abs({bearing})))"
    share += " * (1 - sleep)" * ("sleep" in root)
    seen = {axis: (follower, f"matrix_local[3][{n}]") for n, axis in enumerate("xyz")}
    drivers = {}
    for way, angle in angles.items():
        text = f"lerp(ahead_{way}, clamp({angle}, {-_NECK}, {_NECK}), {share})"
        drivers[f"route_{way}"] = Driver(
            text, seen | controls_of(course, text) | controls_of(root, text)
        )
    return drivers


def _tracks(build: Build, flight: Flight, clips: Mapping[str, Action]) -> list[Track]:
    journey, fps, timeline = flight.journey, fps_of(build), build.recipe[Timeline]
    lengths = {name: max(np.ptp(clip.frame_range[:]), 1) / fps for name, clip in clips.items()}

    def in_frames(rows: Array, low: float = 0, high: float = 1) -> Array:
        if not timeline.enabled:
            rows = np.array([(0, np.interp(_from_zero(journey), *rows.T))])
        return rows * (fps, high - low) + (1, low)

    tracks = []
    for part in parts_of(journey, flight.flier, flight.route.creature, lengths):
        period = lengths[part.clip]
        if timeline.looping:
            period = timeline.loop / max(round(timeline.loop / period), 1)
        running = part.progress is None
        progress = np.array([(0, 0), (period, 1)]) if part.progress is None else part.progress
        time = in_frames(progress, *clips[part.clip].frame_range)
        name, influence = f"Glade {part.clip.replace('_', ' ').title()}", in_frames(part.influence)
        tracks.append(
            Track(
                name, clips[part.clip], influence, journey.repeats, time, running or journey.repeats
            )
        )
    return tracks


def _lay(build: Build, root: Object, tracks: list[Track]) -> None:
    def write() -> None:
        root[tags.TRACKS] = replace_tracks(root, root.get(tags.TRACKS, ()), tracks)

    build.ledger.write(root, "tracks", deep_digest(tracks), write)
