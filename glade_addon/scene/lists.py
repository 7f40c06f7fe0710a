"""Adds a recipe's features, layers and biomes to a glade, and reads them back for saving."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import bpy

from ..rebuild import route_handles, tags
from ..rebuild.composed import PLANNED_LISTS
from ..rebuild.handles import (
    HANDLE_FOLDER,
    feature_id,
    feature_of,
    handles,
    new_handle,
    reshape,
    write_settings,
)
from ..rebuild.layer_links import follow_renames
from ..rebuild.root import read_recipe
from ..rebuild.stored_biomes import read_biomes, store_biomes
from ..rebuild.stored_layers import read_layers, store_layers, with_own_names
from ..recipe import Feature, Recipe
from ..recipe.lists import check_totals
from ..recipe.merging import SHAPE, Entry, Held, Outcome, Record, merge
from ..systems.build import Build
from .biomes import Lists, store_lists, with_recipes_biomes
from .rerouting import note_rerouting, rerouted_features


class Additions:
    """What a recipe's lists would change in a glade. A refusal comes before any change."""

    def __init__(self, scene: bpy.types.Scene, root: bpy.types.Object, recipe: Recipe) -> None:
        self._root, self._origin = root, recipe.origin
        self._handles = {feature_id(obj): obj for obj in handles(scene) if recipe.features}
        composed = {
            n: obj[tags.COMPOSED] for n, obj in self._handles.items() if tags.COMPOSED in obj
        }
        claims = _claims(recipe.features, composed, recipe.origin)
        held = [
            Held(feature_of(root, obj), claims.get(number, {}) | _records(obj))
            for number, obj in self._handles.items()
        ]
        own = [feature for feature in recipe.features if not feature.composed]
        self._features = merge(own, held, recipe.origin)
        # By id, the features as they would be.
        features: dict[int, Any] = {each.entry.id: each.entry for each in (*held, *self._features)}
        check_totals([*features.values()], "With what the glade already has")
        # The recipe's features as they would be.
        self.features: list[Feature] = [features[each.entry.id] for each in self._features]

        self._scene, self._routes = scene, recipe.routes
        before, records = read_layers(root), _records(root)
        composed = {
            int(n): each for n, each in root.get(PLANNED_LISTS, {}).get("layers", {}).items()
        }
        claims = _claims(recipe.layers, composed, recipe.origin)
        held = [Held(e, claims.get(e.id, {}) | records.get(str(e.id), {})) for e in before]
        self._layers = merge(recipe.layers, held, recipe.origin)
        layers: dict[int, Any] = {each.entry.id: each.entry for each in (*held, *self._layers)}
        listed = Lists(read_biomes(root), with_own_names([*layers.values()], before))
        self._artists = listed._replace(biomes=(*listed.biomes, *recipe.biomes))
        # All the biomes and layers that the glade would have.
        self.lists = with_recipes_biomes(listed, recipe)

    def apply(self, build: Build) -> None:
        store_lists(self._root, self.lists, self._artists)
        _note_layers(self._root, self._layers, self._origin)
        for outcome in self._features:
            self._apply_feature(build, outcome)
        for route in self._routes:
            route_handles.load_route(
                self._scene, self._root, build.folder(route_handles.FOLDER), route
            )

    def _apply_feature(self, build: Build, outcome: Outcome) -> None:
        feature, root = outcome.entry, self._root
        assert isinstance(feature, Feature)
        if not outcome.held:
            obj = new_handle(root, build.folder(HANDLE_FOLDER), feature)
        else:
            obj = self._handles[feature.id]
            write_settings(obj, asdict(feature.settings))
            if "name" in outcome.updated:
                obj.name = feature.name
            if SHAPE in outcome.updated:
                reshape(root, obj, feature)
        obj[tags.RECIPES] = outcome.records(self._origin, feature_of(root, obj))


def whole_recipe(scene: bpy.types.Scene, root: bpy.types.Object) -> Recipe:
    """The glade's settings and layers, with a feature for each handle that draws anything."""
    follow_renames(scene, root, read_layers(root))
    recipe = read_recipe(root)
    features = sorted(_drawing(scene, root), key=lambda feature: feature.name)
    features += rerouted_features(Build(scene, root, recipe))
    check_totals(features, f"The glade {root.name!r}")
    return replace(recipe, features=tuple(features), routes=route_handles.flown_routes(scene, root))


def write_entries(scene: bpy.types.Scene, root: bpy.types.Object, recipe: Recipe) -> None:
    """Store the settings of the entries of `whole_recipe`, after they have been changed."""
    objects = {feature_id(obj): obj for obj in handles(scene)}
    for feature in (feature for feature in recipe.features if not feature.composed):
        write_settings(objects[feature.id], asdict(feature.settings))
    store_layers(root, with_own_names(recipe.layers, read_layers(root)))
    store_biomes(root, recipe.biomes)
    flown = route_handles.flown_handles(scene, root)
    for obj, route in zip(flown, recipe.routes, strict=True):
        route_handles.write_route(root, obj, route)


def note_saved(scene: bpy.types.Scene, root: bpy.types.Object, recipe: Recipe) -> None:
    """Record that `whole_recipe` was saved at `recipe.origin`, so that edits of it load."""
    objects = {feature_id(obj): obj for obj in handles(scene)}
    for feature in recipe.features:
        if feature.composed:
            note_rerouting(Build(scene, root, read_recipe(root)), feature.kind, recipe.origin)
            continue
        obj = objects[feature.id]
        outcome = Outcome(feature, feature, Held(feature, _records(obj)))
        obj[tags.RECIPES] = outcome.records(recipe.origin, feature)
    for obj, route in route_handles.flown_handles(scene, root).items():
        route_handles.note_given(root, obj, route)
    records = _records(root)
    layers = (Held(layer, records.get(str(layer.id), {})) for layer in recipe.layers)
    _note_layers(root, [Outcome(each.entry, each.entry, each) for each in layers], recipe.origin)


def _claims(
    entries: Sequence[Entry], composed: Mapping[int, Any], origin: str
) -> dict[int, dict[str, Record]]:
    """By id, records that pair a recipe's entries with the composed ones whose ids they have."""
    lefts = {
        each.id: composed[each.id]["left"].to_dict() for each in entries if each.id in composed
    }
    return {n: {origin: Record(id=n, given=left, left=left)} for n, left in lefts.items()}


def _drawing(scene: bpy.types.Scene, root: bpy.types.Object) -> Iterator[Feature]:
    features = (feature_of(root, obj) for obj in handles(scene))
    return (feature for feature in features if feature.splines or feature.at)


def _note_layers(root: bpy.types.Object, outcomes: Sequence[Outcome], origin: str) -> None:
    if not outcomes:
        return
    layers = {str(layer.id): layer for layer in read_layers(root)}
    records: dict[str, dict[str, Record]] = {
        key: each for key, each in _records(root).items() if key in layers
    }
    for outcome in outcomes:
        key = str(outcome.entry.id)
        records[key] = outcome.records(origin, layers[key])
    root[tags.RECIPES] = records


def _records(obj: bpy.types.Object) -> dict[str, Any]:
    return obj[tags.RECIPES].to_dict() if tags.RECIPES in obj else {}
