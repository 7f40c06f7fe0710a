"""The ground's materials and its rock, in the scene, in EEVEE and in exports."""

import bpy
import numpy as np
import pytest
from exports import exported
from glades import (
    attribute,
    change,
    grow,
    look_from,
    only,
    pixel_of,
    read_pixels,
    render,
    with_key,
    with_role,
)

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import write_mesh
from glade.glade_addon.export.png import png
from glade.glade_addon.geometry.painted_masks import ADDED
from glade.glade_addon.rebuild.links import link_property
from glade.glade_addon.rebuild.stored_layers import store_layers
from glade.glade_addon.rebuild.stored_masks import drop_mask, load_mask, save_mask
from glade.glade_addon.systems.layers.settings import Layer
from glade.glade_addon.systems.terrain.shapes import height_field

SPOTS = {"dirt": (-12, 6), "sand": (0, 6), "rock": (12, 6), "moss": (-6, -6), "litter": (6, -6)}


def paint(scene, *names):
    root = glade.find_root(scene)
    for name in names:
        mask = load_mask(root, f"ground/{name}")
        cells = mask.cells_near(np.array(SPOTS[name]), 4.5)
        values = np.zeros((len(cells), 3), np.float32)
        values[:, ADDED] = np.hypot(*(cells * mask.cell - SPOTS[name]).T) < 4.5
        save_mask(root, f"ground/{name}", mask.written(cells, values))
    glade.rebuild(scene)


def blades(scene):
    grown = (attribute(tile, "position") for tile in with_role(scene, "grass"))
    return np.vstack([each for each in grown if len(each)])


def near(points, name, radius):
    return np.hypot(*(points[:, :2] - SPOTS[name]).T) < radius


def is_green(colours):
    return colours[..., 1] > 1.25 * np.maximum(colours[..., 0], colours[..., 2])


def mountain(folder, **values):
    """A ramp of 60° that faces south, across the north of the land."""
    rise = np.linspace(-1, 1, 65).clip(0)[:, None, None] * np.ones((65, 1))
    (folder / "ramp.png").write_bytes(png(rise, 16))
    ramp = {"terrain__heightmap": str(folder / "ramp.png"), "terrain__heightmap_height": 52.0}
    return grow("blank", trees__enabled=False, **ramp, **values)


@pytest.mark.every_blender
def test_painted_materials_show_clear_the_grass_and_reach_the_export(tmp_path):
    scene = grow("blank", trees__enabled=False, look__bloom=0.0, sky__clouds=0.0, look__fog=0.0)
    (land,), before = with_role(scene, "terrain"), blades(scene)
    shape = attribute(land, "position")
    paint(scene, *SPOTS)
    assert np.array_equal(attribute(land, "position"), shape)
    assert not any(glade.edited_parts(scene))
    after = blades(scene)
    for name in SPOTS:
        assert near(before, name, 3).any()
        assert not near(after, name, 3).any()
    assert np.array_equal(*(each[np.abs(each[:, 1]) > 13] for each in (before, after)))

    scene.eevee.use_shadows = False
    look_from(scene, (0, -1, 36), (0, 0, 0))
    picture = render(scene, tmp_path)
    scene.frame_end = 2
    result = exported(scene, tmp_path / "out")
    (node,) = result.glb.with_role("terrain")
    points, albedo = result.glb.points(node), result.glb.attribute(node, "COLOR_0")[:, :3]
    flat = read_pixels(result.folder / "terrain/colour.png")
    for name, (x, y) in SPOTS.items():
        texel = round((30 - y) / 60 * 64), round((30 + x) / 60 * 64)
        assert read_pixels(result.folder / f"terrain/ground_{name}.png")[texel].min() > 0.9
        drawn = picture[pixel_of(scene, (x, y, 0))] ** 2.2
        for colour in (drawn, albedo[near(points, name, 3)].mean(axis=0), flat[texel] ** 2.2):
            hue = "green" if is_green(colour) else "warm" if colour[0] > 1.7 * colour[2] else "grey"
            assert hue == {"moss": "green", "rock": "grey"}.get(name, "warm")

    for name in SPOTS:
        drop_mask(glade.find_root(scene), f"ground/{name}")
    glade.rebuild(scene)
    assert np.array_equal(blades(scene), before)
    assert not attribute(land, "ground_sand").any()


def test_steep_ground_is_faceted_rock_with_ledges_and_no_grass(tmp_path):
    scene = mountain(tmp_path, look__bloom=0.0, sky__clouds=0.0, grass__blades=20_000)
    grown = blades(scene)
    assert not ((grown[:, 1] > 2) & (grown[:, 1] < 28) & (np.abs(grown[:, 0]) < 28)).any()
    scene.eevee.use_shadows = False
    look_from(scene, (0, -20, 40), (0, 15, 26))
    picture = render(scene, tmp_path) ** 2.2
    assert 0.003 < is_green(picture).mean() < 0.25
    darkest, lightest = np.quantile(picture[~is_green(picture)].sum(axis=1), (0.05, 0.95))
    assert lightest > 1.6 * darkest


def test_a_material_that_draws_no_rock_gets_it_as_a_colour(tmp_path):
    scene = mountain(tmp_path)
    (land,) = with_role(scene, "terrain")
    is_steep = (attribute(land, "ground_rock") > 0.8) & (attribute(land, "position")[:, 1] < 25)
    assert is_green(attribute(land, "colour")[is_steep]).mean() > 0.9
    links = with_key(bpy.data.materials, "ground").node_tree.links
    links.remove(next(link for link in links if link.to_socket.name == "Rock Depth"))
    glade.rebuild(scene)
    assert not is_green(attribute(land, "colour")[is_steep]).any()


def test_the_composed_wood_has_a_floor_and_keeps_every_blade():
    scene = only("terrain", "grass", "trees", trees__count=40, trees__bushes=0)
    (land,), grown = with_role(scene, "terrain"), blades(scene)
    assert (attribute(land, "ground_litter") > 0.5).any()
    change(scene, terrain__forest_floor=0.0)
    assert not attribute(land, "ground_litter").any()
    assert attribute(land, "ground_broadleaf").max() == pytest.approx(1)
    assert np.array_equal(blades(scene), grown)


def test_the_artists_ground_gets_a_sheet_and_is_left_as_it_is():
    scene = grow("blank", trees__enabled=False)
    axis, mesh = np.linspace(-20, 20, 21), bpy.data.meshes.new("Mine")
    write_mesh(mesh, height_field(axis, 2 + 0.2 * axis + np.sin(axis[:, None] / 3)))
    scene.collection.objects.link(own := bpy.data.objects.new("Mine", mesh))
    names = mesh.attributes.keys()
    glade.find_root(scene)[link_property("ground")] = own
    glade.rebuild(scene)
    assert not with_role(scene, "ground_materials")
    paint(scene, "litter")
    (sheet,) = with_role(scene, "ground_materials")
    points = attribute(sheet, "position")
    assert near(points, "litter", 6.5).all()
    assert attribute(sheet, "ground_litter")[near(points, "litter", 4)].min() > 0.9
    gaps = [z - own.ray_cast((x + 1e-4, y + 2e-4, 99), (0, 0, -1))[1].z for x, y, z in points]
    assert 0 < min(gaps) < max(gaps) < 0.06
    assert (mesh.attributes.keys(), len(mesh.materials)) == (names, 0)
    drop_mask(glade.find_root(scene), "ground/litter")
    glade.rebuild(scene)
    assert not with_role(scene, "ground_materials")


def test_a_layer_of_conifers_sheds_needles_where_the_grass_gives_way():
    scene = grow("blank", trees__enabled=False)
    (land,), before = with_role(scene, "terrain"), len(blades(scene))
    root = glade.find_root(scene)
    store_layers(root, [Layer(id=1, name="Firs", asset="conifer", density=0.06)])
    glade.rebuild(scene)
    assert (attribute(land, "ground_needles") > 0.5).mean() > 0.5
    assert "ground_broadleaf" not in land.data.attributes
    assert len(blades(scene)) < 0.5 * before
    store_layers(root, [])
    glade.rebuild(scene)
    assert len(blades(scene)) == before
