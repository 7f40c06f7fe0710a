"""Armatures and shape keys."""

from mathutils import Matrix

from .pen import collected, exhibit, key, modify

INEXACT = "poses otherwise than in Blender"


def bulge(obj, axis=2):
    if not obj.data.shape_keys:
        obj.shape_key_add(name="Basis")
    shape = obj.shape_key_add(name=f"Bulge {axis}", from_mix=False)
    for point in shape.data:
        point.co[axis] += 0.5 - 0.6 * (point.co.x**2 + point.co.y**2)
    return shape


def half_box(pen):
    """It touches the plane that a Mirror modifier welds at."""
    box = pen.box(rotation_euler=(0.5, 0, 0.1))
    box.data.transform(Matrix.Scale(0.7, 4) @ Matrix.Translation((0.5, 0, 0)))
    return box


@exhibit()
def skin(pen):
    pen.skin(pen.sheet(), pen.rig(2))


@exhibit(khronos=False)
def mirrored_skin(pen):
    pen.skin(pen.box(scale=(-1, 1, 1)), pen.rig())


@exhibit(khronos=False)
def mirrored_rig(pen):
    box, rig = pen.box(), pen.rig(scale=(1, -1, 1))
    box.parent, box.location = rig, (0, 0, 0)
    pen.skin(box, rig)


@exhibit(khronos=False)
def mirror_after_the_armature(pen):
    box = half_box(pen)
    pen.skin(box, pen.rig())
    box.vertex_groups.new(name="Bone0.R")
    modify(box, "MIRROR")


@exhibit(khronos=False)
def mirror_about_an_object_after_the_armature(pen):
    box = pen.box((0.5, 0.3, 0), scale=(0.5, 0.5, 0.5))
    pen.skin(box, pen.rig())
    modify(box, "MIRROR", use_axis=(True, True, False), mirror_object=pen.add(None))


@exhibit(khronos=False)
def mirror_before_the_armature(pen):
    box = half_box(pen)
    modify(box, "MIRROR", use_mirror_vertex_groups=False)
    pen.skin(box, pen.rig())


@exhibit(INEXACT, khronos=False)
def array_after_the_armature(pen):
    box = pen.box(scale=(0.5, 0.5, 0.5))
    pen.skin(box, pen.rig())
    modify(box, "ARRAY")


@exhibit(INEXACT, khronos=False)
def preserve_volume(pen):
    pen.skin(pen.sheet(), pen.rig(2)).use_deform_preserve_volume = True


@exhibit(INEXACT, khronos=False)
def six_bones_on_a_vertex(pen):
    sheet, rig = pen.sheet(), pen.rig(6)
    key(rig.pose.bones[1], "location", (0, 0, 0), (0.5, 0, 0))
    pen.skin(sheet, rig)


@exhibit(INEXACT, khronos=False)
def rig_that_leaves_its_mesh_behind(pen):
    sheet, rig = pen.sheet(), pen.rig(2)
    pen.skin(sheet, rig)
    key(rig, "rotation_euler", (0, 0, 0), (0, 0, 1))


@exhibit()
def inverse_kinematics(pen):
    sheet, rig, target = pen.sheet(), pen.rig(2), pen.add(None)
    key(target, "location", pen.at + (0.9, 0.1, 0), pen.at + (0.4, 0.6, 0.2))
    rig.pose.bones[1].constraints.new("IK").target = target
    pen.skin(sheet, rig)


@exhibit()
def parented_to_a_bone(pen):
    box, rig = pen.box(scale=(0.6, 0.6, 0.6)), pen.rig()
    box.parent, box.parent_type, box.parent_bone = rig, "BONE", "Bone0.L"
    box.location = (0, -0.8, 0)


@exhibit(khronos=False)
def skin_in_a_collection(pen):
    sheet, rig = pen.sheet(), pen.rig(2)
    pen.skin(sheet, rig)
    key(collected(pen, sheet, rig), "rotation_euler", (0, 0, 1), (0, 0.3, 2))


@exhibit(khronos=False)
def skin_that_appears(pen):
    sheet = pen.sheet()
    pen.skin(sheet, pen.rig(2))
    key(sheet, "hide_render", True, False)


@exhibit()
def shape_key(pen):
    key(bulge(pen.sheet()), "value", 0, 1)


@exhibit()
def still_shape_key(pen):
    bulge(pen.sheet()).value = 0.7


@exhibit(khronos=False)
def shape_keys_mirrored_and_smooth(pen):
    sheet = pen.sheet(scale=(-1, 1, 1))
    sheet.data.shade_smooth()
    bulge(sheet, 0).value = 0.6
    bulge(sheet).driver_add("value").driver.expression = "frame / 7"
    modify(sheet, "SUBSURF", render_levels=1)


@exhibit()
def shape_key_on_a_skin(pen):
    sheet = pen.sheet()
    key(bulge(sheet), "value", 0, 1)
    pen.skin(sheet, pen.rig())


@exhibit(khronos=False)
def shape_key_that_is_unmuted(pen):
    shape = bulge(pen.sheet())
    shape.value = 1
    key(shape, "mute", True, False)


@exhibit(khronos=False)
def shape_key_that_is_muted_beside_another(pen):
    sheet = pen.sheet()
    first, second = bulge(sheet), bulge(sheet, 0)
    first.value = second.value = 1
    key(first, "mute", False, True)


@exhibit(khronos=False)
def shape_key_with_a_keyed_range_and_a_group(pen):
    sheet = pen.sheet()
    shape = bulge(sheet)
    sheet.vertex_groups.new(name="Half").add(range(30), 0.8, "ADD")
    shape.vertex_group = "Half"
    key(shape, "value", 0, 1)
    key(shape, "slider_max", 1, 0.4)


@exhibit(khronos=False)
def only_one_shape_key(pen):
    sheet = pen.sheet()
    bulge(sheet).value = 0
    key(bulge(sheet, 0), "value", 0, 1)
    sheet.active_shape_key_index, sheet.show_only_shape_key = 1, True


@exhibit("Show Only Shape Key is keyed", khronos=False)
def only_one_shape_key_at_times(pen):
    sheet = pen.sheet()
    bulge(sheet).value, sheet.active_shape_key_index = 0, 1
    key(sheet, "show_only_shape_key", False, True)


@exhibit("changes shape", khronos=False)
def absolute_shape_keys(pen):
    sheet = pen.sheet()
    bulge(sheet)
    sheet.data.shape_keys.use_relative = False
    key(sheet.data.shape_keys, "eval_time", 0, 10)
