"""Keys, drivers, constraints and simulations."""

import bpy
from mathutils import Matrix

from .materials import BLUE, RED, grouped
from .pen import collected, exhibit, geometry_nodes, key, modify

FROZEN = "changes shape by something other"
REPAINTED = {"both": "other attributes change", "khronos": False, "shows": None}
BAKED_STILL = {"both": "as it is on the current frame", "khronos": False, "shows": None}
KEYED_COLOUR = {"glb": "keyed colours", "khronos": False, "shows": "colour"}


def spin(obj):
    key(obj, "rotation_euler", (0.5, 0.6, 0.2), (1, 0.2, 1))
    return obj


@exhibit()
def keyed_transform(pen):
    key(spin(pen.box()), "scale", (1, 1, 1), (1.6, 0.5, 1))


@exhibit(khronos=False)
def grows_from_nothing(pen):
    box, parent = pen.box(), pen.add(None)
    box.parent, box.location = parent, (0, 0, 0)
    for frame, size in ((3, 0), (7, 1.3)):
        parent.scale = (size,) * 3
        parent.keyframe_insert("scale", frame=frame)
    key(box, "hide_render", True, False)


@exhibit()
def driver(pen):
    pen.box().driver_add("rotation_euler", 2).driver.expression = "frame / 5"


@exhibit()
def constraint(pen):
    box, target = pen.box(), pen.add(None)
    key(target, "location", pen.at + (1, 0, 1), pen.at + (-1, 2, 1))
    box.constraints.new("DAMPED_TRACK").target = target


@exhibit()
def nla_strip(pen):
    animation = spin(pen.box()).animation_data
    animation.nla_tracks.new().strips.new("Spin", 1, animation.action).scale = 1.5
    animation.action = None


@exhibit(glb="loses the shear", khronos=False)
def moving_shear(pen):
    box, parent = spin(pen.box()), pen.add(None)
    box.parent, box.location = parent, (0, 0, 0)
    box.matrix_parent_inverse[0][0] = 1.7


@exhibit(khronos=False)
def motion_in_a_collection(pen):
    collected(pen, spin(pen.box((0.4, 0, 0)))).rotation_euler.z = 2


@exhibit(FROZEN, khronos=False)
def motion_beside_a_thing_of_glades(pen):
    collected(pen, spin(pen.box()), marker := pen.add(None))
    marker["glade_role"] = "path"


@exhibit(khronos=False)
def appears(pen):
    box = pen.box()
    for path in ("hide_render", "hide_viewport"):
        key(box, path, True, False)


@exhibit(khronos=False)
def vanishes_and_leaves_its_child(pen):
    box = pen.box(scale=(0.8, 0.8, 0.8))
    pen.box(parent=box, location=(1, 0, 0), scale=(0.5, 0.5, 0.5))
    box.driver_add("hide_render").driver.expression = "frame > 4"


@exhibit(khronos=False)
def text_that_appears(pen):
    curve = bpy.data.curves.new(pen.name, "FONT")
    curve.body, curve.size = "H", 3
    key(pen.shaped(pen.add(curve, (-1, -1, 0))), "hide_render", True, False)


@exhibit(khronos=False)
def appears_in_a_collection(pen):
    box = pen.box()
    key(box, "hide_render", True, False)
    collected(pen, box)


@exhibit(**KEYED_COLOUR)
def keyed_colour(pen):
    pen.card()
    key(pen.shade(RED).inputs[0], "default_value", RED, BLUE)


@exhibit(**KEYED_COLOUR)
def driven_colour_in_a_group(pen):
    group = grouped(pen, lambda tree: pen.node("RGB", tree=tree).outputs[0])
    swatch = next(node for node in group.nodes if node.type == "RGB").outputs[0]
    swatch.driver_add("default_value", 0).driver.expression = "frame / 7"
    pen.card(pen.node("Group", node_tree=group))


@exhibit(**KEYED_COLOUR)
def keyed_ramp_after_a_checker(pen):
    ramp = pen.node("ValToRGB", pen.node("TexChecker", inputs={"Scale": 3}).outputs[1])
    key(ramp.color_ramp.elements[0], "color", RED, BLUE)
    pen.card(ramp)


@exhibit(**KEYED_COLOUR)
def scrolling_texture(pen):
    mapping = pen.mapped()
    key(mapping.inputs["Location"], "default_value", (0, 0, 0), (0.5, 0.25, 0))
    pen.card(pen.image(mapping))


@exhibit(**KEYED_COLOUR)
def fades(pen):
    share = pen.node("Value").outputs[0]
    key(share, "default_value", 1, 0.3)
    pen.card(BLUE, alpha=share)


@exhibit(glb="the object's place or colour", khronos=False, shows="colour")
def keyed_object_colour(pen):
    card = pen.card(pen.node("ObjectInfo").outputs["Color"])
    key(card, "color", RED, BLUE)
    pen.skin(card, pen.rig())


@exhibit("as it is on the current frame", khronos=False, shows="colour")
def keyed_noise(pen):
    checker = pen.node("TexChecker")
    key(checker.inputs["Scale"], "default_value", 2, 3)
    pen.card(checker)


def moving_coordinates(pen, **settings):
    anchor = pen.add(None, **settings)
    key(anchor, "location", pen.at, pen.at + (1, 0, 0))
    return pen.node("TexCoord", object=anchor).outputs["Object"]


@exhibit(**BAKED_STILL)
def coordinates_of_a_moving_empty(pen):
    pen.card(pen.node("SeparateXYZ", moving_coordinates(pen)))


@exhibit(**BAKED_STILL)
def gradient_from_a_hidden_moving_empty(pen):
    pen.card(pen.node("TexGradient", moving_coordinates(pen, hide_render=True)))


@exhibit(**BAKED_STILL)
def checker_of_a_keyed_object_colour(pen):
    checker = pen.node("TexChecker", None, pen.node("ObjectInfo").outputs["Color"])
    key(pen.card(checker), "color", RED, BLUE)


@exhibit("once for a mesh", khronos=False, shows=None)
def gradient_that_a_skin_moves_through(pen):
    gradient = pen.node("TexGradient", pen.node("NewGeometry").outputs["Position"])
    pen.skin(pen.card(gradient), pen.rig())


@exhibit("the attribute 'frame_current'", khronos=False, shows=None)
def frame_as_an_attribute(pen):
    pen.card(pen.node("Attribute", attribute_type="VIEW_LAYER", attribute_name="frame_current"))


@exhibit(**REPAINTED)
def keyed_uv_warp(pen):
    key(modify(pen.card(pen.image()), "UV_WARP"), "offset", (0, 0), (0.5, 0))


@exhibit(**REPAINTED)
def keyed_uv_warp_on_a_skin(pen):
    card = pen.card(pen.image())
    key(modify(card, "UV_WARP"), "offset", (0, 0), (0.5, 0))
    pen.skin(card, pen.rig())


@exhibit(**REPAINTED)
def face_attribute_by_time(pen):
    def stored(tree, geometry):
        store = tree.nodes.new("GeometryNodeStoreNamedAttribute")
        store.domain, store.inputs["Name"].default_value = "FACE", "glow"
        key(store.inputs["Value"], "default_value", 0, 1)
        tree.links.new(geometry, store.inputs[0])
        return store.outputs[0]

    geometry_nodes(pen.card(pen.node("Attribute", attribute_name="glow")), stored)


@exhibit(**REPAINTED)
def material_by_time(pen):
    def chosen(tree, geometry):
        choice = tree.nodes.new("GeometryNodeSetMaterial")
        choice.inputs["Material"].default_value = pen.material
        key(choice.inputs["Selection"], "default_value", False, True)
        tree.links.new(geometry, choice.inputs[0])
        return choice.outputs[0]

    pen.shade(RED)
    geometry_nodes(pen.box(), chosen)


@exhibit("the attribute 'heat' is keyed", khronos=False, shows="colour")
def keyed_property(pen):
    card = pen.card(pen.node("Attribute", attribute_type="OBJECT", attribute_name="heat"))
    for frame, heat in ((1, 0.1), (7, 1.0)):
        card["heat"] = heat
        card.keyframe_insert('["heat"]', frame=frame)


@exhibit(FROZEN, khronos=False)
def wave(pen):
    modify(pen.sheet(), "WAVE", width=0.5, speed=0.1)


@exhibit(FROZEN, khronos=False)
def hook(pen):
    sheet, handle = pen.sheet(), pen.add(None)
    key(handle, "location", pen.at, pen.at + (0.3, 0.3, 0.5))
    modify(sheet, "HOOK", object=handle, matrix_inverse=Matrix()).vertex_indices_set([0, 1, 2, 3])


@exhibit(FROZEN, khronos=False)
def geometry_nodes_by_time(pen):
    def moved(tree, geometry):
        clock, move = (tree.nodes.new(f"GeometryNode{n}") for n in ("InputSceneTime", "Transform"))
        tree.links.new(geometry, move.inputs[0])
        tree.links.new(clock.outputs["Seconds"], move.inputs["Translation"])
        return move.outputs[0]

    geometry_nodes(pen.box(), moved)


@exhibit("A simulation", khronos=False, shows=None)
def cloth(pen):
    modify(pen.sheet(cuts=2), "CLOTH")


@exhibit("A simulation", khronos=False, shows=None)
def emitter(pen):
    modify(pen.sheet(cuts=1), "PARTICLE_SYSTEM").particle_system.settings.count = 2
