"""All that the world knows about a dragon: where it is, and how hard it flaps."""

from bpy.types import Object

from ....geometry.maths import Array
from ....rebuild.drivers import Driver, Variable
from ....rebuild.edits.driven import drive_only
from ...build import Build
from ...timeline.animation import Control, add_controls
from ..routes.cast import count_of, creature_key, position_key

# How near the ground the dragon is, from 0 to 1.
LOW = "clamp((high - z) / max(high - ground, 0.01))"


def dragon_variables(dragon: Object, position: Object | None) -> dict[str, Variable]:
    """The driver variables that tell where a dragon is and how it flaps.

    Without the `position` empty, the dragon is taken to be a child of the root.
    """
    return place_variables(position or dragon) | {
        name: (dragon, f'["{name}"]') for name in ("flap", "high", "ground")
    }


def place_variables(obj: Object) -> dict[str, Variable]:
    return {axis: (obj, f"matrix_local[3][{n}]") for n, axis in enumerate("xyz")}


def fright(
    build: Build, key: str, home: Array, wariness: float
) -> tuple[Driver, dict[str, Variable]]:
    """How far the dragons scare what lives at `home`, from 0 to 1, and x, y and z to flee from.

    With several, that place lies between those that are near and low. With none it is empty.
    """
    numbers = range(1, count_of(build.recipe, "dragon") + 1)
    made = ([build.made(of("dragon", n)) for of in (creature_key, position_key)] for n in numbers)
    dragons = [dragon_variables(dragon, position) for dragon, position in made if dragon]
    away = "+".join(f"pow({axis}{-at:+.3f}, 2)" for axis, at in zip("xyz", home, strict=True))
    scares = [
        Driver(f"smoothstep(0, 1, 1 - sqrt({away}) / {wariness}) * {LOW}", each) for each in dragons
    ]
    folder = build.folder("Creatures") if len(dragons) > 1 else None
    # Two objects, since drivers that read driven properties of their own can get stale values.
    watch, threat = (
        folder and build.object(f"{key}/{part}", f"{key} {part}".title(), "pivot", folder)
        for part in ("watch", "threat")
    )
    if not (watch and threat):
        return (scares[0], dragons[0]) if dragons else (Driver("0"), {})
    names = [f"s{n}" for n in range(len(dragons))]
    add_controls(build, watch, dict.fromkeys(names, Control(0, "How far one dragon scares them")))
    drive_only(watch, {f'["{name}"]': scare for name, scare in zip(names, scares, strict=True)})
    shares = {name: (watch, f'["{name}"]') for name in names}
    weighed, total = "+".join(f"{name}*{name}p" for name in names), "+".join(names)
    places = (
        {f"{n}p": each[axis] for n, each in zip(names, dragons, strict=True)} for axis in "xyz"
    )
    build.drive(
        threat,
        {"location": [Driver(f"({weighed})/max({total},1e-6)", shares | at) for at in places]},
    )
    for helper in (watch, threat):
        build.set(helper, empty_display_size=0.02)
    return Driver(f"min({total}, 1)", shares), place_variables(threat)
