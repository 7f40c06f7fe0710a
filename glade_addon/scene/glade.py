"""A glade's life: created, rebuilt in part, reset and removed."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

import bpy
from bpy.types import ID

from ..authoring import planting, species  # noqa: F401
from ..authoring.budget import check_budget
from ..blender.timeline_markers import clear_markers
from ..errors import InputError
from ..geometry.digests import digest
from ..place.settings import Terrain
from ..rebuild import route_handles, tags
from ..rebuild.composed import (
    PREFIX,
    composed_handles,
    deleted_entries,
    edits_of_handle,
    hand_handle_back,
    restore_entries,
)
from ..rebuild.disposal import tidy
from ..rebuild.edits.finding import hand_back, is_converted, is_edited_at_all
from ..rebuild.feet import follow_feet, forget_foot, note_feet
from ..rebuild.handles import (
    HANDLE_FOLDER,
    borrow_curve,
    delete_handle,
    feature_id,
    give_curve_back,
    handles,
    new_handle,
    settle_handles,
)
from ..rebuild.layer_links import follow_renames
from ..rebuild.links import LINKS, READINGS, check_links, restore_link_properties
from ..rebuild.placement import LAND
from ..rebuild.removal import discard
from ..rebuild.root import (
    PRESET,
    editable_root,
    find_root,
    instanced_root,
    new_root,
    read_recipe,
    restore_live_properties,
    store_values,
)
from ..rebuild.steps import BUILT, READS, WHOLE, inputs_digest, run_due_steps
from ..rebuild.stepwise import Stepwise, Work
from ..rebuild.stored_masks import BIOME, drop_mask, mask_names
from ..recipe import Feature, Recipe
from ..recipe.entries import free_id
from ..recipe.watching import recording
from ..systems import import_from_each
from ..systems.authored import link
from ..systems.build import Build
from ..systems.creatures.mounts import dismount, mounts
from ..systems.creatures.routes.cast import drawn_routes
from ..systems.layers.checks import check_layers
from ..systems.layers.images import hold_images
from ..systems.look import scene_settings, uniforms
from ..systems.look.bloom import remove_bloom
from ..systems.look.scene_settings import SCENE_SETTINGS
from ..systems.paint.maps import MAPS, SCULPTED, drop_map, map_digest
from ..systems.paint.masks import painted_family
from ..systems.paint.patches import switch_patches
from ..systems.terrain.footprints import drawn_footprints, handle_footprints
from ..systems.terrain.heightmaps import drop_heightmap, update_heightmap
from ..systems.terrain.sculpting import absorb, drop_sculpting
from .biomes import Lists, settled_biomes, store_lists
from .built_settings import remember_settings
from .composing import drop_composed, recomposition
from .copies import is_settled, settle_copies
from .lists import Additions
from .migrations import migrate
from .migrations.older_shaders import upgrade_shaders
from .rerouting import reroute
from .route_doors import follow_doors
from .startup_objects import show_startup_objects

import_from_each("build")


@Stepwise
def create(
    scene: bpy.types.Scene, recipe: Recipe, settings: Iterable[str] = tuple(SCENE_SETTINGS)
) -> Work[bpy.types.Object]:
    """Grow `recipe` in the scene, taking the named SCENE_SETTINGS. Return the root.

    If the scene has a glade, that one is regrown, and keeps the artist's edits. The recipe's
    features and layers are added to those that it has.
    """
    is_new = find_root(scene) is None
    root = new_root() if is_new else open_build(scene).root
    build = Build(scene, root, recipe)
    try:
        additions = Additions(scene, root, recipe)
        build = Build(scene, root, replace(recipe, features=(), **additions.lists._asdict()))
        if planned := recomposition(build):
            _check(_with_lists(build, planned.lists), [*planned.features, *additions.features])
        else:
            _check(build, additions.features)
    except InputError:
        if is_new:
            build.ledger.roster.delete()
            bpy.data.batch_remove([root, *build.ledger.blocks.values()])
        raise
    write_recipe(root, recipe)
    if is_new:
        _give_back(scene)  # A scene that copied another's settings has its records too.
        build.home().objects.link(root)
    additions.apply(build)
    scene_settings.borrow(scene, settings)
    yield from rebuild.in_steps(scene)
    if any(feature.composed for feature in recipe.features) and reroute(open_build(scene), recipe):
        yield from rebuild.in_steps(scene)
    return root


@Stepwise
def add_feature(scene: bpy.types.Scene, feature: Feature) -> Work[bpy.types.Object]:
    """Give the scene's glade a new feature, and rebuild. Return its handle."""
    build = open_build(scene)
    _check(build)
    number = free_id((feature.at, feature.splines), set(map(feature_id, handles(scene))))
    handle = new_handle(build.root, build.folder(HANDLE_FOLDER), replace(feature, id=number))
    try:
        yield from rebuild.in_steps(scene)
    except InputError:
        delete_handle(handle)
        raise
    return handle


@Stepwise
def make_features(
    scene: bpy.types.Scene, curves: list[bpy.types.Object], like: Feature
) -> Work[None]:
    """Make each of the artist's curves a feature of this kind and settings, or none of them."""
    _check(open_build(scene))
    for curve in curves:
        number = free_id(curve.name, set(map(feature_id, handles(scene))))
        borrow_curve(curve, replace(like, id=number))
    try:
        yield from rebuild.in_steps(scene)
    except InputError:
        for curve in curves:
            give_curve_back(curve)
        raise


def write_values(root: bpy.types.Object, values: Mapping[str, object]) -> None:
    """Store settings, all or none. Build settings show at the next rebuild."""
    # A migration needs the settings that the glade was built from.
    for scene in root.users_scene[:1]:
        migrate(scene, root)
    store_values(root, values)


def write_recipe(root: bpy.types.Object, recipe: Recipe) -> None:
    write_values(root, recipe.values())
    root[PRESET] = recipe.preset


@Stepwise
def rebuild(scene: bpy.types.Scene) -> Work[list[str]]:
    """Run the steps whose inputs have changed, and return their names."""
    build = _with_biomes_settled(_recomposed(open_build(scene)))
    root, ledger = build.root, build.ledger
    restore_live_properties(root)
    restore_link_properties(root)
    with recording() as names:
        _check(build)
    for role in LAND:
        if mesh := ledger.blocks.get(("meshes", role)):
            absorb(root, role, mesh)
    # Handles are many, and nothing below moves one across the map, so they are read only once.
    drawn, has_moved = handle_footprints(build), follow_feet(scene)
    switch_patches(scene, build.recipe)
    build.reads.forget()
    if not has_moved:
        build.reads.assume(handle_footprints, drawn)
    yield from run_due_steps(build)
    # Other scenes may show the shaders that are upgraded.
    for each in bpy.data.scenes if upgrade_shaders(build) else [scene]:
        if not each.library:
            reconnect(each)
    if "uniforms" in ledger.finished:
        for linked_copy in set(root.users_scene) - {scene}:
            uniforms.connect(Build(linked_copy, root, build.recipe))
    with recording() as more:
        scene_settings.apply(build)
    tidy(ledger)
    note_feet(scene)
    root[READS][WHOLE] = "\n".join(sorted(names | more))
    finished = Build(scene, root, build.recipe)
    finished.reads.assume(handle_footprints, handle_footprints(build))
    root[BUILT][WHOLE] = _digest_of(finished)
    remember_settings(scene, root)
    if follow_doors(build):
        return [*dict.fromkeys(ledger.finished + (yield from rebuild.in_steps(scene)))]
    return ledger.finished


def _recomposed(build: Build) -> Build:
    if not (planned := recomposition(build)):
        return build
    planned.apply()
    return open_build(build.scene)


def _with_lists(build: Build, lists: Lists) -> Build:
    return Build(build.scene, build.root, replace(build.recipe, **lists._asdict()))


def _with_biomes_settled(build: Build) -> Build:
    recipe, lists = build.recipe, settled_biomes(build)
    if lists == (held := Lists(recipe.biomes, recipe.layers)):
        return build
    settled = _with_lists(build, lists)
    _check(settled)
    store_lists(build.root, lists, held)
    return settled


def open_build(scene: bpy.types.Scene) -> Build:
    """The scene's glade in today's format, and with its copies given to the artist."""
    root = editable_root(scene)
    migrate(scene, root)
    recipe = read_recipe(root)
    build = Build(scene, root, recipe)
    if not is_settled(build.ledger):
        settle_copies(scene, root)
        build = Build(scene, root, recipe)
    settle_handles(scene, root)
    route_handles.settle_stops(scene)
    if follow_renames(scene, root, recipe.layers):
        return Build(scene, root, read_recipe(root))
    return build


def glade_digest(scene: bpy.types.Scene) -> str:
    """A digest of the settings and of the artist's work, which a rebuild would read."""
    root = editable_root(scene)
    return _digest_of(Build(scene, root, read_recipe(root)))


def _digest_of(build: Build) -> str:
    return digest(inputs_digest(build), is_settled(build.ledger))


def is_due(scene: bpy.types.Scene) -> bool:
    """Whether anything that a rebuild reads has changed since the last, even in a saved file."""
    root = find_root(scene)
    if not root or root.library or root.override_library:
        return False
    built = root.get(BUILT, {})
    return "" in built.values() or built.get(WHOLE) != glade_digest(scene)


def read_again(scene: bpy.types.Scene) -> None:
    """Have the next rebuild read the artist's meshes and images, though they seem unchanged."""
    root = editable_root(scene)
    root[READINGS] = root.get(READINGS, 0) + 1


def _check(build: Build, coming: Sequence[Feature] = ()) -> None:
    """Read the inputs that can fail, before anything changes. `coming` are not yet drawn."""
    drawn_footprints(build)
    drawn_routes(build)
    painted_family(build, BIOME)  # A biome that is painted for the first time must be copied in.
    check_budget(build)
    build.library.panorama()
    check_links(build.scene, build.root)
    for name in LINKS:  # A link that no step reads can still be refused, so it counts as an input.
        link(build, name)
    update_heightmap(build.root, build.recipe[Terrain])
    check_layers(build, coming)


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


def edited_parts(
    scene: bpy.types.Scene, among: Container[ID] | None = None
) -> tuple[list[bpy.types.ID], list[str]]:
    """The glade's data that the artist has changed, and the keys of the objects they deleted."""
    build = open_build(scene)
    own = (block for block in build.ledger.blocks.values() if block != build.root)
    own = (block for block in own if among is None or block in among)
    ledger, root = build.ledger, build.root
    edited = [block for block in own if is_edited_at_all(ledger, block)]
    composed = (o for o in composed_handles(scene).values() if among is None or o in among)
    edited += [obj for obj in composed if edits_of_handle(ledger, root, obj)]
    return edited, ledger.deleted() + [PREFIX + name for name in deleted_entries(scene, root)]


@Stepwise
def reset(scene: bpy.types.Scene, blocks: Iterable[ID], deleted: Iterable[str] = ()) -> Work[None]:
    """Hand `blocks` back to Glade, and grow the objects with the `deleted` keys again."""
    build = open_build(scene)
    root, ledger, blocks, deleted = build.root, build.ledger, [*blocks], [*deleted]
    for obj in (obj for obj in composed_handles(scene).values() if obj in blocks):
        hand_handle_back(ledger, root, obj)
        blocks += filter(None, [obj.data])
    restore_entries(scene, root, deleted)
    for block in ({*ledger.blocks.values()} - {root}).intersection(blocks):
        if isinstance(block, bpy.types.Object) and is_converted(block):
            del ledger.made[block[tags.KEY]], ledger.blocks["objects", block[tags.KEY]]
            bpy.data.objects.remove(block)
            continue
        hand_back(ledger, block)
        forget_foot(block)
        if block.id_type == "MESH" and block[tags.KEY] in LAND:
            drop_sculpting(root, block[tags.KEY])
    for key in filter(ledger.was_deleted, deleted):
        del ledger.made[key]
    # All that is still Glade's is written anew, so that nothing points at a lost block.
    ledger.outdate_all()
    root[BUILT] = {}
    yield from rebuild.in_steps(scene)


def remove(scene: bpy.types.Scene) -> None:
    """Delete the scene's glade, and give the scene's settings back.

    Without a glade, delete what is left of any whose root is gone. What the artist has made or
    edited stays.
    """
    spared = []
    if find_root(scene):
        build = open_build(scene)
        root = build.root
        if map_digest(root, SCULPTED):
            spared = [*filter(None, [build.ledger.blocks.get(("objects", "terrain"))])]
        drop_composed(build)
        drop_heightmap(root)
        hold_images(root, [])
        for name in MAPS:
            drop_map(root, name)
        for name in mask_names(root):
            drop_mask(root, name)
        for role in LAND:
            drop_sculpting(root, role)
        # A linked copy of the scene shows the same glade.
        scenes, glade_ids = root.users_scene, {root[tags.ID]}
    else:
        scenes, glade_ids = [scene], _rootless(scene)
    for mount in mounts(scene):
        dismount(mount)
    curves = (*handles(scene), *route_handles.route_handles(scene))
    for curve in (obj for obj in curves if tags.LENT in obj):
        give_curve_back(curve)
    for each in scenes:
        _give_back(each)
        show_startup_objects(each)
    still_used = [discard(scene, glade_id, spared) for glade_id in glade_ids]
    for each in scenes:
        uniforms.disconnect(each, keep_values=any(still_used))


def _rootless(scene: bpy.types.Scene) -> set[str]:
    """The ids of the glades in a scene whose root is gone.

    Objects that another scene's glade has lent it do not count.
    """
    roots = filter(None, map(find_root, bpy.data.scenes))
    return {obj[tags.ID] for obj in scene.objects if tags.ID in obj} - {r[tags.ID] for r in roots}


def _give_back(scene: bpy.types.Scene) -> None:
    scene_settings.give_back(scene, SCENE_SETTINGS)
    remove_bloom(scene)
    clear_markers(scene)
