"""The route that each creature flies: the artist's, or else one that is found for it."""

from dataclasses import replace

import numpy as np

from ....geometry.maths import Array, distance, stream
from ....rebuild.reads import shared
from ....recipe.routes import Route, creature_name
from ...build import Build
from ...terrain.composition import composition_of
from ...timeline.clock import fps_of
from ...timeline.settings import Timeline
from ..actions import NamedAction
from ..dragon import actions as dragon_actions
from ..dragon.flight import CRUISE
from ..dragon.model import REACH
from ..dragon.settings import Dragon
from ..dragon.skeleton import LEGS, SKULL
from ..fairy import actions as fairy_actions
from ..fairy.settings import Fairy
from ..fairy.skeleton import FEET_BELOW, HEAD
from .cast import drawn_routes
from .doorsteps import Door, ending_at_door, round_before_door
from .finding import Round, found_round, landing_once, landing_site
from .fliers import LAND, TAKE_OFF, Flier
from .journeys import plan_journey
from .scenery import doors, surroundings_of

NAMED_ACTIONS = {"dragon": dragon_actions.ACTIONS, "fairy": fairy_actions.ACTIONS}
# Landings and take-offs play this much faster than their actions, which leaves more of a loop.
_BRISKNESS = 1.25
# What the creatures after the first do where they land, in turn.
_PASTIMES = {"dragon": ("sit", "roar", "look", "sleep"), "fairy": ("wave", "cast", "sit")}
_DRAGONS_FEET = np.array([leg[3] * (side, 1, 0) for leg in LEGS.values() for side in (1, -1)])
# Her heels and her toes.
_FAIRYS_FEET = np.array(
    [(x, y, -FEET_BELOW) for x in (-0.045, 0.04) for y in (-0.035, 0.01, 0.055)]
)


def flier_of(build: Build, creature: str) -> Flier:
    actions = NAMED_ACTIONS[creature]
    timings = _split(actions[LAND], 0), _split(actions[TAKE_OFF], 1)
    if creature == "dragon":
        size = build.recipe[Dragon].size
        cruise, head = CRUISE * (size / 0.8) ** 0.5, (SKULL[1] * size, 0.85 * SKULL[2] * size)
        return Flier(REACH * size, cruise, _DRAGONS_FEET * size, *timings, "sit", head=head)
    size = build.recipe[Fairy].size
    return Flier(
        0.7 * size,
        1.9 * size**0.4,
        _FAIRYS_FEET * size,
        *timings,
        "stand",
        0.6,
        (0, HEAD[2] * size),
        is_upright=True,
    )


def _split(action: NamedAction, edge: int) -> tuple[float, float]:
    """The seconds of an action before and after the start (0) or end (1) of its time on foot."""
    assert action.on_ground
    before = action.on_ground[edge]
    return before / _BRISKNESS, (action.seconds - before) / _BRISKNESS


def route_of(build: Build, creature: str, index: int) -> Route:
    return drawn_routes(build).get(creature_name(creature, index)) or found_route(
        build, creature, index
    )


def found_route(build: Build, creature: str, index: int) -> Route:
    recipe, fps = build.recipe, fps_of(build)
    share = recipe[Dragon].start if creature == "dragon" else recipe[Fairy].start
    # The golden ratio keeps any number of them apart in time.
    start = 1 - round((share + 0.382 * (index - 1)) % 1 * recipe[Timeline].loop * fps)
    route = Route(creature, index, start=start)
    flier, around = flier_of(build, creature), surroundings_of(build, creature)
    if creature == "fairy" and index == 1 and (door := nearest_door(build)):
        return ending_at_door(round_before_door(route, door, flier, around), door, flier)
    site = _sites(build, creature, index)[-1]
    centre = _centre(build, creature) if site is None else site
    route = found_round(route, centre, _round(build, route, flier, site is not None), flier, around)
    if creature == "dragon" and recipe[Dragon].lands_once and route.stops:
        seconds = (recipe[Dragon].landing_frame - 1) / fps
        route = landing_once(route, seconds, flier, around)
        early = seconds - plan_journey(replace(route, start=1), flier, around, None).landings[0][0]
        return replace(route, start=max(1 + round(early * fps), -100_000))
    return route


def nearest_door(build: Build, to: Array | None = None) -> Door | None:
    """The door that is nearest to a 2D point, or else to where the fairies are staged."""
    point = _centre(build, "fairy") if to is None else to
    return min(doors(build), key=lambda door: distance(door.sill[:2], point), default=None)


def _centre(build: Build, creature: str) -> Array:
    composition = composition_of(build)
    return (composition.landing if creature == "dragon" else composition.fairy_ring).centre


@shared
def _sites(build: Build, creature: str, count: int) -> list[Array | None]:
    """Where each of the first so many creatures would land, if it found a place."""
    earlier = _sites(build, creature, count - 1) if count > 1 else []
    taken = np.reshape([site for site in earlier if site is not None], (-1, 2))
    flier, around = flier_of(build, creature), surroundings_of(build, creature)
    for within in 6 * flier.reach + 3, 2 * around.ground.half_size:
        site = landing_site(around, flier, _centre(build, creature), taken, within)
        if site is not None:
            return [*earlier, site]
    return [*earlier, None]


def _round(build: Build, route: Route, flier: Flier, lands: bool) -> Round:
    recipe, pastimes, tier = build.recipe, _PASTIMES[route.creature], route.index - 1
    action, spin = pastimes[tier % len(pastimes)], composition_of(build).side * (-1) ** tier
    if route.creature == "fairy":
        radius = stream(recipe.seed, f"{route.flier} round").uniform(0.9, 1.3) * (
            1.5 + 2 * flier.reach
        )
        height = recipe[Fairy].altitude + (1 + 0.6 * (tier % 3)) * flier.reach + 0.3
        return Round(radius, height, ((action, 3.0),) * lands, spin)
    dragon = recipe[Dragon]
    resting = dragon.resting / (dragon.circling + dragon.diving + dragon.resting + dragon.leaving)
    height = dragon.altitude + tier * flier.reach
    return Round(dragon.radius, height, ((action, resting * recipe[Timeline].loop),) * lands, spin)
