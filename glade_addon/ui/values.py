"""What `scene.glade` reads and writes: the root's values, or before Create the choices so far."""

from typing import Any

from .. import scene as glade
from ..rebuild.root import PRESET, check_editable
from ..recipe import DEFAULT_PRESET, SETTINGS, Recipe, Value, checked, load_preset, presets
from ..scene.glade import write_recipe
from ..systems.look import scene_settings
from ..systems.look.places import shares_places
from ..systems.timeline.settings import Timeline
from . import rebuilds
from .roots import is_readable, root_of

# On the scene until Create: the preset, values by key, and scene settings by "use.<name>".
CHOICES = "glade_choices"


def read(scene: Any, key: str) -> Value:
    declared, root = SETTINGS[key], root_of(scene)
    if root is None:
        return chosen_recipe(scene).value(key)
    value = declared.accept(glade.read_value(root, key)) if is_readable(root) else None
    return declared.default if value is None else value


def write(scene: Any, key: str, value: object) -> None:
    root = root_of(scene)
    if root is None:
        _choose(scene, key, checked(key, value, "scene.glade"))
        return
    check_editable(root)
    glade.write_values(root, {key: value})
    if shares_places(scene):  # A copy that a script has made, and that was never evaluated.
        glade.reconnect(scene)
    rebuilds.rebuild_soon(scene)


def read_preset(scene: Any) -> str:
    root = root_of(scene)
    name = root.get(PRESET) if root else _choices(scene).get("preset")
    return name if name in presets() else DEFAULT_PRESET


def write_preset(scene: Any, name: str) -> None:
    root = root_of(scene)
    if root is None:
        _choose(scene, "preset", name)
        return
    check_editable(root)
    write_recipe(root, chosen_recipe(scene, name))
    rebuilds.rebuild_soon(scene)


def chosen_recipe(scene: Any, preset: str = "") -> Recipe:
    """A preset with the values that were set before Create, or with the seed of the glade."""
    recipe = load_preset(preset or read_preset(scene))
    if root_of(scene):
        return recipe.changed({"seed": read(scene, "seed")})
    return recipe.changed({key: v for key, v in _choices(scene).items() if key in SETTINGS})


def choose_recipe(scene: Any, recipe: Recipe) -> None:
    scene[CHOICES] = _choices(scene) | recipe.values() | {"preset": recipe.preset}


def allowed_scene_settings(scene: Any, recipe: Recipe | None = None) -> set[str]:
    """By default all, but none for a glade that only dresses the artist's own scene."""
    if root_of(scene):
        return set(scene.get(scene_settings.BORROWED, ()))
    recipe, choices = recipe or chosen_recipe(scene), _choices(scene)
    usual = recipe[Timeline].cameras
    return {name for name in glade.SCENE_SETTINGS if choices.get(f"use.{name}", usual)}


def allow_scene_setting(scene: Any, name: str, allowed: bool) -> None:
    root = root_of(scene)
    if root is None:
        _choose(scene, f"use.{name}", allowed)
        return
    check_editable(root)
    others = allowed_scene_settings(scene) - {name}
    scene_settings.borrow(scene, others | {name} if allowed else others)
    rebuilds.rebuild_now(scene)


def forget_choices(scene: Any) -> None:
    scene.pop(CHOICES, None)


def _choices(scene: Any) -> dict[str, Any]:
    return scene[CHOICES].to_dict() if CHOICES in scene else {}


def _choose(scene: Any, key: str, value: Value) -> None:
    scene[CHOICES] = _choices(scene) | {key: value}
