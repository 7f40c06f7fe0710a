"""Each [[layer]] as one object, whose points Geometry Nodes turn into instances."""

from dataclasses import replace
from functools import partial

import bpy
import numpy as np

from ....node_groups.systems.layers import layer_copies
from ...blender.meshes import read_points, update_attribute
from ...blender.typed import mesh_data
from ...geometry.digests import deep_digest, digest
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from ...rebuild.placement import is_plant_source
from ...rebuild.reads import Stage
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import GUIDE, Build
from ..paint.patches import SEAT, seat_points
from ..terrain.ground import ground_of
from .asset import OwnSpecies
from .checks import refusal
from .far_trees import build_far_model, far_key, far_modifier, far_trees_of
from .listing import MOST_ASSETS, ROLE, Listed, listed_layers
from .lone_copies import lone_assets
from .models import built_models, models_key, models_of, seen_by
from .placing import estimated_count, points_of, scattered
from .plan import Plan
from .planning import Planner
from .posing import ASSET, ON_LEVEL, up_at
from .sites import GroundSites
from .standing import standing_copies
from .tints import colour_of

# A count may pass its limit by this factor, since the limit is checked on an estimate.
_LEEWAY = 1.2


@step("layers", Stage.LAYERS)
def build_layers(build: Build) -> None:
    listed = listed_layers(build)
    _build_all(build, listed)
    # A layer that is added later may get the id of one that was removed.
    keys = {each.key for each in listed}
    for key in build.ledger.deleted():
        if key.startswith(f"{ROLE}/") and key not in keys:
            build.ledger.forget_deleted(key)


def _build_all(build: Build, listed: list[Listed]) -> None:
    has_solo = any(each.layer.solo and not each.layer.hidden for each in listed)
    with in_parts(build) as run:
        assets = [*(asset for each in listed for asset in each.mix.assets), *lone_assets(build)]
        built_in = {models_key(a): a for a in assets if not isinstance(a, OwnSpecies)}
        for key, asset in built_in.items():
            run(key, "", partial(models_of, build, asset))
        for key, tree in {far_key(t): t for t in far_trees_of(build, assets).values()}.items():
            run(key, "", partial(build_far_model, build, tree))
        if not listed:
            return
        ground = ground_of(build)
        land = deep_digest(ground.heights, ground.drawn, ground.footprints)
        planner = Planner(build, ground, lambda other: standing_copies(build, other.key))
        for each in listed:
            plan, layer = planner.plan(each), each.layer
            run(f"{each.key}/points", plan.digest, partial(_write_points, build, each, plan))
            is_shown = not layer.hidden and (layer.solo or not has_solo)
            models = [built_models(build, asset) for asset in each.mix.assets]
            look = layer.name, layer.tint, layer.tint_variation, layer.hidden, is_shown
            roles = [(asset.role, sorted(seen_by(asset))) for asset in each.mix.assets]
            inputs = deep_digest(look, roles, models, build.was_deleted(each.key))
            run(each.key, inputs, partial(_write_object, build, each, is_shown))
            run(
                f"{each.key}/seat",
                digest(land, layer.tilt),
                partial(_seat_edited, build, plan, each),
            )


def _write_points(build: Build, listed: Listed, plan: Plan) -> None:
    batches, count = [], 0
    for batch in scattered(plan):
        batches.append(batch)
        # The check cannot foresee the shade of trees that this very build has planted.
        if (count := count + len(batch.positions)) > _LEEWAY * listed.mix.most:
            raise refusal(listed, estimated_count(plan))
    points = points_of(plan, batches)
    ground, flat = plan.ground, points.positions[:, :2]
    seats = ground.seat(flat)[:, 2] if ground.own or ground.drawn else ground.faces(flat)[0]
    build.mesh(listed.key, listed.layer.name, points.given(**{SEAT: seats}))


def _write_object(build: Build, listed: Listed, is_shown: bool) -> None:
    layer, assets = listed.layer, listed.mix.assets
    stack = [far_modifier(build, *each) for each in far_trees_of(build, assets).items()]
    for number, asset in enumerate(assets):
        copies = build.nodes(
            layer_copies,
            models=built_models(build, asset),
            one_of_many=not isinstance(asset, OwnSpecies),
            # The last takes all that are left, as edited points may name an asset that has gone.
            last_asset=number if number < len(assets) - 1 else MOST_ASSETS,
        )
        stack.append(replace(copies, name=f"{copies.name} {number + 1}") if number else copies)
    viewers = GUIDE if layer.hidden else frozenset[str]().union(*map(seen_by, assets))
    mesh, folder = build.ledger.blocks["meshes", listed.key], build.folder("Layers")
    obj = build.object(listed.key, layer.name, ROLE, folder, mesh, modifiers=stack, seen_by=viewers)
    if obj:
        _name_after_layer(obj, layer.name)
        obj[tags.COPY_ROLE] = listed.mix.role
        build.set(obj, hide_viewport=not is_shown, color=colour_of(layer))


def _name_after_layer(obj: bpy.types.Object, name: str) -> None:
    """Rename an object when its layer is renamed, unless the artist has named it."""
    is_renamed = obj.get(tags.LAYER, name) != name
    if is_renamed and tags.stem(obj.name) == tags.stem(obj[tags.NAME]):
        obj.name = name
        obj[tags.NAME] = obj.name
    obj[tags.LAYER] = name


def _seat_edited(build: Build, plan: Plan, listed: Listed) -> None:
    """Put a layer's edited points back on the ground, since they are not scattered again."""
    obj = build.find(listed.key)
    if not obj or not is_plant_source(obj):
        return
    if not (edited := mesh_parts.edited_parts(mesh := mesh_data(obj))):
        return
    if mesh_parts.is_open(mesh):
        build.ledger.postponed = True
        return
    held = read_points(mesh).attributes
    none = np.zeros(len(mesh.vertices), int)
    on_level = held.get(ON_LEVEL, none) > 0
    with mesh_parts.amending(mesh):
        sites = GroundSites(plan.ground, seat_points(build.root, obj, plan.ground, on_level))
        # Deleting a point changes every attribute, but no value in any.
        if "up" in held and ("up" not in edited or mesh_parts.TOPOLOGY in edited):
            up = up_at(sites, plan.mix, held.get(ASSET, none), plan.layer.tilt)
            update_attribute(mesh, "up", np.where(on_level[:, None], held["up"], up))
