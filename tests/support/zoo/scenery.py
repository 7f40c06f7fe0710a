"""What has no surface of its own: hair, fog, lamps and cameras."""

from functools import partial

import bpy
import numpy as np

from .materials import RED
from .pen import collected, exhibit, geometry_nodes, key, modify

unseen = partial(exhibit, khronos=False, shows=None)


def lamp(pen, kind, **settings):
    light = bpy.data.lights.new(pen.name, kind)
    for name, value in ({"use_shadow": False} | settings).items():
        setattr(light, name, value)
    pen.add(light)
    return light


def camera(pen, **settings):
    lens = bpy.data.cameras.new(pen.name)
    for name, value in settings.items():
        setattr(lens, name, value)
    pen.add(lens)
    return lens


@unseen("Hair curves")
def hair_curves(pen):
    hair = bpy.data.hair_curves.new(pen.name)
    hair.add_curves([2])
    pen.add(hair)


@unseen("render as hair")
def hair_particles(pen):
    settings = modify(pen.sheet(cuts=1), "PARTICLE_SYSTEM").particle_system.settings
    settings.type, settings.count, settings.hair_length = "HAIR", 2, 0.1


@unseen("Grease Pencil")
def grease_pencil(pen):
    bpy.ops.object.grease_pencil_add(type="STROKE", location=pen.at)
    bpy.context.object.name, bpy.context.object.scale = pen.name, (0.1, 0.1, 0.1)


@unseen("Point clouds")
def points_from_geometry_nodes(pen):
    geometry_nodes(pen.sheet(), lambda tree, _: tree.nodes.new("GeometryNodePoints").outputs[0])


@unseen("Volumes")
def fog(pen):
    pen.card()
    pen.output(pen.node("VolumeScatter"), "Volume")


@unseen("with its shadow")
def shadow_only(pen):
    pen.box(visible_camera=False)


@exhibit("holdout is black", khronos=False, shows="colour")
def holdout(pen):
    pen.card(RED).is_holdout = True


@unseen(player="spot lamp as a point")
def spot_lamp(pen):
    lamp(pen, "SPOT", spot_size=1, spot_blend=0.3, use_custom_distance=True, cutoff_distance=7)


@unseen(player="spot lamp as a point")
def lamp_in_a_collection(pen):
    bulb = pen.add(bpy.data.lights.new(pen.name, "SPOT"), (1, 0, 0))
    key(collected(pen, bulb), "rotation_euler", (0, 0, 0), (0, 0, np.pi / 2))


@unseen("area lamp")
def area_lamp(pen):
    lamp(pen, "AREA")


@unseen(player="cast shadows only")
def lamp_with_shadows(pen):
    lamp(pen, "POINT", use_shadow=True, color=(1, 0.5, 0.2))


@unseen(glb="a lamp's light")
def keyed_lamp(pen):
    key(lamp(pen, "POINT"), "energy", 1, 20)


@unseen(player="in perspective")
def orthographic_camera(pen):
    camera(pen, type="ORTHO")


@unseen("panoramic")
def panoramic_camera(pen):
    camera(pen, type="PANO")


@unseen("shift")
def shifted_camera(pen):
    camera(pen, shift_y=0.2)


@unseen("Depth of field")
def depth_of_field(pen):
    camera(pen).dof.use_dof = True


@unseen(glb="keyed lens")
def keyed_lens(pen):
    key(camera(pen), "lens", 20, 80)
