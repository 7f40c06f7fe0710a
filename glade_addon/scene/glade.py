"""A glade's life: created, rebuilt in part, reset and removed."""

from collections.abc import Iterable
from typing import Any

import bpy

from ..errors import InputError
from ..recipe import Recipe
from . import scene_settings, tags, uniforms
from .authored import READINGS, drop_heightmap
from .bloom import remove_bloom
from .budget import check_budget
from .build import Build
from .copies import separate_from_twin
from .digests import digest
from .disposal import discard, fell_unwanted, tidy
from .fingerprints import is_only_orphaned
from .ledger import MADE, Ledger, code_stamp, edited_aspects, restamp
from .links import restore_link_properties
from .maps import MAPS, drop_map
from .markers import set_markers
from .older_shaders import upgrade_shaders
from .own.mounts import dismount, mounts
from .root import (
    editable_root,
    find_root,
    instanced_root,
    new_root,
    read_recipe,
    restore_live_properties,
    write_recipe,
)
from .scene_settings import SCENE_SETTINGS
from .systems import SYSTEMS, fixed_inputs, scene_stamp

# On the root: by system, a digest of the settings that it was last built from.
BUILT = "glade_built"
# In that record: a digest of all the inputs.
WHOLE = "whole"


def create(
    scene: bpy.types.Scene, recipe: Recipe, settings: Iterable[str] = tuple(SCENE_SETTINGS)
) -> bpy.types.Object:
    """Grow `recipe` in the scene, taking the named SCENE_SETTINGS. Return the root.

    If the scene has a glade, that one is regrown, and keeps the artist's edits.
    """
    is_new = find_root(scene) is None
    root = new_root() if is_new else editable_root(scene)
    build = Build(scene, root, recipe)
    try:
        _check(build)
    except InputError:
        if is_new:
            bpy.data.batch_remove([root, *build.ledger.blocks.values()])
        raise
    write_recipe(root, recipe)
    if is_new:
        _give_back(scene)  # A scene that copied another's settings has its records too.
        build.home().objects.link(root)
    scene_settings.borrow(scene, settings)
    rebuild(scene)
    return root


def rebuild(scene: bpy.types.Scene) -> list[str]:
    """Run the systems whose settings have changed, and return their names."""
    root = editable_root(scene)
    recipe = read_recipe(root)
    separate_from_twin(scene, root)
    restore_live_properties(root)
    restore_link_properties(root)
    build = Build(scene, root, recipe)
    _check(build)
    if BUILT not in root:
        root[BUILT] = {}
    built, fixed = root[BUILT], fixed_inputs(build)
    for name, system in SYSTEMS.items():
        inputs = digest(code_stamp(), system.inputs(build, fixed, built))
        if built.get(name) != inputs:
            with build.ledger.working_for(name):
                system.build(build)
            fell_unwanted(build.ledger)
            built[name] = "" if build.ledger.postponed else inputs
    # Other scenes may show the shaders that are upgraded.
    for each in bpy.data.scenes if upgrade_shaders(build) else [scene]:
        if not each.library:
            reconnect(each)
    if "uniforms" in build.ledger.finished:
        for linked_copy in set(root.users_scene) - {scene}:
            uniforms.connect(Build(linked_copy, root, recipe))
    scene_settings.apply(build)
    tidy(build.ledger)
    built[WHOLE] = inputs_stamp(scene)
    return build.ledger.finished


def open_build(scene: bpy.types.Scene) -> Build:
    """For a tool that adds to the glade between rebuilds."""
    root = editable_root(scene)
    separate_from_twin(scene, root)
    return Build(scene, root, read_recipe(root))


def inputs_stamp(scene: bpy.types.Scene) -> str:
    """A digest of the settings and of the artist's work, which a rebuild would read."""
    root = editable_root(scene)
    return scene_stamp(Build(scene, root, read_recipe(root)))


def read_again(scene: bpy.types.Scene) -> None:
    """Have the next rebuild read the artist's meshes and images, though they seem unchanged."""
    root = editable_root(scene)
    root[READINGS] = root.get(READINGS, 0) + 1


def _check(build: Build) -> None:
    """Read the inputs that can fail, before anything changes."""
    check_budget(build)
    build.library.panorama()
    build.authored.check()


def reconnect(scene: bpy.types.Scene) -> bool:
    """Let materials read the scene's glade again, after an append, a link or a scene copy.

    Return whether they had lost it.
    """
    root = find_root(scene) or instanced_root(scene)[0]
    if not root or uniforms.is_connected(scene, root):
        return False
    recipe = read_recipe(root)
    if not root.library:
        restore_live_properties(root)
    uniforms.connect(Build(scene, root, recipe))
    return True


def edited_parts(scene: bpy.types.Scene) -> tuple[list[bpy.types.ID], list[str]]:
    """The glade's data that the artist has changed, and the keys of the objects they deleted."""
    ledger = _ledger(scene)
    changed = [block for block in ledger.blocks.values() if edited_aspects(block)]
    return changed, [key for key in ledger.made if ledger.was_deleted(key)]


def reset(scene: bpy.types.Scene, blocks: Iterable[Any], deleted: Iterable[str] = ()) -> None:
    """Hand `blocks` back to Glade, and grow the objects with the `deleted` keys again."""
    root = editable_root(scene)
    separate_from_twin(scene, root)
    ledger = _ledger(scene)
    own = set(ledger.blocks.values()) - {root}
    for block in own.intersection(blocks):
        block.use_fake_user = False
        if tags.PRINTS in block:
            block[tags.PRINTS] = {}
        if isinstance(block, bpy.types.Object):
            block.animation_data_clear()
    loose = [block for block in own if isinstance(block, bpy.types.Object) and not block.parent]
    for key in filter(ledger.was_deleted, deleted):
        del ledger.made[key]
        for child in (obj for obj in loose if is_only_orphaned(obj, key)):
            restamp(child, "place")
    # Every aspect that is still Glade's is written anew, so that nothing points at a lost block.
    for block in own:
        for record in block.get(tags.PRINTS, {}).values():
            record["from"] = ""
    root[BUILT] = {}
    rebuild(scene)


def remove(scene: bpy.types.Scene) -> None:
    """Delete the scene's glade, or else what is left of any whose root is gone, and give the
    scene's settings back."""
    if find_root(scene):
        root = editable_root(scene)
        separate_from_twin(scene, root)
        drop_heightmap(root)
        for name in MAPS:
            drop_map(root, name)
        # A linked copy of the scene shows the same glade.
        scenes, glade_ids = root.users_scene, {root[tags.ID]}
    else:
        scenes, glade_ids = [scene], _rootless(scene)
    for mount in mounts(scene):
        dismount(mount)
    for each in scenes:
        _give_back(each)
    still_used = [discard(scene, glade_id) for glade_id in glade_ids]
    for each in scenes:
        uniforms.disconnect(each, keep_values=any(still_used))


def _rootless(scene: bpy.types.Scene) -> set[str]:
    """The ids of its objects, but for those that another scene's glade has lent it."""
    roots = filter(None, map(find_root, bpy.data.scenes))
    return {obj[tags.ID] for obj in scene.objects if tags.ID in obj} - {r[tags.ID] for r in roots}


def _give_back(scene: bpy.types.Scene) -> None:
    scene_settings.give_back(scene, SCENE_SETTINGS)
    remove_bloom(scene)
    set_markers(scene, {})


def _ledger(scene: bpy.types.Scene) -> Ledger:
    root = editable_root(scene)
    return Ledger(scene, root[tags.ID], root[MADE])
