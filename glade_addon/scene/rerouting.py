"""Carries the artist's new curve for a composed path into a recipe, and back into a glade."""

from collections.abc import Iterator

import bpy
import numpy as np

from ..geometry.curves import Spline
from ..place.footprints import COMPOSED
from ..rebuild import tags
from ..rebuild.handle_curves import read_splines, write_splines
from ..rebuild.handles import resting_matrix
from ..recipe import FEATURE_KINDS, Feature, Recipe
from ..recipe.merging import short_digest
from ..systems.build import Build
from ..systems.terrain.footprints import drawn_footprints

# On a composed handle: a digest of a recipe's origin, and of the curve that its file holds.
_REROUTED = "glade_rerouted"


def rerouted_features(build: Build) -> Iterator[Feature]:
    for kind in _rerouted_kinds(build):
        if handle := _composed_handle(build, kind):
            settings = FEATURE_KINDS[kind].settings()
            yield Feature(kind, settings, _splines_of(build.root, handle), composed=True)


def reroute(build: Build, recipe: Recipe) -> bool:
    """Give composed handles the recipe's curves, unless they have one that its file did not give.

    Return whether any changed.
    """
    has_changed = False
    for feature in (feature for feature in recipe.features if feature.composed):
        handle = _composed_handle(build, feature.kind)
        if not (handle and isinstance(handle.data, bpy.types.Curve)):
            continue
        splines = _splines_of(build.root, handle)
        is_from_file = handle.get(_REROUTED) == short_digest((recipe.origin, splines))
        if splines == feature.splines or (
            feature.kind in _rerouted_kinds(build) and not is_from_file
        ):
            continue
        handle.matrix_basis.identity()
        write_splines(handle.data, feature.splines, np.zeros(2))
        handle[tags.UNPLACED] = has_changed = True
        note_rerouting(build, feature.kind, recipe.origin)
    return has_changed


def note_rerouting(build: Build, kind: str, origin: str) -> None:
    """Record that a recipe's file holds this curve, so that an edit of the file may replace it."""
    if handle := _composed_handle(build, kind):
        handle[_REROUTED] = short_digest((origin, _splines_of(build.root, handle)))


def _rerouted_kinds(build: Build) -> list[str]:
    reshaped = [each.kind for each in drawn_footprints(build) if each.id == COMPOSED]
    return [kind for kind in reshaped if FEATURE_KINDS[kind].can_be_rerouted]


def _composed_handle(build: Build, kind: str) -> bpy.types.Object | None:
    handle = build.ledger.blocks.get(("objects", kind))
    return handle if handle and tags.UNWANTED not in handle else None


def _splines_of(root: bpy.types.Object, handle: bpy.types.Object) -> tuple[Spline, ...]:
    return read_splines(handle, resting_matrix(root, handle), is_outline=False)
