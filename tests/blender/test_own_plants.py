"""Make Canopy, Make Species, image slots, and the Glade look."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_mesh,
    add_plane,
    add_sphere,
    imported,
    new_image,
    on_a_farm,
    select,
    state_of,
    textured,
)
from glades import (
    attribute,
    change,
    differing,
    empty_scene,
    ground_height,
    look_from,
    only,
    render,
    with_role,
    world_points,
)

from glade.glade_addon import scene as glade
from glade.glade_addon.authoring.look import notes_on
from glade.glade_addon.errors import InputError

RED, CLEAR = (1, 0.1, 0.1, 1), (1, 0.1, 0.1, 0)


def build_tree():
    add_box("Trunk", location=(30, 0, 2), scale=(0.5, 0.5, 4)).data.materials.append(
        textured(new_image([[RED] * 2] * 2))
    )
    add_sphere("Crown", 2, location=(30, 0, 5))


def canopy_of(envelope):
    select(envelope)
    bpy.ops.glade.make_canopy()
    return next(part for part in envelope.children if part["glade_role"] == "canopy")


def outwardness(crown, centre):
    away = world_points(crown) - centre
    return (attribute(crown, "envelope_normal") * away).sum(1) / np.linalg.norm(away, axis=1)


@pytest.mark.every_blender
def test_a_canopy_fills_an_imported_mesh_and_follows_it_without_the_addon(tmp_path):
    bring = imported(build_tree, tmp_path, "fbx")
    scene = empty_scene()
    crown = canopy_of(bring()["Crown"])
    name = crown.name
    assert 1.5 < np.median(np.linalg.norm(world_points(crown) - (30, 0, 5), axis=1)) < 2.2
    assert outwardness(crown, (30, 0, 5)).mean() > 0.95
    with on_a_farm(scene, tmp_path) as scene:
        envelope = scene.objects["Crown"]
        for vertex in envelope.data.vertices:
            vertex.co.y += 300  # Upward, in centimetres.
        envelope.data.update()
        assert world_points(scene.objects[name]).mean(axis=0) == pytest.approx((30, 0, 8), abs=0.2)


@pytest.mark.quick
def test_odd_envelopes_give_a_crown_or_a_reason():
    empty_scene()
    inside_out, open_bowl = add_sphere("Inside Out"), add_sphere("Bowl")
    inside_out.data.flip_normals()
    shape = bmesh.new()
    shape.from_mesh(open_bowl.data)
    bmesh.ops.delete(shape, geom=[v for v in shape.verts if v.co.z < -0.1])
    shape.to_mesh(open_bowl.data)
    for envelope in (inside_out, open_bowl, add_sphere("Mirrored", scale=(-1, 1, 1))):
        assert outwardness(canopy_of(envelope), 0).mean() > 0.85, envelope.name
    flat = canopy_of(add_plane(rotation_euler=(np.pi, 0, 0)))
    assert attribute(flat, "envelope_normal")[:, 2].min() > 0.99
    assert np.isfinite(attribute(flat, "crown_rise")).all()
    with pytest.raises(RuntimeError, match="'Nothing' has no faces"):
        canopy_of(add_mesh("Nothing", lambda shape: None))


def test_a_species_is_scattered_sways_takes_snow_and_serves_in_another_file(tmp_path):
    bring = imported(build_tree, tmp_path, "glb")
    scene = only("terrain", "sky", "wind", "weather", weather__drops=0, wind__strength=4.0)
    parts = bring()
    before, names = state_of(parts.values()), [part.name for part in parts.values()]
    select(parts["Crown"], parts["Trunk"])
    bpy.ops.glade.make_species(name="Lollipop", kind="tree", count=5, leaves="blossom")
    with on_a_farm(scene, tmp_path) as scene:
        assert state_of(scene.objects[name] for name in names) == before
        trees = with_role(scene, "tree")
        assert len(trees) == 5
        x, y, z = trees[0].location
        assert z == pytest.approx(ground_height(scene, x, y), abs=2e-3)
        for obj in scene.objects:
            obj.hide_render |= obj.type != "LIGHT" and obj != trees[0]
        look_from(scene, (x, y - 12, z + 8), (x, y, z + 4))
        scene.eevee.use_shadows, scene.render.film_transparent = False, True
        calm = render(scene, tmp_path, (64, 64))
        scene.frame_set(30)
        blown = render(scene, tmp_path, (64, 64))
        assert differing(calm, blown) > 0.02
        assert blown[43:47, 28:36, 0].max() > 2 * blown[43:47, 28:36, 2].max(), "its red trunk"
        glade.write_values(glade.find_root(scene), {"weather.snow_cover": 1.0})
        assert render(scene, tmp_path, (64, 64))[:28, :, 1].sum() > 1.05 * blown[:28, :, 1].sum()

    scene = only("terrain")
    with bpy.data.libraries.load(str(tmp_path / "job.blend"), assets_only=True) as (offered, taken):
        assert offered.collections == ["Lollipop"]
        taken.collections = offered.collections
    bpy.ops.glade.scatter_species(name="Lollipop", count=3)
    found = bpy.context.evaluated_depsgraph_get().object_instances
    sizes = [len(each.object.data.polygons) for each in found if each.is_instance]
    assert len(sizes) == 6
    assert max(sizes) > 1000


def test_the_same_steps_scatter_a_species_alike_and_a_second_one_elsewhere():
    def places(species):
        scene = only("terrain")
        for _ in range(species):
            select(add_box())
            bpy.ops.glade.make_species(name="Crate", kind="prop", count=4)
        return {plant.location[:] for plant in with_role(scene, "plant")}

    one, two = places(1), places(2)
    assert one < two
    assert (len(one), len(two)) == (4, 8)


@pytest.mark.parametrize(
    ("link", "section", "values", "subject"),
    [
        ("leaf_image", "trees", {"trees__count": 1, "trees__leaf_density": 0.2}, (6, 6, 6)),
        ("card_image", "grass", {"grass__style": "cards"}, (0, -10, 0)),
        ("petal_image", "flowers", {"flowers__size": 1.0}, (0, -8, 0)),
        ("ground_image", "terrain", {}, (0, 0, 0)),
    ],
)
def test_an_image_slot_shows_its_image(tmp_path, link, section, values, subject):
    scene = only(section, "sky", **values)
    image = glade.find_root(scene)[f"own_{link}"] = new_image([[(1, 0, 1, 1)] * 2] * 2)
    glade.rebuild(scene)
    look_from(scene, np.add(subject, (0, -9, 5)), subject)
    scene.eevee.use_shadows = False
    red, green, blue = render(scene, tmp_path, (48, 48)).transpose(2, 0, 1)
    assert ((red > 2 * green) & (blue > 2 * green)).mean() > 0.01
    image.name = "Renamed"
    assert glade.edited_parts(scene) == ([], [])


def test_a_missing_image_is_named():
    scene = only("terrain")
    image = glade.find_root(scene)["own_leaf_image"] = bpy.data.images.new("Ivy", 1, 1)
    image.source, image.filepath = "FILE", "//gone.png"
    with pytest.raises(InputError, match=r"'Ivy'.*gone\.png.*missing"):
        glade.rebuild(scene)


def build_character():
    material = textured(new_image([[RED, CLEAR]] * 2), alpha=True)
    nodes, links = material.node_tree.nodes, material.node_tree.links
    bumps, normal = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeNormalMap")
    bumps.image = new_image([[(0.5, 0.02, 0.6, 1)] * 2, [(0.5, 0.98, 0.6, 1)] * 2], "Bumps")
    bumps.image.colorspace_settings.is_data, bumps.interpolation = True, "Closest"
    links.new(bumps.outputs[0], normal.inputs["Color"])
    links.new(normal.outputs[0], nodes["Principled BSDF"].inputs["Normal"])
    cape = add_plane("Cape", 1, location=(0, 0, 9), rotation_euler=(np.pi / 2, 0, 0))
    cape.data.materials.append(material)


@pytest.mark.every_blender
def test_the_look_keeps_textures_normal_maps_and_alpha_and_is_reverted_exactly(tmp_path):
    bring = imported(build_character, tmp_path, "glb")
    scene = only("sky", sky__hour=12.0, sky__clouds=0.0)
    parts = bring()
    bare = add_box("Bare", location=(50, 0, 0))
    twin = bare.copy()
    scene.collection.objects.link(twin)
    before, materials = state_of([*parts.values(), bare, twin]), len(bpy.data.materials)
    select(bare, twin, parts["Holder"])
    bpy.ops.glade.apply_look()
    bpy.ops.glade.apply_look()
    with on_a_farm(scene, tmp_path) as scene:
        look_from(scene, (0, -2.5, 9), (0, 0, 9))
        scene.eevee.use_shadows = False
        picture = render(scene, tmp_path, (48, 48))
        lit, shaded, clear = picture[14, 14], picture[34, 14], picture[14, 34]
        assert lit[0] > 1.2 * shaded[0], "the normal map turns the lower half from the sun"
        assert shaded[0] > 0.4 > 2 * shaded[1], "the shade is tinted, not black"
        assert clear[2] > clear[0], "the sky shows through"
    bpy.ops.glade.revert_look()
    assert (
        state_of(obj for obj in scene.objects if "glade_role" not in obj and obj.type != "CAMERA")
        == before
    )
    assert len(bpy.data.materials) == materials


@pytest.mark.every_blender
def test_the_look_names_what_it_cannot_do(tmp_path):
    empty_scene()
    image = bpy.data.images.new("Skin", 1, 1)
    image.source, image.filepath = "FILE", "//gone.png"
    obj = add_box("Hero")
    obj.data.uv_layers.remove(obj.data.uv_layers[0])
    obj.data.materials.append(textured(image))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "hero.blend"), copy=True)
    select(obj)
    bpy.ops.glade.apply_look()
    assert obj.material_slots[0].material.name == "Textured (Glade)"
    change(bpy.context.scene, seed=2)

    scene = empty_scene()
    with bpy.data.libraries.load(str(tmp_path / "hero.blend"), link=True) as (_, taken):
        taken.objects = ["Hero"]
    scene.collection.objects.link(taken.objects[0])
    select(taken.objects[0])
    for operator in (bpy.ops.glade.apply_look, bpy.ops.glade.make_canopy):
        with pytest.raises(RuntimeError, match="'Hero' is linked"):
            operator()
    assert glade.find_root(scene) is None
    notes = notes_on(taken.objects[0])
    assert ["missing" in notes[0], "no UV map" in notes[1]] == [True, True]
