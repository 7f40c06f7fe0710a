"""Brings a glade's features, layers and biomes into line with its composer's plan.

Each part of each entry follows the plan until the artist changes it, and what they delete stays
deleted. An entry with a composed one's id, as a saved recipe has, takes that one's place.
"""

from dataclasses import asdict, replace

from bpy.types import Object, Scene

from ..place.landforms import COMPOSED_LANDFORMS
from ..place.settings import Terrain
from ..rebuild import tags
from ..rebuild.composed import (
    PLAN,
    PLANNED_LISTS,
    composed_handles,
    deleted_entries,
    edited_keys,
    edits_of_handle,
    is_needed,
    mark_composed,
)
from ..rebuild.handles import (
    HANDLE_FOLDER,
    delete_handle,
    feature_id,
    feature_of,
    handles,
    new_handle,
    reshape,
    write_settings,
)
from ..recipe import Feature, Recipe
from ..recipe.lists import check_totals
from ..recipe.merging import SHAPE, parts_of, with_parts
from ..recipe.watching import recording
from ..systems.build import Build
from ..systems.terrain.composition import coarse_model_of
from ..systems.terrain.heightmaps import update_heightmap
from .biomes import biome_of
from .composed_lists import PlannedLists, artists_lists
from .lists import whole_recipe


class Recomposition:
    """What the plan would change in a glade. A refusal comes before any change."""

    def __init__(self, build: Build) -> None:
        self._build, scene, root = build, build.scene, build.root
        with recording() as self._reads:
            terrain, model = build.recipe[Terrain], coarse_model_of(build)
            self._landform = terrain.landform if model and terrain.compose else ""
            self._left_out = {name.strip() for name in terrain.leave_out.split(",")} - {""}
        # What names a biome goes with it.
        held = {biome.name for biome in build.recipe.biomes}
        self._left_out |= {*root.get(PLANNED_LISTS, {}).get("biomes", ())} - held
        self._handles = composed_handles(scene)
        self._given = root[PLAN]["features"].to_dict() if PLAN in root else {}
        artists = {feature_id(obj): obj for obj in handles(scene) if tags.COMPOSED not in obj}
        self._planned = {
            feature.id: feature
            for feature in (model.features if model else ())
            if self._left_out.isdisjoint((feature.name, biome_of(feature)))
        }
        # The composer's features as they would be.
        self.features = [
            self._followed(feature)
            for number, feature in self._planned.items()
            if number in self._handles or not (number in artists or str(number) in self._given)
        ]
        self._spare = [obj for number, obj in self._handles.items() if number not in self._planned]
        self._edited = [obj for obj in self._spare if edits_of_handle(build.ledger, root, obj)]
        staying = [*artists.values(), *filter(self._stays, self._spare)]
        standing = [*self.features, *(feature_of(root, obj) for obj in staying)]
        check_totals(standing, "With what the seed composes")
        self._lists = PlannedLists(build, model, self._landform, self._left_out, standing)
        # All the biomes and layers that the glade would have.
        self.lists = self._lists.lists

    def apply(self) -> None:
        build, root, given = self._build, self._build.root, self._given
        for obj in self._spare:
            if obj not in self._edited and not is_needed(obj):
                given.pop(str(feature_id(obj)), None)
                delete_handle(obj)
            elif not self._stays(obj):
                obj[tags.UNWANTED] = True
        for feature in self.features:
            if obj := self._handles.get(feature.id):
                self._update(obj, feature)
            else:
                mark_composed(
                    root, new_handle(root, build.folder(HANDLE_FOLDER), feature), self._landform
                )
        self._lists.apply()
        for number, feature in self._planned.items():
            given[str(number)] = {"name": feature.name, "landform": self._landform}
        reads, built = "\n".join(sorted(self._reads)), build.reads.digest(self._reads)
        root[PLAN] = {"reads": reads, "built": built, "landform": self._landform, "features": given}

    def _stays(self, obj: Object) -> bool:
        """Whether a handle that the plan has no place for stays in view, like an edited tree."""
        is_on = obj[tags.COMPOSED]["landform"] == self._landform
        is_on &= self._given.get(str(feature_id(obj)), {}).get("name") not in self._left_out
        return is_on and obj in self._edited

    def _followed(self, planned: Feature) -> Feature:
        if not (obj := self._handles.get(planned.id)):
            return planned
        root = self._build.root
        free = parts_of(planned).keys() - edited_keys(root, obj) - {"name"}
        return with_parts(feature_of(root, obj), planned, free)

    def _update(self, obj: Object, feature: Feature) -> None:
        root, record = self._build.root, obj[tags.COMPOSED]
        edited, before = edited_keys(root, obj), parts_of(feature_of(root, obj))
        obj.pop(tags.UNWANTED, None)
        write_settings(obj, asdict(feature.settings))
        if record.pop("reset", False) or parts_of(feature)[SHAPE] != before[SHAPE]:
            reshape(root, obj, feature)
        kept = {key: record["left"].get(key, "") for key in edited}
        record["left"] = parts_of(feature_of(root, obj)) | kept


def recomposition(build: Build) -> Recomposition | None:
    """What the plan would change, or None if nothing that it was made from has changed.

    A later Glade's composer is no such change, so an update moves nothing.
    """
    root, terrain = build.root, build.recipe[Terrain]
    plan = root.get(PLAN)
    if not (plan or (terrain.compose and terrain.landform in COMPOSED_LANDFORMS)):
        return None
    update_heightmap(root, terrain)
    is_current = plan and plan["built"] == build.reads.digest(plan["reads"].split("\n"))
    return None if is_current else Recomposition(build)


def drop_composed(build: Build) -> None:
    """Delete each composed handle that holds no work of the artist's."""
    for obj in composed_handles(build.scene).values():
        if not (edits_of_handle(build.ledger, build.root, obj) or is_needed(obj)):
            delete_handle(obj)


def saved_recipe(scene: Scene, root: Object) -> Recipe:
    """The glade's whole recipe, less what its composer would give again for any seed."""
    recipe, composed = whole_recipe(scene, root), composed_handles(scene)
    if PLANNED_LISTS not in root:
        return recipe
    unedited = {number for number, obj in composed.items() if not edited_keys(root, obj)}
    features = tuple(feature for feature in recipe.features if feature.id not in unedited)
    lists = artists_lists(root, {*map(biome_of, features)})
    left_out = filter(None, (recipe[Terrain].leave_out, *deleted_entries(scene, root)))
    recipe = recipe.changed({"terrain.leave_out": ", ".join(left_out)})
    return replace(recipe, features=features, **lists._asdict())
