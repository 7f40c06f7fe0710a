"""Which creatures there are, and which of them have routes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bpy.types import Object

from .....node_groups.inputs import MORE_DRAGONS, PRESSERS
from ....place.settings import Terrain
from ....rebuild import tags
from ....rebuild.reads import Stage, fact
from ....rebuild.route_handles import REMARK, flown_handles, flown_routes
from ....recipe import Recipe
from ....recipe.routes import Route, creature_name
from ..dragon.settings import Dragon
from ..fairy.settings import Fairy
from .fliers import ENTER

if TYPE_CHECKING:
    from ...build import Build

# On these, the first dragon keeps to its schedule and each fairy to her path, until given a route.
SCHEDULED_LANDFORMS = ("clearing", "flat")
MOST_GUSTS = 1 + len(MORE_DRAGONS)


def creature_key(creature: str, index: int) -> str:
    """The key of a creature's motion root. `index` counts from 1."""
    return "dragon" if (creature, index) == ("dragon", 1) else f"{creature}/{index - 1}"


def position_key(creature: str, index: int) -> str:
    """The key of a child of the glade's root that follows a creature, whatever carries it."""
    return f"{creature_key(creature, index)}/position"


def count_of(recipe: Recipe, creature: str) -> int:
    section = recipe[Dragon] if creature == "dragon" else recipe[Fairy]
    return section.count if section.enabled else 0


@fact(Stage.START)
def drawn_routes(build: Build) -> dict[str, Route]:
    """The artist's routes, by the name of the creature that flies each."""
    return {route.flier: route for route in flown_routes(build.scene, build.root)}


def _target_name(build: Build, name: str) -> object:
    return (target := _target(build, name)) and target.name


@fact(Stage.START, compared_by=_target_name)
def look_target(build: Build, name: str) -> Object | None:
    """What the creature with this name is to look at."""
    return _target(build, name)


def _target(build: Build, name: str) -> Object | None:
    flown = flown_handles(build.scene, build.root).items()
    target = next((obj.get(tags.LOOK_AT) for obj, route in flown if route.flier == name), None)
    return target if isinstance(target, Object) and target.name in build.scene.objects else None


@fact(Stage.START)
def remark_on(build: Build, name: str) -> str:
    """What an edit has done to the route of the creature with this name, unasked."""
    flown = flown_handles(build.scene, build.root).items()
    return next((obj.get(REMARK, "") for obj, route in flown if route.flier == name), "")


@fact(Stage.START)
def doors_open(build: Build) -> bool:
    """Whether a fairy may go in, so that each home needs a room, and a door on a hinge."""
    for index in range(1, count_of(build.recipe, "fairy") + 1):
        if route := drawn_routes(build).get(creature_name("fairy", index)):
            if any(stop.action == ENTER for stop in route.stops):
                return True
        elif index == 1 and has_route(build, "fairy", index):
            return True
    return False


def has_route(build: Build, creature: str, index: int) -> bool:
    """Whether a creature flies a route, either drawn or found."""
    is_scheduled = build.recipe[Terrain].landform in SCHEDULED_LANDFORMS
    is_scheduled &= creature == "fairy" or index == 1
    return not is_scheduled or creature_name(creature, index) in drawn_routes(build)


def may_press(recipe: Recipe) -> list[tuple[str, int]]:
    """The fairies, and the dragons that raise no gust. Those that have routes press the grass."""
    fairies = (("fairy", n + 1) for n in range(count_of(recipe, "fairy")))
    dragons = (("dragon", n + 1) for n in range(MOST_GUSTS, count_of(recipe, "dragon")))
    return [*fairies, *dragons]


def pressing(build: Build) -> list[tuple[str, int]]:
    """The creatures that press the grass."""
    return [each for each in may_press(build.recipe) if has_route(build, *each)][: len(PRESSERS)]
