"""Kinds of object, modifiers and instances."""

import bpy

from .pen import collected, exhibit, geometry_nodes, modify


def instanced(tree, points, obj):
    info, instancer = (
        tree.nodes.new(f"GeometryNode{n}") for n in ("ObjectInfo", "InstanceOnPoints")
    )
    info.inputs["Object"].default_value = obj
    instancer.inputs["Scale"].default_value = (0.5, 0.5, 0.5)
    instancer.inputs["Rotation"].default_value = (0.5, 0.5, 0)
    tree.links.new(points, instancer.inputs["Points"])
    tree.links.new(info.outputs["Geometry"], instancer.inputs["Instance"])
    return instancer.outputs[0]


@exhibit()
def flat_faces(pen):
    pen.box()


@exhibit()
def smooth_faces(pen):
    pen.shaped(pen.ball())


@exhibit()
def custom_normals(pen):
    mesh = pen.sheet().data
    mesh.shade_smooth()
    mesh.normals_split_custom_set_from_vertices(
        [(v.co + v.normal).normalized() for v in mesh.vertices]
    )


@exhibit()
def negative_scale(pen):
    pen.box(scale=(-1.5, 1, 1))


@exhibit(khronos=False)
def sheared(pen):
    box = pen.box()
    box.parent, box.location = pen.add(None, scale=(1.6, 0.7, 1)), (0, 0, 0)


@exhibit()
def modifiers(pen):
    box = pen.box(scale=(0.7, 0.7, 0.7))
    modify(box, "BEVEL", width=0.2)
    modify(box, "ARRAY", count=2, relative_offset_displace=(0, 0, 1.1))


@exhibit(khronos=False)
def finer_in_renders(pen):
    box = pen.box(scale=(1.5, 1.5, 1.5))
    modify(box, "SUBSURF", levels=0, render_levels=1)
    modify(box, "WIREFRAME", show_render=False)


@exhibit(khronos=False)
def hidden_in_the_viewport(pen):
    pen.box().hide_viewport = True


@exhibit(khronos=False)
def bevelled_curve(pen):
    curve = bpy.data.curves.new(pen.name, "CURVE")
    spline = curve.splines.new("NURBS")
    spline.points.add(3)
    spline.points.foreach_set("co", (-1, -1, 0, 1, 2, -1, 0, 1, 2, 1, 0, 1, -1, 1, 0, 1))
    spline.use_endpoint_u, curve.dimensions, curve.bevel_depth = True, "3D", 0.25
    curve.resolution_u, curve.render_resolution_u = 1, 8
    pen.shaped(pen.add(curve))


@exhibit()
def text(pen):
    curve = bpy.data.curves.new(pen.name, "FONT")
    curve.body, curve.size, curve.offset = "G", 3, 0.02
    pen.shaped(pen.add(curve, (-1, -1, 0)))


@exhibit(khronos=False)
def metaballs(pen):
    for x in (-0.5, 0.5):
        ball = bpy.data.metaballs.new(pen.name)
        ball.elements.new().radius, ball.resolution, ball.render_resolution = 1, 1, 0.2
        pen.shaped(pen.add(ball, (x, 0, 0)))


@exhibit()
def collection_instance(pen):
    collected(pen, pen.box((0.5, 0, 0))).rotation_euler.z = 1


@exhibit(khronos=False)
def collection_as_it_renders(pen):
    shown, hidden = pen.box((0.6, 0, 0)), pen.box((-0.6, 0, 0), hide_render=True)
    modify(shown, "SUBSURF", show_viewport=False)
    shown.hide_viewport = True
    collected(pen, collected(pen, shown, hidden)).scale = (-1, 1.5, 1)


@exhibit(khronos=False)
def instances_on_vertices(pen):
    sheet = pen.sheet(cuts=1, instance_type="VERTS", show_instancer_for_render=False)
    pen.box(parent=sheet, location=(0, 0, 0), scale=(0.6, 0.6, 0.6))


@exhibit(khronos=False)
def geometry_node_instances(pen):
    sheet, box = pen.sheet(cuts=1), pen.box(hide_render=True)
    geometry_nodes(sheet, lambda tree, points: instanced(tree, points, box))


@exhibit("that the viewport shows", khronos=False)
def instances_that_are_finer_in_renders(pen):
    sheet, box = pen.sheet(cuts=1), pen.box(hide_render=True)
    modify(box, "SUBSURF", levels=0, render_levels=2)
    geometry_nodes(sheet, lambda tree, points: instanced(tree, points, box))


@exhibit(khronos=False)
def particle_instances(pen):
    sheet, box = pen.sheet(cuts=1, show_instancer_for_render=False), pen.box((0, 99, 0))
    settings = modify(sheet, "PARTICLE_SYSTEM").particle_system.settings
    settings.type, settings.count, settings.emit_from, settings.use_emit_random = (
        "HAIR",
        4,
        "VERT",
        False,
    )
    settings.render_type, settings.instance_object, settings.particle_size = "OBJECT", box, 0.15
    settings.display_percentage = 25


@exhibit(khronos=False)
def background_scene(pen):
    box = pen.box()
    pen.scene.background_set = bpy.data.scenes.new(pen.name)
    pen.scene.collection.objects.unlink(box)
    pen.scene.background_set.collection.objects.link(box)
