"""Translated groups give the values that Blender gives, and read like code."""

import re

import bpy
import numpy as np
import pytest
from glades import empty_scene, grow, with_key
from hypothesis import given
from hypothesis import strategies as st
from shader_runs import SAMPLES, WAYS, in_cycles, sockets

from glade.glade_addon import scene as glade
from glade.glade_addon.errors import InputError
from glade.glade_addon.geometry.maths import stream, unit
from glade.glade_addon.systems.build import Build
from glade.node_groups.translate import GLSL, Reader, shading_groups, write_source
from glade.node_groups.translate.names import Names

pytestmark = pytest.mark.every_blender

SOCKET_TYPES = {"VALUE": "NodeSocketFloat", "VECTOR": "NodeSocketVector", "RGBA": "NodeSocketColor"}


def in_use(node_sockets):
    return [socket for socket in node_sockets if socket.enabled]


class Sketch:
    """A group, made node by node as an artist would."""

    def __init__(self, name):
        self.group = bpy.data.node_groups.new(name, "ShaderNodeTree")
        self.start, self.end = self.add("NodeGroupInput"), self.add("NodeGroupOutput")

    def add(self, kind, *feeds, **properties):
        node = self.group.nodes.new(kind)
        for name, value in properties.items():
            setattr(node, name, value)
        for feed, socket in zip(feeds, in_use(node.inputs), strict=False):
            if isinstance(feed, bpy.types.NodeSocket):
                self.group.links.new(feed, socket)
            else:
                socket.default_value = feed
        return node

    def math(self, operation, *feeds, **properties):
        return self.add("ShaderNodeMath", *feeds, operation=operation, **properties).outputs[0]

    def takes(self, kind="VALUE", name="In"):
        self.group.interface.new_socket(name, socket_type=SOCKET_TYPES[kind])
        return self.start.outputs[-2]

    def gives(self, source, name="Out"):
        socket_type = SOCKET_TYPES[source.type]
        self.group.interface.new_socket(name, in_out="OUTPUT", socket_type=socket_type)
        self.group.links.new(source, self.end.inputs[-2])
        return self.group


def round_one_node(kind, **properties):
    # The name seeds the samples, and a data-block's own text holds its address in memory.
    words = [str(getattr(value, "name", value)) for value in properties.values()]
    sketch = Sketch(" ".join([kind, *words]))
    node = sketch.add(kind, **properties)
    for socket in in_use(node.inputs):
        sketch.group.links.new(sketch.takes(socket.type, socket.name), socket)
    for socket in in_use(node.outputs):
        sketch.gives(socket)
    return sketch.group


def each_choice(kind, name, **properties):
    """One group for each choice that this Blender offers."""
    choices = getattr(bpy.types, kind).bl_rna.properties[name].enum_items.keys()
    return [round_one_node(kind, **properties, **{name: choice}) for choice in choices]


def ramp(interpolation):
    group = round_one_node("ShaderNodeValToRGB", label=interpolation)
    stops = group.nodes["Color Ramp"].color_ramp
    stops.interpolation, stops.elements.new(0.4).color = interpolation, (0.5, 0.3, 0.4, 0.8)
    return group


def seeded(groups, draw):
    return {
        group: np.array(
            [draw(stream(0, f"{group.name} {at}"), item) for at, item in enumerate(inputs)]
        ).reshape(-1, SAMPLES, 3)
        for group in groups
        for inputs in [sockets(group, "INPUT")]
    }


def plausible(rng, socket):
    if socket.socket_type != "NodeSocketVector":
        return rng.uniform(0.05, 1.5, (SAMPLES, 3))
    is_place = socket.name in ("Position", "Origin")
    return unit(rng.normal(size=(SAMPLES, 3))) * (8 if is_place else 1)


def awkward(rng, socket):
    """Random values, then zeros, ones and negative whole numbers, where guards decide."""
    if socket.socket_type == "NodeSocketColor":
        values = rng.uniform(0, 1, (SAMPLES, 3))
        values[:8] = rng.choice([0, 0.25, 1], (8, 3))
        return values
    values = rng.uniform(-2, 2, (SAMPLES, 3))
    values[:16] = rng.choice([-3, -2, 0, 0, 1, 0.5], (16, 3))
    values[0] = 0
    return values


def unit_range(rng, socket):
    return rng.uniform(0, 1, (SAMPLES, 3))


def assert_same_values(inputs, folder):
    expected = in_cycles(inputs, folder)
    assert np.mean([np.ptp(values) > 0 for values in expected.values()]) > 0.8
    faults = []
    for way in WAYS:
        for group, values in way(inputs, folder).items():
            wrong = np.argwhere(~np.isclose(values, expected[group], rtol=0, atol=1e-3))
            if len(wrong):
                output, sample, _ = wrong[0]
                faults.append(
                    f"{group.name} {way.__name__}: {values[output, sample]}, but Blender gives "
                    f"{expected[group][output, sample]} for {inputs[group][:, sample].tolist()}"
                )
    assert not faults, "\n".join(faults)


def glsl(*groups):
    reader = Reader()
    return write_source([reader.function(group) for group in groups], GLSL).text


@pytest.fixture(autouse=True)
def scene():
    return empty_scene()


def test_every_shading_group_gives_its_nodes_values(tmp_path):
    scene = grow(grass__enabled=False, trees__enabled=False)
    root = glade.find_root(scene)
    library = Build(scene, root, glade.read_recipe(root)).library
    groups = [library.group(group) for group in shading_groups()]
    assert with_key(groups, "cel_bands")
    assert not with_key(groups, "to_glade_space")
    assert_same_values(seeded(groups, plausible), tmp_path)


def test_every_operation_gives_blenders_values(tmp_path):
    groups = [
        *each_choice("ShaderNodeMath", "operation"),
        round_one_node("ShaderNodeMath", operation="ADD", use_clamp=True),
        *each_choice("ShaderNodeVectorMath", "operation"),
        *each_choice("ShaderNodeClamp", "clamp_type"),
        round_one_node("ShaderNodeMix", data_type="FLOAT"),
        round_one_node("ShaderNodeMix", data_type="FLOAT", clamp_factor=False),
        *each_choice("ShaderNodeMix", "factor_mode", data_type="VECTOR"),
        *each_choice("ShaderNodeMix", "blend_type", data_type="RGBA"),
        round_one_node("ShaderNodeMix", data_type="RGBA", blend_type="ADD", clamp_result=True),
        round_one_node("ShaderNodeMixRGB", blend_type="OVERLAY"),
        round_one_node("ShaderNodeSeparateXYZ"),
        round_one_node("ShaderNodeCombineXYZ"),
        *(round_one_node("ShaderNodeSeparateColor", mode=mode) for mode in ("RGB", "HSV", "HSL")),
        *each_choice("ShaderNodeMapRange", "interpolation_type", clamp=False),
        *each_choice("ShaderNodeMapRange", "interpolation_type", data_type="FLOAT_VECTOR"),
        round_one_node("ShaderNodeMapRange", clamp=True),
    ]
    bounded = [round_one_node("ShaderNodeCombineColor", mode=m) for m in ("RGB", "HSV", "HSL")]
    # Beyond their domain EEVEE, which the translator follows, differs from Cycles.
    bounded += [group for group in groups if group.name.endswith(("ARCSINE", "ARCCOSINE"))]
    colour_nodes = ("ShaderNodeRGBToBW", "ShaderNodeInvert", "ShaderNodeHueSaturation")
    bounded += [*map(round_one_node, colour_nodes), ramp("LINEAR"), ramp("CONSTANT")]
    inputs = seeded(groups, awkward) | seeded(bounded, unit_range)
    inputs |= seeded(each_choice("ShaderNodeMapping", "vector_type"), plausible)
    assert_same_values(inputs, tmp_path)


def test_images_are_sampled_as_blender_does(tmp_path):
    image = bpy.data.images.new("Spots", 5, 3, alpha=True, float_buffer=True, is_data=True)
    image.alpha_mode = "CHANNEL_PACKED"
    image.pixels.foreach_set(stream(0, "spots").random(60, np.float32))
    image.pack()

    def group(interpolation, extension):
        options = {"image": image, "interpolation": interpolation, "extension": extension}
        return round_one_node("ShaderNodeTexImage", **options)

    def beyond_the_edges(rng, socket):
        values = rng.uniform(-1, 2, (SAMPLES, 3))
        values[::2] %= 1  # Half lie within, or a clipped image would be hit by few.
        return values

    groups = [group("Linear", "REPEAT"), group("Linear", "EXTEND"), group("Closest", "CLIP")]
    groups.append(group("Linear", "MIRROR"))
    panorama = round_one_node("ShaderNodeTexEnvironment", image=image)
    assert_same_values(seeded(groups, beyond_the_edges) | seeded([panorama], plausible), tmp_path)


def conversions():
    for source in SOCKET_TYPES:
        sketch = Sketch(f"From {source}")
        given = sketch.takes(source)
        sketch.gives(sketch.math("ADD", given, 1))
        sketch.gives(sketch.add("ShaderNodeVectorMath", given, (1, 2, 3)).outputs[0])
        yield sketch.gives(sketch.add("ShaderNodeSeparateColor", given).outputs[1])


def rewired():
    sketch = Sketch("Reroutes")
    rerouted = sketch.add("NodeReroute", sketch.add("NodeReroute", sketch.takes()).outputs[0])
    yield sketch.gives(sketch.math("SINE", rerouted.outputs[0]))

    sketch = Sketch("Muted node")
    muted = sketch.math("MULTIPLY", sketch.takes(), 5, mute=True)
    yield sketch.gives(sketch.math("ADD", muted, 1))

    sketch = Sketch("Muted node of a kind that is not translated")
    muted = sketch.add("ShaderNodeGamma", sketch.takes("RGBA"), 2, mute=True)
    yield sketch.gives(muted.outputs[0])

    sketch = Sketch("Muted link")
    total = sketch.math("ADD", sketch.takes(), 0.25)
    sketch.group.links.new(sketch.takes(), total.node.inputs[1]).is_muted = True
    yield sketch.gives(total)

    sketch = Sketch("Minus signs in a row")
    negated = sketch.math("MULTIPLY", sketch.math("MULTIPLY", sketch.takes(), -1), -1)
    other = sketch.math("MULTIPLY", sketch.takes(), -1)
    yield sketch.gives(sketch.math("SUBTRACT", negated, other))

    sketch = Sketch("Constants")
    number, colour = sketch.add("ShaderNodeValue"), sketch.add("ShaderNodeRGB")
    number.outputs[0].default_value, colour.outputs[0].default_value = -0.3, (0.1, 0.5, 0.9, 1)
    difference = sketch.math("SUBTRACT", sketch.takes(), number.outputs[0])
    sketch.gives(
        sketch.math("MULTIPLY", sketch.math("MULTIPLY", number.outputs[0], -1), difference)
    )
    yield sketch.gives(colour.outputs[0])


def oddly_named():
    inner = Sketch("float")
    inner.group.description = "Ends in a backslash \\"
    sine = inner.math("SINE", inner.takes(name="sin"), label="in")
    inner.gives(sine, name="sin")
    inner.gives(inner.math("ADD", inner.takes(name="gl_Position"), sine), name='2 "a"/b__c')
    yield inner.group

    for word in ("light", "Instance", "lerp", "fract", "half3", "Matrix"):
        keyword = Sketch(word)
        call = keyword.add("ShaderNodeGroup", keyword.takes(name=word), node_tree=inner.group)
        yield keyword.gives(call.outputs[0])

    outer = Sketch("林间 Böe")
    call = outer.add("ShaderNodeGroup", node_tree=inner.group)
    call.inputs[1].default_value = 0.7
    call.parent = outer.add("NodeFrame", label="Two\nlines */ \\")
    outer.group.links.new(outer.takes(name=""), call.inputs[0])
    yield outer.gives(outer.math("MULTIPLY", *call.outputs, label="林间 Böe"))


@pytest.mark.quick
def test_conversions_rewiring_and_odd_names_change_no_value(tmp_path):
    assert_same_values(seeded([*conversions(), *rewired(), *oddly_named()], plausible), tmp_path)


def test_a_group_reads_as_the_artist_drew_it():
    sketch = Sketch("Soft Glow")
    sketch.group.description = "Brightens toward the rim."
    rim = sketch.math("SUBTRACT", 1, sketch.takes(name="Facing"), label="Rim")
    rim.node.parent = sketch.add("NodeFrame", label="The edge")
    sketch.gives(sketch.math("DIVIDE", sketch.math("ADD", rim, 0.1), 4))
    sketch.add("ShaderNodeTexNoise")
    assert glsl(sketch.group).endswith(
        "// Brightens toward the rim.\n"
        "float soft_glow(float facing) {\n"
        "    // The edge\n"
        "    float rim = 1.0 - facing;\n"
        "    return (rim + 0.1) / 4.0;\n"
        "}\n"
    )


@given(st.lists(st.text() | st.sampled_from(["in", "vec3", "a", "A", "a 2", "gl", "_"])))
def test_any_names_become_distinct_identifiers(names):
    scope = Names(GLSL.reserved)
    claimed = [scope.claim(name) for name in names]
    assert len(set(claimed) - GLSL.reserved) == len(names)
    assert all(re.fullmatch("(?!gl_)[a-z](_?[a-z0-9])*", name) for name in claimed)


@pytest.mark.parametrize(
    ("kind", "properties", "reason"),
    [
        ("ShaderNodeTexNoise", {}, "Noise Texture"),
        ("ShaderNodeNewGeometry", {}, "Geometry"),
        ("ShaderNodeTexImage", {}, "needs an image"),
        ("ShaderNodeTexImage", {"projection": "BOX"}, "projection is BOX"),
    ],
)
def test_another_node_is_an_error_that_names_it_and_its_group(kind, properties, reason):
    inner, outer = Sketch("My Inner"), Sketch("My Outer")
    inner.gives(inner.add(kind, label="Speckles", **properties).outputs[0])
    outer.gives(outer.add("ShaderNodeGroup", node_tree=inner.group).outputs[0])
    with pytest.raises(InputError, match=f"'Speckles' in the group 'My Inner'.*{reason}"):
        glsl(outer.group)
