"""Every writable property of an object, its data, its pose and its animation counts as an edit."""

from contextlib import suppress

import bpy
import pytest
from glades import change, empty_scene, with_key
from studio import tiny_recipe

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import is_deprecated
from glade.glade_addon.rebuild.animation_digests import drivers_of
from glade.glade_addon.rebuild.edits.finding import edited_parts, with_data
from glade.glade_addon.rebuild.edits.records import recorded

pytestmark = pytest.mark.every_blender

SECTIONS = ("trees", "fairy", "dragon", "windmill", "pond", "grass", "sky")
OFF = {f"{name}.enabled": False for name in SECTIONS} | {"timeline.cameras": False}
# Selection, the state of the interface, and what Blender works out or does not save.
NO_WORK = (
    *("select", "show_expanded", "is_active", "active", "open_", "is_open", "is_valid", "tag"),
    *("use_extra_user", "is_runtime_data", "texspace_", "uv_layer_", "last_slot", "action_slot"),
    *("target_id_type", "id_root"),
)
# Lists that hold geometry, and pointers that lead back or sideways.
NOT_FOLLOWED = {
    *("vertices", "edges", "loops", "polygons", "loop_triangles", "attributes", "uv_layers"),
    *("color_attributes", "vertex_colors", "vertex_normals", "polygon_normals", "corner_normals"),
    *("loop_triangle_polygons", "rna_type", "parent", "child", "children", "bone", "preview"),
    *("bbone_custom_handle_start", "bbone_custom_handle_end", "slot", "action_slot", "properties"),
    *("action_suitable_slots", "panels", "bakes"),
}
# They change which other properties there are, or make new data, so each needs a glade of its own.
DRASTIC = ("type", "use_nodes", "rotation_mode", "parent_type", "use_tweak_mode")


def properties_of(struct, path=""):
    """The paths of all writable values, through the first item of each list."""
    for declared in struct.bl_rna.properties:
        name = declared.identifier
        if name in NOT_FOLLOWED or name.startswith(NO_WORK) or is_deprecated(declared):
            continue
        if name == "name" and isinstance(struct, bpy.types.PropertyGroup):
            continue  # Blender gives every add-on's group a name, which nothing shows.
        value = getattr(struct, name)
        if declared.type == "COLLECTION":
            if len(value) and not isinstance(value[0], bpy.types.ID | None):
                yield from properties_of(value[0], f"{path}{name}[0].")
        elif declared.type == "POINTER":
            if value is not None and not isinstance(value, bpy.types.ID):
                yield from properties_of(value, f"{path}{name}.")
        elif not declared.is_readonly:
            yield f"{path}{name}"


def owner_of(block, path):
    owner, _, name = path.rpartition(".")
    return block.path_resolve(owner) if owner else block, name


def other_values(struct, name):
    declared, value = struct.bl_rna.properties[name], getattr(struct, name)

    def other(number):
        if isinstance(number, bool):
            return not number
        step = 1 if isinstance(number, int) else 0.25
        return number + step if number + step <= declared.hard_max else number - step

    if declared.type == "ENUM":
        items = [item.identifier for item in declared.enum_items]
        return [value ^ {i} if declared.is_enum_flag else i for i in items if i != value]
    if declared.type == "STRING":
        return [value + "x"]
    if hasattr(value, "col"):
        return [type(value).Translation((1, 2, 3)) @ value] if len(value) == 4 else []
    return [[other(part) for part in value] if declared.is_array else other(value)]


def edit(block, path):
    """Change a property. Return its value from before, or None if Blender took no other."""
    struct, name = owner_of(block, path)
    held, before = getattr(struct, name), recorded(getattr(struct, name))
    held = held.copy() if hasattr(held, "copy") else before
    for value in other_values(struct, name):
        try:
            setattr(struct, name, value)
        except (TypeError, AttributeError):  # Some menus offer less than they declare.
            continue
        if recorded(getattr(struct, name)) != before:
            return [held]
    return None


def is_worked_out(block, path):
    """Whether a driver or Blender sets it, so that a change to it would not last."""
    (struct, name), driven = owner_of(block, path), {curve.data_path for curve in drivers_of(block)}
    if isinstance(struct, bpy.types.FCurve) and name == "color":
        return struct.color_mode != "CUSTOM"
    if isinstance(struct, bpy.types.Keyframe) and name in ("handle_left", "handle_right"):
        return struct.handle_left_type.startswith("AUTO")
    with suppress(ValueError):  # Blender knows no path to some structs, and cannot drive them.
        return struct.path_from_id("location" if name.startswith("matrix") else name) in driven
    return False


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("everywhere") / "tiny.blend"
    glade.create(empty_scene(), tiny_recipe(*SECTIONS))
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


KEYS = (
    *("tree/great", "windmill", "camera/wide", "sun", "mirror", "dragon"),
    *("fairy/0/rig", "fairy/0/path", "fairy/0/light", "fairy/0/master"),
)


@pytest.mark.parametrize("key", KEYS)
def test_a_change_to_any_one_property_is_noticed(saved, key):
    def opened():
        bpy.ops.wm.open_mainfile(filepath=str(saved))
        return glade.open_build(bpy.context.scene).ledger, with_data(
            with_key(bpy.data.objects, key)
        )

    ledger, blocks = opened()
    paths = [(n, path) for n, block in enumerate(blocks) for path in properties_of(block)]
    paths = [(n, path) for n, path in paths if not is_worked_out(blocks[n], path)]
    tried, unnoticed = 0, []

    def is_edited():
        return any(any(edited_parts(ledger, block)) for block in blocks)

    for index, path in paths:
        if not (before := edit(blocks[index], path)):
            continue
        tried += 1
        unnoticed += [] if is_edited() else [path]
        if not path.endswith(DRASTIC):
            setattr(*owner_of(blocks[index], path), *before)
        if path.endswith(DRASTIC) or is_edited():  # Some settings change others for good.
            ledger, blocks = opened()
    assert tried > 100
    assert not unnoticed, ", ".join(unnoticed)


def test_changes_to_all_properties_are_there_after_off_and_on(saved):
    bpy.ops.wm.open_mainfile(filepath=str(saved))
    scene = bpy.context.scene
    blocks = [block for key in KEYS for block in with_data(with_key(bpy.data.objects, key))]
    paths = [(block, path) for block in blocks for path in properties_of(block)]
    paths = [(b, p) for b, p in paths if not (is_worked_out(b, p) or p.endswith(DRASTIC))]
    # These only repeat the transform, or set it from where the object happens to be.
    paths = [
        (b, p) for b, p in paths if not p.endswith(("matrix", "_world", "_local", "dimensions"))
    ]
    paths = [(block, path) for block, path in paths if edit(block, path)]

    def values():
        return {(b.name, p): recorded(getattr(*owner_of(b, p))) for b, p in paths}

    expected = values()
    change(scene, **OFF)
    change(scene, **dict.fromkeys(OFF, True))
    assert len(expected) > 1000
    found = values()
    # What was moved across has dropped to the ground.
    dropped = ("location", "matrix_basis")
    lost = [at for at in expected if found[at] != expected[at] and at[1] not in dropped]
    assert not lost, str(lost)
    assert all(found[at][:2] == expected[at][:2] for at in expected if at[1] in dropped)
