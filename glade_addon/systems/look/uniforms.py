"""Drivers that copy the clock, live values and places to where materials read them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np
from bpy.types import ID, FCurve, Object, Scene

from ....node_groups.inputs import MORE_DRAGONS, PRESSERS, PUSHERS, UNIFORMS
from ....node_groups.shell import PAIRS, PLACED, ROOT_INPUTS, pair_name, scene_property
from ....node_groups.systems.look.keyed_swatches import swatch_value
from ...blender.typed import animation_of, present
from ...geometry.maths import GOLDEN_ANGLE, TAU
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.animation_digests import drivers_of
from ...rebuild.drivers import Driver, Variable, live, write_drivers
from ...rebuild.reads import Stage, fact
from ...rebuild.root import find_root, instanced_root, live_path
from ...rebuild.steps import step
from ...recipe import Recipe, settings_of
from ..authored import link, own_sun
from ..build import Build
from ..creatures.dragon.reactions import LOW, dragon_variables, place_variables
from ..creatures.dragon.settings import Dragon
from ..creatures.fairy.settings import Fairy
from ..creatures.routes.cast import creature_key, may_press, position_key
from ..seasons.settings import Season
from ..sky import daylight
from ..sky.hours import HOURS, by_hour, overcast
from ..sky.settings import Sky
from ..timeline.clock import clock
from ..timeline.settings import Timeline
from ..weather.roofs import FRAME
from ..weather.settings import Weather
from ..wind.settings import Wind
from .fog import fog_fit
from .keyed_swatches import keyed_names
from .places import drop_places, own_places, places_of
from .settings import Look
from .shaders_in_use import read_from_scene

# With looping off, frequencies are rounded to a loop so long that the rounding vanishes.
ENDLESS = 3600.0
_SWATCHES = {
    swatch_value(name) for name, each in settings_of(Look).items() if each.kind == "swatch"
}
_ON_PLACES = (*PLACED, *map(pair_name, PAIRS))
# What drives a uniform: one driver for a number, or one for each component of a vector.
_Uniform = Driver | Sequence[Driver]


@step("uniforms", Stage.SHADING)
def connect(build: Build) -> None:
    scene, root = build.scene, build.root
    drivers = (
        _timing(build)
        | _daylight(build)
        | _weather(build)
        | _season(build)
        | _swatches(build)
        | _roofs(build)
        | _look(root, build.recipe)
        | _life(build)
        | _pushers(build)
        | _place(root, None if find_root(scene) else instanced_root(scene)[1])
    )
    _write(own_places(scene), {name: drivers[name] for name in PLACED} | _pairs(drivers))
    kept_off = {n for n in PLACED if _follows_object(drivers[n])} - read_from_scene(scene, root)
    _stop(scene, kept_off | (_SWATCHES - drivers.keys()), keep_values=False)
    _write(scene, {name: driver for name, driver in drivers.items() if name not in kept_off})


def is_connected(scene: Scene, root: Object) -> bool:
    if not (places := places_of(scene)):
        return False
    shared, placed, present = _sources(scene), _sources(places), set(scene.objects)
    instancer = None if root in present else instanced_root(scene)[1]
    if instancer and instancer.instance_collection:
        present.update(instancer.instance_collection.all_objects)
    wanted = (UNIFORMS.keys() - PLACED) | (older := read_from_scene(scene, root))
    is_whole = all(
        _path(name) in sources and sources[_path(name)] <= present
        for sources, names in ((shared, wanted), (placed, _ON_PLACES))
        for name in names
    )
    spare = {_path(name) for name in PLACED if name not in older}
    could_cycle = any(c.data_path in spare and _reads_matrix(c) for c in drivers_of(scene))
    return is_whole and not could_cycle and placed[_path("root_z")] == {root, instancer} - {None}


def disconnect(scene: Scene, keep_values: bool) -> None:
    _stop(scene, (*UNIFORMS, *ROOT_INPUTS, *_SWATCHES), keep_values)
    if keep_values and (places := places_of(scene)):
        _stop(places, _ON_PLACES, keep_values)
    else:
        drop_places(scene)


def _pairs(drivers: Mapping[str, Any]) -> dict[str, _Uniform]:
    return {pair_name(first): [*drivers[first], drivers[second]] for first, second in PAIRS.items()}


def _write(owner: ID, drivers: Mapping[str, _Uniform]) -> None:
    for name, driver in drivers.items():
        owner[scene_property(name)] = 0.0 if isinstance(driver, Driver) else [0.0] * len(driver)
    write_drivers(owner, {_path(name): driver for name, driver in drivers.items()})


def _stop(owner: ID, names: Iterable[str], keep_values: bool) -> None:
    for name in names:
        if scene_property(name) in owner:
            owner.driver_remove(_path(name))
            if not keep_values:
                del owner[scene_property(name)]
    animation = animation_of(owner)
    if animation and not (animation.drivers or animation.action or animation.nla_tracks):
        owner.animation_data_clear()


def _sources(owner: ID) -> dict[str, set[ID | None]]:
    """By data path, the objects that its driver reads."""
    return {
        curve.data_path: {variable.targets[0].id for variable in present(curve.driver).variables}
        for curve in drivers_of(owner)
    }


def _follows_object(described: _Uniform) -> bool:
    driver = described if isinstance(described, Driver) else described[0]
    return any(path.startswith("matrix_") for _, path in driver.variables.values())


def _reads_matrix(curve: FCurve) -> bool:
    return any(
        v.targets[0].data_path.startswith("matrix_") for v in present(curve.driver).variables
    )


def _path(name: str) -> str:
    return f'["{scene_property(name)}"]'


def _timing(build: Build) -> dict[str, _Uniform]:
    root, recipe = build.root, build.recipe
    heading = ("cos(radians(value))", "sin(radians(value))", "0")
    return {
        "time": Driver(clock(build)),
        "loop": Driver(str(recipe[Timeline].loop if recipe[Timeline].looping else ENDLESS)),
        "wind_heading": [live(root, "wind.direction", expression) for expression in heading],
        "wind_strength": live(root, "wind.strength", "value" if recipe[Wind].enabled else "0"),
        "wind_gusts": live(root, "wind.gusts"),
    }


def _daylight(build: Build) -> dict[str, _Uniform]:
    sun = daylight.direction(*daylight.sun_angles(HOURS, build.recipe[Sky].turn))
    moon = daylight.direction(*daylight.moon_angles(HOURS, build.recipe[Sky].turn))
    colours = daylight.sky_colours(HOURS, sky := build.recipe[Sky])
    tables = {f"clear_{name}": table for name, table in colours.items()} | {
        "sun_direction": sun,
        "moon_direction": moon,
        "key_direction": np.where(sun[:, 2:] > moon[:, 2:], sun, moon),
        "clear_key_colour": daylight.sunlight(HOURS, sky.sun_tint) + daylight.moonlight(HOURS),
    }
    drivers = {name: by_hour(build, table) for name, table in tables.items()}
    lamp = own_sun(build)
    return drivers | (_own_sun(build.root, lamp) if lamp else {})


def _column(obj: Object, column: int, names: str) -> dict[str, Variable]:
    return {name: (obj, f"matrix_world[{column}][{row}]") for row, name in enumerate(names)}


def _own_sun(root: Object, lamp: Object) -> dict[str, _Uniform]:
    """The drivers that make the artist's lamp the key light."""
    cosine = "(a*x + b*y + c*z) / max(sqrt((a*a + b*b + c*c) * (x*x + y*y + z*z)), 1e-9)"
    toward = [Driver(cosine, _column(root, n, "abc") | _column(lamp, 2, "xyz")) for n in range(3)]
    colours = [{"c": (lamp, f"data.color[{n}]"), "e": (lamp, "data.energy")} for n in range(3)]
    key = [Driver("c * min(e / pi, 4)", variables) for variables in colours]
    return {"sun_direction": toward, "key_direction": toward, "clear_key_colour": key}


def _pushers(build: Build) -> dict[str, _Uniform]:
    root, drivers = build.root, {}
    along = "(a*(x-u) + b*(y-v) + c*(z-w)) / max(a*a + b*b + c*c, 1e-9)"
    for number in PUSHERS:
        pusher = link(build, f"pusher_{number}")
        place = _column(pusher, 3, "xyz") | _column(root, 3, "uvw")
        drivers[f"pusher_{number}"] = [
            Driver(along, place | _column(root, axis, "abc")) if pusher else Driver("0")
            for axis in range(3)
        ]
        drivers[f"push_{number}"] = live(root, f"grass.push_{number}", "value" if pusher else "0")
    return drivers


def _look(root: Object, recipe: Recipe) -> dict[str, _Uniform]:
    return {
        "clouds": live(root, "sky.clouds", "value" if recipe[Sky].enabled else "0"),
        "bands": live(root, "look.bands"),
        "softness": live(root, "look.softness", "value" if recipe[Look].enabled else "1"),
        "fog_density": live(root, "look.fog", "value" if recipe[Look].enabled else "0"),
        "fog_fit": [Driver(f"{part:.5g}") for part in fog_fit(recipe[Terrain])],
        "foreground": live(root, "look.foreground"),
        "translucency": live(root, "trees.translucency"),
        "shafts": live(root, "dressing.shaft_light"),
        "grass_lit": live(root, "grass.lit"),
    }


def _weather(build: Build) -> dict[str, Driver]:
    value = "clamp(value)" if build.recipe[Weather].enabled else "0"
    names = ("rain", "rainbow", "wetness", "snowfall", "snow_cover")
    return {name: live(build.root, f"weather.{name}", value) for name in names} | {
        "overcast": overcast(build),
        "cloud_turn": Driver(f"{(build.recipe.seed - 1) * GOLDEN_ANGLE % TAU:.4f}"),
        "stars": live(build.root, "sky.stars"),
        "ripples": live(build.root, "pond.ripples"),
    }


def _season(build: Build) -> dict[str, _Uniform]:
    if not build.recipe[Season].enabled:
        return {"year": [Driver("0")] * 3}
    parts = ("cos((value - 1) * pi / 6)", "sin((value - 1) * pi / 6)", "1")
    return {"year": [live(build.root, "season.month", part) for part in parts]}


def _swatches(build: Build) -> dict[str, _Uniform]:
    linear = "1 + (c / 12.92 if c < 0.04045 else pow((c + 0.055) / 1.055, 2.4))"
    paths = {name: live_path(f"look.{name}") for name in keyed_names(build)}
    return {
        swatch_value(name): [Driver(linear, {"c": (build.root, f"{path}[{n}]")}) for n in range(3)]
        for name, path in paths.items()
    }


@fact()
def _has_roof_map(build: Build) -> bool:
    return FRAME in build.root


def _roofs(build: Build) -> dict[str, _Uniform]:
    is_mapped = _has_roof_map(build)
    parts = [{"value": (build.root, f'["{FRAME}"][{index}]')} for index in range(4)]
    *corner, width = (Driver("value", part) if is_mapped else Driver("1") for part in parts)
    return {"roof_corner": corner, "roof_width": width}


def _life(build: Build) -> dict[str, _Uniform]:
    made = build.made
    if build.root not in build.ledger.blocks.values():  # A linked or instanced glade has no ledger.
        made = {child.get(tags.KEY): child for child in build.root.children_recursive}.get
    drivers: dict[str, _Uniform] = {
        "gust_reach": live(build.root, "dragon.gust_reach"),
        "facing_camera": live(build.root, "butterflies.face_camera"),
    }
    for number in (1, *MORE_DRAGONS):
        dragon, suffix = made(creature_key("dragon", number)), f"_{number}" * (number > 1)
        variables = dragon_variables(dragon, made(position_key("dragon", number))) if dragon else {}
        drivers[f"dragon_position{suffix}"] = [
            Driver(n if dragon else "0", variables) for n in "xyz"
        ]
        drivers[f"downwash{suffix}"] = Driver(f"{LOW} * flap" if dragon else "0", variables)
    # A size is read only for a creature that is there.
    reaches = {
        "fairy": lambda: 0.25 + 0.8 * build.recipe[Fairy].size,
        "dragon": lambda: 3 * build.recipe[Dragon].size,
    }
    pressers = [
        (position, reaches[creature]())
        for creature, index in may_press(build.recipe)
        if (position := made(position_key(creature, index)))
    ]
    for number, (position, reach) in zip(
        PRESSERS, chain(pressers, repeat((None, 0))), strict=False
    ):
        variables = place_variables(position) if position else {}
        drivers[f"presser_{number}"] = [Driver(n if position else "0", variables) for n in "xyz"]
        drivers[f"press_{number}"] = Driver(f"{reach:.3f}")
    return drivers


def _place(root: Object, instancer: Object | None) -> dict[str, _Uniform]:
    """The root's matrix, after that of the collection instance that shows it, if any."""

    def element(column: int, row: int) -> Driver:
        if not instancer:
            return Driver("m", {"m": (root, f"matrix_world[{column}][{row}]")})
        outer = {name: (instancer, f"matrix_world[{n}][{row}]") for n, name in enumerate("abcd")}
        return Driver("a*x + b*y + c*z + d*w", outer | _column(root, column, "xyzw"))

    return {
        name: [element(column, row) for row in range(3)]
        for name, column in zip(ROOT_INPUTS, (3, 0, 1, 2), strict=True)
    }
