"""Gets the glade that a request names into Blender, and sets its scene up as asked."""

from dataclasses import dataclass, replace
from pathlib import Path

import bpy
from bpy.types import Object, Scene

from .. import scene as glade
from ..blender.memory import release_memory
from ..errors import InputError
from ..rebuild.root import required_root
from ..recipe import DEFAULT_PRESET, SECTIONS, Recipe, load_preset, load_recipe, recipe_text
from ..recipe.model import suggestion
from ..recipe.toml import changes_an_entry
from ..render.output import OutputFolder
from ..render.overrides import assign
from ..render.quality import apply_quality
from ..scene.composing import saved_recipe
from ..scene.lists import whole_recipe, write_entries
from ..systems.features.notices import notices
from ..systems.terrain.heightmaps import heightmap_note
from .arguments import Request
from .messages import say

RECIPE_FILE = "recipe.toml"
_NEW_FILE_RENDER = {"fps": 24, "resolution_x": 1280, "resolution_y": 720, "filepath": "//frames/"}
_NEW_FILE_QUALITY = "preview"
# The sections that bring cameras of their own.
_FILMED = ("timeline", "dragon", "fairy", "magic")
_BARE = {f"{name}.enabled": False for name in SECTIONS if name not in _FILMED}


@dataclass(frozen=True)
class Source:
    scene: Scene
    recipe: Recipe  # With the request's changes, which the scene does not have until it is grown.
    blend: Path | None  # The file that the scene was opened from.
    is_new: bool


def open_source(request: Request) -> Source:
    """Read and check the request's scene, but grow nothing yet."""
    match request.scene:
        case Path() as path if path.suffix.lower() == ".blend":
            _open_blend(path)
            source = _from_open_file(request)
            if source is None:
                raise InputError(f"{path}: this file holds no glade. Create one in the Glade tab.")
            return source
        case Path() as path:
            return _from_recipe(load_recipe(path), request)
        case str() as name:
            return _from_recipe(load_preset(name), request)
        case None:
            return _from_open_file(request) or _from_default_preset(request)


def grow_shot(source: Source, request: Request, seed: int, is_first: bool = False) -> None:
    """Grow a seed, pass on what the build noticed, and set the shot up."""
    if request.seeds:
        release_memory()
    _grow(source.scene, source.recipe.changed({"seed": seed}))
    if is_first and (note := heightmap_note(required_root(source.scene))):
        say(f"Height map: {note}")
    for _, notice in notices(source.scene):
        say(f"Warning: {notice}")
    set_up_shot(source, request)


def write_recipe(source: Source, seed: int, output: OutputFolder) -> None:
    """Write the recipe of the seed that has just been grown."""
    recipe = _with_what_is_drawn(source, source.recipe.changed({"seed": seed}))
    output.publish_text(RECIPE_FILE, recipe_text(recipe))


def _grow(scene: Scene, recipe: Recipe) -> None:
    """Make the scene's glade follow `recipe`. One that already does is left exactly as it is."""
    root = glade.find_root(scene)
    if root is None:
        say(f"Growing {recipe.preset}, seed {recipe.seed}")
        glade.create(scene, recipe)
        return
    current = glade.read_recipe(root).values()
    changes = {key: value for key, value in recipe.values().items() if value != current[key]}
    if changes:
        say(f"Rebuilding with {', '.join(f'{key} = {value}' for key, value in changes.items())}")
        glade.write_values(root, changes)
        glade.rebuild(scene)
    elif glade.is_due(scene):
        say("Rebuilding, because the glade has changed since it was last built")
        glade.rebuild(scene)


def _with_what_is_drawn(source: Source, recipe: Recipe) -> Recipe:
    """A recipe of a .blend's glade, with the features that the file has."""
    if source.is_new:
        return recipe
    whole = saved_recipe(source.scene, required_root(source.scene))
    recipe = recipe.changed({"terrain.leave_out": whole.value("terrain.leave_out")})
    lists = ("features", "layers", "biomes", "routes")
    return replace(recipe, **{name: getattr(whole, name) for name in lists})


def set_up_shot(source: Source, request: Request) -> None:
    """Apply --camera, --size and --quality. Without them a .blend's own settings stand."""
    scene = source.scene
    if request.camera is not None:
        scene.camera = _find_camera(scene, request.camera)
    if request.size:
        scene.render.resolution_x, scene.render.resolution_y = request.size
        scene.render.resolution_percentage = 100
    if request.quality or source.is_new:
        apply_quality(scene, request.quality or _NEW_FILE_QUALITY)


def _from_default_preset(request: Request) -> Source:
    if bpy.data.filepath:
        say(f"{bpy.data.filepath} holds no glade, so the preset {DEFAULT_PRESET} is used")
    return _from_recipe(load_preset(DEFAULT_PRESET), request)


def _from_recipe(recipe: Recipe, request: Request) -> Source:
    recipe = request.applied_to(recipe)
    if request.camera is not None:  # A bare glade has the same cameras, and refuses a typo sooner.
        trial = _empty_scene()
        glade.create(trial, replace(recipe.changed(_BARE), features=(), layers=(), routes=()))
        _find_camera(trial, request.camera)
    return Source(_empty_scene(), recipe, blend=None, is_new=True)


def _empty_scene() -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.data.scenes[0]
    assign(scene.render, _NEW_FILE_RENDER)
    return scene


def _from_open_file(request: Request) -> Source | None:
    """The glade in the active scene, or else in the first scene that has one."""
    for scene in (bpy.context.scene, *bpy.data.scenes):
        if scene and (root := glade.find_root(scene)):
            blend = Path(bpy.data.filepath).resolve() if bpy.data.filepath else None
            recipe = glade.read_recipe(root)
            if request.camera is not None:
                _find_camera(scene, request.camera)  # Refused before a rebuild, which is slow.
            if any(map(changes_an_entry, request.assignments)):
                glade.open_build(scene)  # Duplicates get ids of their own.
                recipe = whole_recipe(scene, root)
                write_entries(scene, root, request.applied_to(recipe))
            return Source(scene, request.applied_to(recipe), blend, is_new=False)
    return None


def _open_blend(path: Path) -> None:
    try:
        bpy.ops.wm.open_mainfile(filepath=str(path))
    except RuntimeError as error:
        reason = str(error).splitlines()[0].rpartition(": ")[2]
        raise InputError(f"{path}: cannot open this .blend: {reason.rstrip('.')}.") from error


def _find_camera(scene: Scene, name: str) -> Object:
    by_name = {item.name: item for item in scene.objects if item.type == "CAMERA"}
    ours = glade.cameras(scene)
    camera = by_name.get(name) or ours.get(name.lower())
    if camera is None:
        known = [*ours, *(key for key, item in by_name.items() if item not in ours.values())]
        raise InputError(
            f"--camera is {name!r}, but must be one of {', '.join(known)}.{suggestion(name, known)}"
        )
    return camera
