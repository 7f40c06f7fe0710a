"""The dragons. Each flies a route, or else the clearing's schedule of keyed controls."""

import numpy as np
from bpy.types import Object

from ....blender.timeline_markers import set_markers
from ....blender.typed import present
from ....geometry.maths import TAU, Array, distance
from ....rebuild.drivers import Driver, Drivers, controls_of
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ...authored import all_trees
from ...build import Build, Place
from ...layers.standing import woody_copies
from ...terrain.composition import composition_of
from ...terrain.ground import ground_of
from ...timeline.animation import Control, add_controls, keyed_action
from ...timeline.clock import clock, fps_of
from ...timeline.settings import Timeline
from ...timeline.waves import fitted
from ...trees.planned import tree_design, unmoved_sites
from ...trees.settings import Trees
from .. import mounts, phases
from ..routes.cast import count_of, creature_key, has_route
from ..routes.changeover import change_over
from ..routes.flying import build_course, build_position, build_root, perform
from ..routes.signs import build_signs, marked_frames
from .flight import Flight, landing_once, plan_flight, started_at
from .model import REACH
from .obstacles import crown_points, drum_points, land_points
from .pose import WING_BEATS_PER_SECOND
from .rig import build_dragon_rig
from .settings import Dragon

CHANNELS = {
    "orbit_angle": "Bearing from the orbit's centre, in radians. Its slope is the orbit speed",
    "orbit_radius": "Distance from the orbit's centre, in metres",
    "height": "Height of the feet above the landing spot, in metres",
    "veer": "How far the heading turns from the orbit's tangent, in radians",
}


@step("dragon", Stage.LIFE)
def build_dragons(build: Build) -> None:
    markers: dict[str, int] = {}
    for index in range(1, count_of(build.recipe, "dragon") + 1):
        if build.was_deleted(key := creature_key("dragon", index)):
            continue
        change_over(build, key, is_routed := has_route(build, "dragon", index), CHANNELS)
        markers |= _build_on_route(build, index) if is_routed else _build_on_schedule(build)
        if index == 1:
            _build_landing(build)
    set_markers(build.scene, markers)


def _build_on_route(build: Build, index: int) -> dict[str, int]:
    """Build a dragon that flies a route, and return its markers."""
    flight = build_course(build, "dragon", index)
    root, name, size = build_root(build, flight), flight.route.flier, build.recipe[Dragon].size
    add_controls(build, root, _levels(0, build.recipe[Dragon].altitude))
    build_position(build, root, "dragon", index)
    # Each beats its wings a little out of step with the others.
    build_dragon_rig(
        build,
        root,
        name,
        size,
        (-1) ** index * composition_of(build).side,
        lead := 1.3 * (index - 1),
    )
    perform(build, flight, root)
    if mount := mounts.mount_on(build, root):
        _beat_own_wings(build, root, mount, lead)
    build_signs(build, flight, root)
    return marked_frames(build, flight, root)


def _build_on_schedule(build: Build) -> dict[str, int]:
    """Build the dragon that circles the clearing and lands in it, and return its markers."""
    flight, fps, folder = _flight(build), fps_of(build), build.folder("Creatures")
    action = keyed_action(build, "dragon", "Dragon Flight", flight.channels, flight.repeats)
    root = present(build.object("dragon", "Dragon", "dragon", folder, action=action))
    controls = {name: Control(0, tooltip) for name, tooltip in CHANNELS.items()}
    add_controls(build, root, controls | _levels(flight.centre[2], flight.high))
    build_position(build, root, "dragon", 1)
    # It turns its head and its tail toward the wide shot.
    build_dragon_rig(build, root, "Dragon", flight.size, curl=-composition_of(build).side)
    build.drive(root, _course(build, root, flight))
    starts = {name: 1 + at * fps for name, at in flight.phases.items()}
    if mount := mounts.mount_on(build, root):
        _beat_own_wings(build, root, mount)
        loop = build.recipe[Timeline].loop * fps if flight.repeats else None
        phases.play(mount, mounts.animated_part(mount), starts, loop)
    return {f"Dragon {name}": round(frame) for name, frame in starts.items()}


def _levels(ground: float, above: float) -> dict[str, Control]:
    return {
        "ground": Control(ground, "Height of the ground that it lands on", (-1e5, 1e5)),
        "high": Control(ground + above, "Above this, the world ignores the dragon", (-1e5, 1e5)),
    }


def _build_landing(build: Build) -> None:
    composition, ground = composition_of(build), ground_of(build)
    place, folder = (
        Place(ground.seat(composition.landing.centre[None])[0]),
        build.folder("Creatures"),
    )
    if spot := build.object("landing", "Landing Spot", "landing", folder, place=place):
        build.set(spot, empty_display_type="SPHERE", empty_display_size=1.2)


def _beat_own_wings(build: Build, root: Object, mount: Object, lead: float = 0) -> None:
    def angle(depth: int) -> Driver:
        beating = f"{0.3 if depth else 0.6} * flap * sin({_beat(build, lead)} - {0.9 * depth:.1f})"
        expression = f"{beating} + {-2.0 if depth else 1.1} * fold"
        return Driver(expression, controls_of(root, expression))

    mounts.beat_wings(mount, angle)


def _beat(build: Build, lead: float) -> str:
    speed = fitted(TAU * WING_BEATS_PER_SECOND, build.recipe[Timeline])
    # A loop opens with the wings spread, on their way up.
    return f"{speed:.7f} * {clock(build)} + {0.3 + speed * lead:.4g}"


def _flight(build: Build) -> Flight:
    dragon, side = build.recipe[Dragon], composition_of(build).side
    spot = ground_of(build).seat(composition_of(build).landing.centre[None])[0]
    # It lands side-on to the wide shot, turned a little toward it.
    facing = float(np.arctan2(-0.45, side))
    loop = build.recipe[Timeline].loop
    flight = plan_flight(dragon, loop, spot, facing, side, _obstacles(build, spot))
    if dragon.lands_once:
        return landing_once(flight, (dragon.landing_frame - 1) / fps_of(build))
    return started_at(flight, dragon.start * loop, loop)


def _obstacles(build: Build, spot: Array) -> Array:
    dragon, trees = build.recipe[Dragon], build.recipe[Trees]
    reach = dragon.radius + REACH * dragon.size + 1
    sites = unmoved_sites(build)
    near = [site for site in sites if distance(site.point, spot[:2]) < reach + 8 * site.size]
    planned = {build.find(site.key) for site in sites}
    others = [
        drum_points(ground_of(build).seat(row[None, :2])[0], *row[3:])
        for tree, row in zip(*all_trees(build), strict=True)
        if tree not in planned and distance(row[:2], spot[:2]) < reach + row[3]
    ]
    copies = woody_copies(build)
    copies = copies[distance(copies[:, :2], spot[:2]) < reach + copies[:, 3]]
    others += [drum_points(row[[0, 1, 5]], *row[3:5]) for row in copies]
    designed = [(site, tree_design(build, site.design_name, site.form)) for site in near]
    woods = trees.size * (trees.enabled and trees.far_woods > 0)
    land = land_points(ground_of(build), composition_of(build), spot, reach, woods)
    return np.vstack(
        [land, *others, *crown_points(designed, ground_of(build), spot, trees.leaf_size)]
    )


def _course(build: Build, root: Object, flight: Flight) -> Drivers:
    x, y, _ = flight.centre
    tangent = 0 if composition_of(build).side > 0 else -np.pi
    expressions = {
        "location": (
            f"{x:.4f} + orbit_radius * cos(orbit_angle)",
            f"{y:.4f} + orbit_radius * sin(orbit_angle)",
            "ground + height",
        ),
        "rotation_euler": ("pitch", "-bank", f"orbit_angle + veer {tangent:+.5f}"),
    }
    return {
        path: [Driver(expression, controls_of(root, expression)) for expression in components]
        for path, components in expressions.items()
    }
