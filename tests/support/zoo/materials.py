"""Textures, nodes and shaders."""

from functools import partial
from pathlib import Path

import bpy
import numpy as np
from PIL import Image

from glade.glade_addon.blender.meshes import read_attribute, write_attribute

from .pen import EXHIBITS, Exhibit, exhibit, modify

RED, BLUE, GREY = (0.9, 0.1, 0.1, 1), (0.1, 0.2, 0.9, 1), (0.5, 0.5, 0.5, 1)
colour = partial(exhibit, shows="colour")
# Blender's own exporter gives these one flat colour, or the bare image.
beyond_khronos = partial(colour, khronos=False)
# The player lights these as the master material, which the report says.
shaded = partial(exhibit, shows=None, player="master material")


def half_clear():
    pixels = np.ones((4, 4, 4))
    pixels[:2, :2] = pixels[2:, 3] = (0, 0, 0, 1)
    return pixels


def paint(obj, name="Paint", domain="POINT", alpha=1):
    corners = np.array([(1, 0, 0, alpha), (0, 1, 0, alpha), (0.2, 0.2, 1, 1), (1, 1, 1, 1)], float)
    write_attribute(obj.data, name, corners, domain)
    obj.data.color_attributes.default_color_name = obj.data.color_attributes.active_color_name = (
        name
    )


def second_uv_map(obj):
    turned = read_attribute(obj.data.attributes["UVMap"])[:, ::-1] * 0.5
    obj.data.uv_layers.new(name="Second")
    write_attribute(obj.data, "Second", turned, "CORNER")


def settings_group(pen, **inputs):
    group = bpy.data.node_groups.get("glTF Material Output")
    if not group:
        group = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
        for name in ("Occlusion", "Thickness"):
            group.interface.new_socket(name, socket_type="NodeSocketFloat")
    pen.node("Group", node_tree=group, inputs=inputs)


def grouped(pen, build):
    group = bpy.data.node_groups.new(pen.name, "ShaderNodeTree")
    group.interface.new_socket("Colour", in_out="OUTPUT", socket_type="NodeSocketColor")
    group.links.new(build(group), group.nodes.new("NodeGroupOutput").inputs[0])
    return group


@colour()
def flat_colour(pen):
    pen.card(RED)


@colour()
def image(pen):
    pen.card(pen.image())


@colour()
def smooth_image(pen):
    pen.card(pen.image(interpolation="Linear"))


@colour()
def texture_transform(pen):
    pen.card(pen.image(pen.mapped((0.25, 0.5, 0), 0.5, (1.5, 0.75, 1))))


def mapped_in_the_sidebar(kind, **more):
    def build(pen):
        texture = pen.image()
        moved = {"translation": (0.25, 0.4, 0), "rotation": (0, 0, 0.5), "scale": (1.5, 0.75, 1)}
        for name, value in (moved | more | {"vector_type": kind}).items():
            setattr(texture.texture_mapping, name, value)
        pen.card(texture)

    EXHIBITS[f"texture_mapping_{kind.lower()}"] = Exhibit(build, khronos=False, shows="colour")


mapped_in_the_sidebar("POINT", mapping_x="Y", mapping_y="X")
mapped_in_the_sidebar("TEXTURE")
mapped_in_the_sidebar("VECTOR", use_min=True, min=(0.3, 0.3, 0), use_max=True, max=(0.7, 0.7, 1))
mapped_in_the_sidebar("NORMAL")


@beyond_khronos()
def colour_mapping_that_no_render_reads(pen):
    texture = pen.image()
    table = texture.color_mapping
    table.brightness, table.saturation, table.blend_factor, table.use_color_ramp = 0.3, 0, 1, True
    pen.card(texture)


def sequence(pen, **settings):
    """Of three files: red, green and blue."""
    for number, fill in enumerate(("red", "lime", "blue"), 1):
        Image.new("RGB", (4, 4), fill).save(path := Path(bpy.app.tempdir, f"film_{number:04}.png"))
    texture = pen.node("TexImage", image=bpy.data.images.load(str(path)))
    texture.image.source = "SEQUENCE"
    for name, value in ({"frame_duration": 3} | settings).items():
        setattr(texture.image_user, name, value)
    return texture


@exhibit("stays as on the current frame", khronos=False, shows=None)
def image_sequence(pen):
    pen.card(sequence(pen))


@exhibit("is missing", khronos=False, shows=None)
def image_sequence_with_a_gap(pen):
    pen.card(sequence(pen, frame_offset=10))


def wrapped(extension):
    def build(pen):
        pen.card(pen.image(pen.mapped((-0.5, -0.5, 0), 0, (2, 2, 1)), extension=extension))

    EXHIBITS[f"wrap_{extension.lower()}"] = Exhibit(
        build, khronos=extension != "CLIP", shows="colour"
    )


for extension in ("REPEAT", "EXTEND", "MIRROR", "CLIP"):
    wrapped(extension)


@colour()
def second_uv(pen):
    second_uv_map(pen.card(pen.image(pen.node("UVMap", uv_map="Second"))))


@beyond_khronos()
def two_images_on_two_maps(pen):
    second = pen.image(pen.node("UVMap", uv_map="Second"), seed=1)
    second_uv_map(pen.card(pen.multiplied(pen.image(), second)))


@beyond_khronos()
def linear_image(pen):
    texture = pen.image()
    texture.image.colorspace_settings.name = "Linear Rec.709"
    pen.card(texture)


@beyond_khronos()
def generated_coordinates(pen):
    pen.card(pen.image(pen.mapped(source="Generated")))


@beyond_khronos()
def coordinates_of_another_object(pen):
    pen.card()
    coordinates = pen.node("TexCoord", object=pen.add(None, (-1.2, -1.2, -0.5), scale=(3, 3, 3)))
    pen.shade(coordinates.outputs["Object"])


@beyond_khronos()
def box_projection(pen):
    pen.box(scale=(1.5, 1.5, 1.5)).data.materials[0] = pen.material
    pen.shade(pen.image(pen.mapped(source="Generated"), size=2, projection="BOX"))


@beyond_khronos()
def udim_tiles(pen):
    for number, fill in ((1001, "red"), (1002, "blue")):
        Image.new("RGB", (4, 4), fill).save(Path(bpy.app.tempdir, f"tile.{number}.png"))
    image = bpy.data.images.load(str(Path(bpy.app.tempdir, "tile.1001.png")))
    image.source = "TILED"
    image.reload()
    assert len(image.tiles) == 2
    pen.card(pen.node("TexImage", pen.mapped(scale=(2, 1, 1)), image=image, extension="EXTEND"))


@colour()
def vertex_colours(pen):
    paint(pen.card(pen.node("VertexColor", layer_name="Paint")))


@colour()
def corner_colours_times_image(pen):
    mixed = pen.multiplied(pen.image(), pen.node("VertexColor", layer_name="Paint"))
    paint(pen.card(mixed), domain="CORNER")


@beyond_khronos()
def attribute_as_a_number(pen):
    painted = pen.node("Attribute", attribute_name="Paint")
    paint(pen.card(pen.node("Mix", painted, RED, BLUE, data_type="RGBA")))


@beyond_khronos()
def vertex_colours_mix_two_images(pen):
    share = pen.node("VertexColor", layer_name="Paint")
    paint(pen.card(pen.node("Mix", share, pen.image(), pen.image(seed=1), data_type="RGBA")))


@colour()
def alpha_of_the_image(pen):
    pixels = np.random.default_rng(0).random((4, 4, 4))
    pixels[..., 3] = half_clear()[..., 0]
    texture = pen.image(pixels=pixels)
    pen.card(texture, alpha=texture.outputs["Alpha"])


@colour()
def opacity_image(pen):
    pen.card(pen.image(), alpha=pen.image(pixels=half_clear(), data=True))


@beyond_khronos()
def opacity_image_of_another_size(pen):
    pen.card(pen.image(size=2), alpha=pen.image(pixels=half_clear().repeat(2, 0), data=True))


@colour(like_eevee=False)
def unused_alpha(pen):
    pen.card(pen.image(pixels=np.random.default_rng(0).random((4, 4, 4))))


@colour()
def opacity_image_alone(pen):
    pen.card(BLUE, alpha=pen.image(pixels=half_clear(), data=True))


@beyond_khronos()
def opacity_image_that_tiles(pen):
    pen.card(
        pen.image(), alpha=pen.image(pen.mapped(scale=(2, 1, 1)), pixels=half_clear(), data=True)
    )


@colour()
def alpha_clip(pen):
    texture = pen.image(pixels=np.linspace(0, 1, 16).repeat(4).reshape(4, 4, 4))
    pen.card(
        texture, alpha=pen.node("Math", texture.outputs["Alpha"], 0.3, operation="GREATER_THAN")
    )


@colour()
def alpha_blended(pen):
    pen.card(BLUE, alpha=0.4)
    pen.material.surface_render_method = "BLENDED"


@colour()
def alpha_dithered(pen):
    pen.card(BLUE, alpha=0.3)


@colour()
def vertex_alpha(pen):
    painted = pen.node("VertexColor", layer_name="Paint")
    paint(pen.card(painted, alpha=painted.outputs["Alpha"]), alpha=0.1)
    pen.material.surface_render_method = "BLENDED"


@colour()
def node_group(pen):
    texture = pen.image()
    group = grouped(
        pen,
        lambda tree: pen.node(
            "TexImage", tree=tree, image=texture.image, interpolation="Closest"
        ).outputs[0],
    )
    pen.card(pen.node("Group", node_tree=group))


@beyond_khronos()
def colour_correction(pen):
    curves = pen.node(
        "RGBCurve", 1.0, pen.node("BrightContrast", pen.node("Gamma", pen.image(), 0.6), 0.1, 0.4)
    )
    curves.mapping.curves[0].points.new(0.6, 0.2)
    curves.mapping.curves[3].points.new(0.3, 0.5)
    curves.mapping.update()
    pen.card(pen.node("HueSaturation", 0.3, 0.8, 1, 1, curves))


@beyond_khronos()
def ramp_by_position(pen):
    across = pen.node("SeparateXYZ", pen.node("TexCoord").outputs["Object"])
    ramp = pen.node("ValToRGB", across)
    ramp.color_ramp.elements[0].color, ramp.color_ramp.elements[1].position = RED, 0.4
    pen.card(ramp)


@beyond_khronos()
def object_colour(pen):
    card = pen.card(pen.node("ObjectInfo").outputs["Color"])
    card.color, card.scale.x, card.location.x = RED, 0.5, card.location.x - 0.6
    pen.add(card.data, (0.6, 0, 0), color=BLUE, scale=card.scale)


@beyond_khronos()
def noise(pen):
    pen.ball().data.materials.append(pen.material)
    ramp = pen.node("ValToRGB", pen.node("TexNoise", inputs={"Scale": 2.5, "Detail": 0}))
    low, high = ramp.color_ramp.elements
    low.color, low.position, high.position = BLUE, 0.35, 0.65
    pen.shade(ramp)


@beyond_khronos()
def voronoi_in_a_group(pen):
    def cells(tree):
        return pen.node("TexVoronoi", tree=tree, inputs={"Scale": 3}).outputs["Color"]

    inner = grouped(pen, cells)
    outer = grouped(pen, lambda tree: pen.node("Group", tree=tree, node_tree=inner).outputs[0])
    pen.card(
        pen.multiplied(
            pen.node("Group", node_tree=outer), pen.image(pen.mapped(scale=(2, 1, 1)), size=2)
        )
    )


@beyond_khronos()
def checker_on_two_meshes(pen):
    card = pen.card(pen.node("TexChecker", None, RED, BLUE, 3))
    card.scale.y, card.location.y = 0.5, card.location.y - 0.6
    other = pen.sheet(cuts=3, half=0.6, location=pen.at + (0, 0.6, 0))
    other.data.materials.append(pen.material)
    other.data.materials[0] = bpy.data.materials["flat_colour"]
    for face in other.data.polygons[:6]:
        face.material_index = 1


@beyond_khronos()
def checker_on_a_bent_mesh(pen):
    sheet = pen.sheet(half=1)
    sheet.data.materials[0] = pen.material
    modify(sheet, "SIMPLE_DEFORM", deform_method="TAPER", deform_axis="Y", factor=0.8)
    pen.shade(pen.node("TexChecker", None, RED, BLUE, 3))


@beyond_khronos()
def generated_coordinates_on_a_shape_key(pen):
    card = pen.card(pen.image(pen.mapped(source="Generated")))
    card.shape_key_add()
    narrow = card.shape_key_add()
    narrow.data[0].co.x, narrow.value = 0, 1


@beyond_khronos()
def gradient_on_text(pen):
    curve = bpy.data.curves.new(pen.name, "FONT")
    curve.body, curve.size, curve.offset = "H", 3, 0.08
    curve.materials.append(pen.material)
    pen.add(curve, (-1, -1, 0))
    pen.shade(pen.node("TexGradient"))


@beyond_khronos()
def procedural_opacity(pen):
    pen.card(RED, alpha=pen.node("TexChecker", inputs={"Scale": 3}).outputs[1])


@beyond_khronos("stands in for the node 'Layer Weight'")
def layer_weight(pen):
    pen.ball().data.materials.append(pen.material)
    pen.shade(pen.node("LayerWeight").outputs["Facing"])


@exhibit("too fine to bake", khronos=False, shows=None)
def fine_noise(pen):
    pen.card(pen.node("TexNoise", inputs={"Scale": 2000}))


@beyond_khronos("Random has other values")
def random_by_object(pen):
    pen.card(pen.node("ObjectInfo").outputs["Random"])


@beyond_khronos(glb="the side of a face")
def back_faces(pen):
    pen.card(pen.node("NewGeometry").outputs["Backfacing"]).rotation_euler.x = np.pi


@beyond_khronos("is missing")
def missing_image(pen):
    texture = pen.node("TexImage", image=bpy.data.images.new("Gone", 1, 1))
    texture.image.source, texture.image.filepath = "FILE", "//gone.png"
    pen.card(texture)


@shaded()
def metal(pen):
    pen.card(RED, Metallic=0.8, Roughness=0.3, IOR=1.7, Specular_IOR_Level=0.2)


@shaded()
def roughness_and_metal_maps(pen):
    packed = pen.node("SeparateColor", pen.image(data=True))
    pen.card(GREY, Roughness=packed.outputs[1], Metallic=packed.outputs[2])


@shaded()
def roughness_on_the_second_map(pen):
    grey = np.random.default_rng(0).random((4, 4, 1)).repeat(4, axis=2)
    grey[..., 3] = 1
    rough = pen.image(pen.node("UVMap", uv_map="Second"), pixels=grey, data=True)
    second_uv_map(pen.card(pen.image(), Roughness=rough))


@shaded()
def normal_map(pen):
    pen.card(
        GREY, Normal=pen.node("NormalMap", inputs={"Strength": 0.6, "Color": pen.image(data=True)})
    )


@shaded()
def emission_map(pen):
    pen.card(GREY, Emission_Color=pen.image(), Emission_Strength=3)


@shaded()
def occlusion_map(pen):
    pen.card(GREY)
    settings_group(pen, Occlusion=pen.node("SeparateColor", pen.image(data=True)))


@shaded()
def coat_and_sheen(pen):
    coat = pen.node("SeparateColor", pen.image(data=True))
    pen.card(
        GREY,
        Coat_Weight=coat,
        Coat_Roughness=0.2,
        Sheen_Weight=1,
        Sheen_Tint=RED,
        Sheen_Roughness=0.4,
    )


@shaded()
def specular_tint(pen):
    pen.card(GREY, Specular_Tint=pen.image(), Specular_IOR_Level=0.75, Anisotropic=0.5)


@shaded()
def glass(pen):
    pen.card(GREY, Transmission_Weight=0.9, IOR=1.33)
    settings_group(pen, Thickness=0.2)
    pen.output(pen.node("VolumeAbsorption", RED, 2), "Volume")


@exhibit(shows=None)
def emission_shader(pen):
    pen.card()
    pen.output(pen.node("Emission", pen.image(), 2))


@exhibit(shows=None)
def unlit(pen):
    pen.card()
    pen.output(pen.image())


@shaded(khronos=False, glb="lacks normals")
def object_space_normals(pen):
    pen.card(GREY, Normal=pen.node("VectorMath", pen.image(data=True), operation="NORMALIZE"))


@shaded(khronos=False, glb="stands in for the node 'Bump'")
def bump(pen):
    pen.card(GREY, Normal=pen.node("Bump", inputs={"Height": pen.image(data=True)}))


@shaded(khronos=False, glb="subsurface")
def subsurface(pen):
    pen.card(GREY, Subsurface_Weight=0.5)


@shaded(khronos=False, glb="Translucent BSDF")
def translucent(pen):
    pen.card()
    pen.output(pen.node("MixShader", 0.5, pen.node("BsdfDiffuse"), pen.node("BsdfTranslucent")))


@shaded(khronos=False, glb="displacement")
def displacement(pen):
    pen.card(GREY)
    pen.output(pen.node("Displacement", pen.image(data=True)), "Displacement")


@exhibit("no tint", shows=None, khronos=False)
def tinted_transparency(pen):
    pen.card()
    pen.output(pen.node("BsdfTransparent", RED))
