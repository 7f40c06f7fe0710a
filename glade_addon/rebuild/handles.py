"""Handles: the artist's own curves and buildings, each of which stands for a feature."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import bpy
import numpy as np
from idprop.types import IDPropertyGroup
from mathutils import Euler, Matrix, Quaternion

from ..blender.keys import animated_paths
from ..geometry.curves import Spline, flattened
from ..geometry.maths import Array
from ..recipe import FEATURE_KINDS, Feature, settings_of
from ..recipe.checks import check_keys, checked_settings, checked_value, refusal
from ..recipe.declaration import as_text
from ..recipe.entries import LAST_ID, free_id
from ..recipe.lists import check_splines, check_totals, checked_kind
from . import tags
from .handle_curves import read_splines, write_splines
from .handle_spots import Stance, read_stance, write_stance
from .object_digests import at_rest
from .placement import TRANSFORM, glade_matrix

# The collection that new handles go into.
HANDLE_FOLDER = "Features"


@dataclass(frozen=True)
class Drawn:
    """What a handle says, in glade space. Two that are equal give the same feature."""

    id: int
    kind: str
    settings: Any
    splines: tuple[Spline, ...]
    stance: Stance | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.splines or self.stance)

    @property
    def closed(self) -> bool:
        """Whether the feature's lines are outlines."""
        return FEATURE_KINDS[self.kind].closed

    @cached_property
    def lines(self) -> list[Array]:
        """For each spline, rows of x, y and radius, at most 0.3 m apart.

        An outline does not repeat its first point. A course that is a loop does, at its end.
        """
        return [flattened(spline)[: -1 if self.closed else None] for spline in self.splines]


def is_handle(obj: bpy.types.Object) -> bool:
    """Whether an object is a handle, and is not parked. The clearing's own are Glade's blocks."""
    is_apart = tags.ID in obj or obj.library or (tags.UNWANTED in obj and tags.COMPOSED in obj)
    return tags.FEATURE in obj and not is_apart


def handles(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    """The artist's handles in the order of their ids, which no renaming changes."""
    return sorted(filter(is_handle, scene.objects), key=feature_id)


def feature_id(obj: bpy.types.Object) -> int:
    """The id of a handle's feature, or 0 if it has none yet."""
    number = obj.get(tags.FEATURE)
    return number if type(number) is int and 0 < number <= LAST_ID else 0


def read_handle(root: bpy.types.Object, obj: bpy.types.Object) -> Drawn:
    drawn = _read(root, obj)
    check_splines(drawn.splines, _named(obj))
    return drawn


def read_handles(scene: bpy.types.Scene, root: bpy.types.Object) -> list[Drawn]:
    """Read all the artist's handles, or raise InputError if they pass the limits of a glade."""
    found = [_read(root, obj) for obj in handles(scene)]
    features = [Feature(each.kind, each.settings, each.splines) for each in found]
    check_totals(features, f"The glade {root.name!r}")
    return found


def read_settings(obj: bpy.types.Object) -> tuple[str, Any]:
    """A handle's kind, and its settings in that kind's dataclass."""
    kind = checked_kind(_named(obj), obj.get(tags.ROLE))
    stored = obj.get(tags.FEATURE_SETTINGS)
    if stored is not None and not isinstance(stored, IDPropertyGroup):
        raise refusal(_named(obj), tags.FEATURE_SETTINGS, stored, "a dictionary")
    table, declared = stored.to_dict() if stored else {}, FEATURE_KINDS[kind].settings
    check_keys(_named(obj), table, settings_of(declared), kind)
    return kind, checked_settings(_named(obj), declared, table)


def write_settings(obj: bpy.types.Object, values: Mapping[str, object]) -> None:
    """Check and store a handle's settings, all or none. Keys that its kind lacks are dropped."""
    kind = checked_kind(_named(obj), obj.get(tags.ROLE))
    declared, stored = settings_of(FEATURE_KINDS[kind].settings), obj.get(tags.FEATURE_SETTINGS)
    check_keys(_named(obj), values, declared, kind)
    table = stored.to_dict() if isinstance(stored, IDPropertyGroup) else {}
    table |= {key: checked_value(_named(obj), key, v, declared[key]) for key, v in values.items()}
    obj[tags.FEATURE_SETTINGS] = {key: table[key] for key in declared if key in table}
    obj.update_tag()


def settle_handles(scene: bpy.types.Scene, root: bpy.types.Object) -> None:
    """Give each duplicate an id of its own. The original keeps its id, and so its look."""
    sharing: defaultdict[int, list[bpy.types.Object]] = defaultdict(list)
    for obj in handles(scene):
        sharing[feature_id(obj)].append(obj)
    taken = set(sharing)
    for number, objects in sharing.items():
        original = tags.original(objects) if number else None
        for copy in sorted((obj for obj in objects if obj != original), key=lambda obj: obj.name):
            place = [round(value, 2) for value in glade_matrix(root, copy).translation[:2]]
            copy[tags.FEATURE], copy[tags.NAME] = free_id((number, place), taken), copy.name
            copy.pop(tags.RECIPES, None)
            copy.pop(tags.COMPOSED, None)
            taken.add(copy[tags.FEATURE])


def new_handle(
    root: bpy.types.Object, folder: bpy.types.Collection, feature: Feature
) -> bpy.types.Object:
    """Make a feature's handle at height zero. The feature must have an id that no other has."""
    name = feature.name or _usual_name(feature.kind)
    is_spot = FEATURE_KINDS[feature.kind].form == "spot"
    # A building is its own handle. A rebuild gives it its model in place of the empty mesh.
    data = bpy.data.meshes.new(name) if is_spot else bpy.data.curves.new(name, "CURVE")
    obj = bpy.data.objects.new(name, data)
    obj[tags.ROLE], obj[tags.FEATURE], obj[tags.NAME] = feature.kind, feature.id, obj.name
    obj[tags.FEATURE_SETTINGS] = asdict(feature.settings)
    if isinstance(data, bpy.types.Curve):
        show_as_guide(obj, data, FEATURE_KINDS[feature.kind].is_filled)
    reshape(root, obj, feature)
    folder.objects.link(obj)
    return obj


def show_as_guide(obj: bpy.types.Object, curve: bpy.types.Curve, is_filled: bool) -> None:
    if is_filled:
        # Filled, so that a click on the water selects it.
        curve.dimensions = "2D"
        curve.fill_mode = "BOTH"  # pyright: ignore[reportAttributeAccessIssue]
    else:
        curve.dimensions, obj.show_in_front = "3D", True
    obj.hide_render, obj.visible_shadow = True, False
    obj.hide_probe_plane = obj.hide_probe_sphere = obj.hide_probe_volume = True


def borrow_curve(obj: bpy.types.Object, feature: Feature) -> None:
    """Make the artist's own curve a handle, where it is and as it is, but hidden from renders."""
    obj[tags.LENT] = {"hide_render": obj.hide_render, "display_type": obj.display_type}
    # Filled or bevelled, it would hide the ground and what is built there.
    obj.display_type = "WIRE"
    obj[tags.ROLE], obj[tags.FEATURE], obj[tags.NAME] = feature.kind, feature.id, obj.name
    obj[tags.FEATURE_SETTINGS], obj.hide_render = asdict(feature.settings), True


def give_curve_back(obj: bpy.types.Object) -> None:
    """Make a handle a plain curve."""
    obj.hide_render = bool(obj.get(tags.LENT, {}).get("hide_render", obj.hide_render))
    obj.display_type = obj.get(tags.LENT, {}).get("display_type", obj.display_type)
    tags.strip(obj)
    obj.update_tag()


def delete_handle(obj: bpy.types.Object) -> None:
    """Delete a handle with its curve, unless a duplicate shares that. A lent one is given back."""
    if tags.LENT in obj:
        give_curve_back(obj)
        return
    unshared = [obj.data] if obj.data and obj.data.users == 1 else []
    bpy.data.batch_remove([obj, *unshared])


def reshape(root: bpy.types.Object, obj: bpy.types.Object, feature: Feature) -> None:
    """Give a handle the feature's curve, and an origin in its middle to scale from."""
    curve = obj.data
    if FEATURE_KINDS[feature.kind].form == "spot":
        write_stance(root, obj, feature)
        return
    if not isinstance(curve, bpy.types.Curve):
        return
    if curve.users > 1:
        curve = obj.data = curve.copy()
    splines = feature.outlined()
    points = np.vstack([spline.points for spline in splines])
    middle = np.round(feature.at or (points.min(axis=0) + points.max(axis=0)) / 2, 2)
    write_splines(curve, splines, middle)
    obj.parent, obj.matrix_parent_inverse = root, Matrix.Identity(4)
    obj.matrix_basis = Matrix.Translation((*middle, 0))
    obj[tags.UNPLACED] = True


def feature_of(root: bpy.types.Object, obj: bpy.types.Object) -> Feature:
    """The entry of a recipe that would give this handle."""
    drawn = _read(root, obj)
    feature = Feature(drawn.kind, drawn.settings, drawn.splines, id=drawn.id)
    if stance := drawn.stance:
        feature = replace(feature, at=stance.at, turn=stance.turn, size=stance.size)
    return replace(feature, name=as_text(obj.name))


def _read(root: bpy.types.Object, obj: bpy.types.Object) -> Drawn:
    kind, settings = read_settings(obj)
    if FEATURE_KINDS[kind].form == "spot":
        stance = read_stance(obj, resting_matrix(root, obj))
        return Drawn(feature_id(obj), kind, settings, (), stance)
    splines = read_splines(obj, resting_matrix(root, obj), FEATURE_KINDS[kind].closed)
    return Drawn(feature_id(obj), kind, settings, splines)


def resting_matrix(root: bpy.types.Object, obj: bpy.types.Object) -> Matrix:
    """A handle's matrix in glade space.

    Land cannot be animated, so a keyed handle counts as standing at its first keys.
    """
    matrix = glade_matrix(root, obj)
    if not obj.animation_data or animated_paths(obj).isdisjoint(TRANSFORM):
        return matrix
    location, euler, quaternion, scale = (
        [unmoved if value is None else value for value in at_rest(obj, path)]
        for path, unmoved in zip(TRANSFORM, (0, 0, 0, 1), strict=True)
    )
    turn = Quaternion(quaternion).normalized()
    if obj.rotation_mode not in ("QUATERNION", "AXIS_ANGLE"):
        turn = Euler(euler, obj.rotation_mode).to_quaternion()
    above = glade_matrix(root, obj.parent) if obj.parent else root.matrix_world.inverted_safe()
    return above @ obj.matrix_parent_inverse @ Matrix.LocRotScale(location, turn, scale)


def _usual_name(kind: str) -> str:
    return kind.replace("_", " ").title()


def _named(obj: bpy.types.Object) -> str:
    return f"The feature {obj.name!r}"
