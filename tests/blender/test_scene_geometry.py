import bmesh
import bpy
import numpy as np
import pytest
from glades import (
    attribute,
    change,
    evaluated,
    gathered,
    ground_height,
    grow,
    grown,
    only,
    show_designs,
    with_key,
    with_role,
)
from mathutils import Matrix

from glade.glade_addon import scene as glade
from glade.glade_addon.export.sampling.models import mesh_triangles
from glade.glade_addon.geometry.maths import distance, unit
from glade.glade_addon.recipe.designs import SPECIES
from glade.node_groups.systems.trees.dapples import CORNERS

GREAT = "design/great blossom"


def geometry(scene):
    show_designs()
    bpy.context.view_layer.update()
    return {
        obj["glade_key"]: (
            np.array(obj.matrix_world).tobytes(),
            obj.type == "MESH" and len(evaluated(obj).data.vertices),
            obj.type == "MESH" and attribute(obj, "position").tobytes(),
        )
        for obj in scene.objects
    }


def test_the_same_seed_gives_the_same_geometry_however_it_is_reached():
    first = geometry(grow(seed=5))
    scene = grow(seed=6, trees__count=9, grass__style="cards")
    assert geometry(scene)["terrain"] != first["terrain"]
    change(scene, seed=5, trees__count=4, grass__style="blades")
    assert geometry(scene) == first


@pytest.mark.parametrize(
    ("style", "vertices"),
    [("blades", 7), pytest.param("cards", 8, marks=pytest.mark.every_blender)],
)
def test_the_default_meadow_has_300_000_blades_in_tiles(style, vertices):
    tiles = with_role(
        only("terrain", "grass", "pond", grass__blades=300_000, grass__style=style), "grass"
    )
    assert len(tiles) > 50
    assert sum(len(tile.data.vertices) for tile in tiles) == 50_000
    assert sum(len(evaluated(tile).data.vertices) for tile in tiles) == 300_000 * vertices


@pytest.mark.quick
@pytest.mark.every_blender
def test_blades_taper_bend_and_keep_their_limits():
    tiles = with_role(
        only("terrain", "grass", grass__segments=4, grass__height_max=0.5, terrain__relief=0),
        "grass",
    )
    blades = gathered(tiles, "position").reshape(-1, 9, 3)
    roots, tips = blades[:, :2].mean(axis=1), blades[:, -1]
    assert 0.3 < (tips - roots)[:, 2].max() < 0.51
    widths = distance(blades[:, 0:8:2], blades[:, 1:8:2])
    assert (widths[:, -1] < widths[:, 1]).all()
    lean = distance(tips[:, :2], roots[:, :2])
    assert (distance(blades[:, 4:6, :2].mean(axis=1), roots[:, :2]) < 0.45 * lean).all()


@pytest.mark.every_blender
def test_the_viewport_can_be_thinned():
    tiles = with_role(only("terrain", "grass", grass__viewport_share=0.25), "grass")
    assert len(gathered(tiles, "position")) / 7 == pytest.approx(750, rel=0.15)


@pytest.mark.parametrize("resolution", [17, 257])
def test_nothing_floats_and_no_grass_grows_in_a_trunk(resolution):
    scene = grow(terrain__resolution=resolution, terrain__relief=4.0, grass__blades=30_000)
    roots = gathered(with_role(scene, "grass"), "position").reshape(-1, 7, 3)[:, :2].mean(axis=1)
    for x, y, z in roots[::100]:
        assert -0.1 < z - ground_height(scene, x, y) < 0.02
    for tree in with_role(scene, "tree") + with_role(scene, "bush"):
        assert tree.location.z == pytest.approx(ground_height(scene, *tree.location.xy), abs=2e-3)
    assert distance(roots[:, :2], with_key(scene.objects, "tree/great").location.xy).min() > 0.5


@pytest.mark.quick
@pytest.mark.every_blender
def test_cameras_stay_above_the_ground_and_the_orbit_closes():
    scene = grow(terrain__relief=8.0)
    places = {}
    for frame in (1, 100, 250, 400, 481):
        scene.frame_set(frame)
        for name, camera in glade.cameras(scene).items():
            x, y, z = places[name, frame] = camera.matrix_world.translation.copy()
            assert z > ground_height(scene, x, y) + 0.5
    assert (places["orbit", 1] - places["orbit", 250]).length > 10
    assert (places["orbit", 1] - places["orbit", 481]).length < 1e-3


@pytest.mark.parametrize("species", [name for name in SPECIES if name != "dead_tree"])
def test_every_species_has_bark_and_cards_in_its_envelope(species):
    scene = only("trees", trees__great_tree=species, trees__count=1, trees__bushes=0)
    show_designs()
    (trunk,), (canopy,), (envelope,) = (
        with_role(scene, r) for r in ("trunk", "canopy", "envelope")
    )
    images = [n.image for n in trunk.data.materials[0].node_tree.nodes if n.type == "TEX_IMAGE"]
    assert len(images) == 2
    assert all(image.packed_file for image in images)

    cards = attribute(canopy, "position").reshape(-1, 3, 4, 3)
    centres = cards.mean(axis=2)
    assert len(cards) > 300
    assert np.allclose(centres, centres[:, :1], atol=1e-4)
    hull = attribute(envelope, "position")
    assert (centres >= hull.min(axis=0) - 1e-3).all()
    assert (centres <= hull.max(axis=0) + 1e-3).all()

    true_normals = unit(np.cross(cards[:, :, 1] - cards[:, :, 0], cards[:, :, 2] - cards[:, :, 0]))
    stored = attribute(canopy, "face_normal")[:, :3].reshape(cards.shape) * 2 - 1
    assert np.abs((stored * true_normals[:, :, None]).sum(axis=-1)).min() > 0.999


@pytest.mark.every_blender
def test_cards_are_evenly_spaced_and_lie_along_the_crown():
    scene = grown(grass__enabled=False)
    show_designs()
    canopy = with_key(scene.objects, f"{GREAT}/canopy")
    cards = attribute(canopy, "position").reshape(-1, 3, 4, 3)
    centres = cards.mean(axis=(1, 2))
    gaps = np.sort(np.linalg.norm(centres[:400, None] - centres, axis=-1), axis=1)[:, 1]
    # At random, the least gap would be about a twentieth of the mean.
    assert gaps.min() > 0.15 * gaps.mean()
    facing = unit(np.cross(cards[:, :, 1] - cards[:, :, 0], cards[:, :, 2] - cards[:, :, 0]))
    outward = unit(attribute(canopy, "envelope_normal").reshape(-1, 12, 3).mean(axis=1))
    assert np.quantile(np.abs(facing @ outward[..., None]).max(axis=1), 0.1) > 0.75


@pytest.mark.quick
@pytest.mark.every_blender
def test_canopy_normals_follow_an_ellipsoid_envelope_within_3_degrees():
    scene = grown(grass__enabled=False)
    show_designs()
    radii = np.array([3.0, 2.5, 2.0])
    ball = bmesh.new()
    bmesh.ops.create_icosphere(ball, subdivisions=5, radius=1, matrix=Matrix.Diagonal((*radii, 1)))
    ball.to_mesh(with_key(scene.objects, f"{GREAT}/envelope").data)
    canopy = with_key(scene.objects, f"{GREAT}/canopy")
    points = attribute(canopy, "position")
    assert np.linalg.norm(points.reshape(-1, 12, 3).mean(axis=1) / radii, axis=1).min() < 0.85

    # The nearest point of an ellipsoid is r²p / (r² + t), for the t that puts it on the surface.
    low, high = np.full((len(points), 1), -(radii.min() ** 2)), np.full((len(points), 1), 50.0)
    for _ in range(40):
        t = (low + high) / 2
        outside = ((radii * points / (radii**2 + t)) ** 2).sum(axis=1, keepdims=True) > 1
        low, high = np.where(outside, t, low), np.where(outside, high, t)
    expected = unit(points / (radii**2 + t))

    mesh = evaluated(canopy).data
    custom = np.array([normal.vector for normal in mesh.corner_normals])
    for normals, truth in (
        (attribute(canopy, "envelope_normal"), expected),
        (custom, expected[attribute(canopy, ".corner_vert")]),
    ):
        assert np.degrees(np.arccos((normals * truth).sum(axis=1).clip(-1, 1))).max() < 3


@pytest.mark.every_blender
def test_leaves_can_cluster_round_the_branch_tips():
    scene = only("trees", trees__leaf_mode="tips")
    show_designs()
    trunk, canopy = (with_key(scene.objects, f"{GREAT}/{part}") for part in ("trunk", "canopy"))
    tips = attribute(trunk, "position")[attribute(trunk, "tip")]
    balls = attribute(canopy, "position").reshape(len(tips), -1, 12, 3).mean(axis=2)
    reach = distance(balls, tips[:, None])
    assert np.mean((reach / reach.max()) ** 3) == pytest.approx(0.5, abs=0.04)


@pytest.mark.every_blender
def test_a_full_crowns_shadow_is_cast_by_a_few_unseen_flakes():
    scene = grown(grass__enabled=False)
    show_designs()
    canopy, skin = (with_key(scene.objects, f"{GREAT}/{part}") for part in ("canopy", "shadow"))
    points = attribute(skin, "position")[attribute(skin, "travel").ravel() > 0]
    cards = attribute(canopy, "position")
    assert len(points) // CORNERS * (CORNERS - 2) < mesh_triangles(evaluated(canopy).data) / 3
    assert np.ptp(points, axis=0) == pytest.approx(np.ptp(cards, axis=0), rel=0.1)
    assert (skin.visible_shadow, skin.visible_camera, canopy.visible_shadow) == (True, False, False)

    change(scene, trees__leaf_density=0.3)
    assert canopy.visible_shadow
    assert not evaluated(skin).data.polygons
    change(scene, trees__leaf_density=1.0)
    assert evaluated(skin).data.polygons
    bpy.data.objects.remove(canopy)
    change(scene)
    assert not evaluated(skin).data.polygons


@pytest.mark.every_blender
def test_twigs_cast_no_shadow_while_a_crown_hides_it():
    scene = grown(grass__enabled=False)
    show_designs()
    trunk, skin = (with_key(scene.objects, f"{GREAT}/{part}") for part in ("trunk", "shadow"))

    def wood_in_skin():
        mesh = evaluated(skin).data
        return sum("Bark" in mesh.materials[face.material_index].name for face in mesh.polygons)

    assert not trunk.visible_shadow
    assert 0.1 < wood_in_skin() / len(trunk.data.polygons) < 0.35
    assert attribute(skin, "position")[:, 2].min() < 0
    change(scene, season__enabled=True)
    assert trunk.visible_shadow
    assert not wood_in_skin()
    change(scene, season__enabled=False)
    assert not trunk.visible_shadow
    bpy.data.objects.remove(skin)
    change(scene)
    assert trunk.visible_shadow


@pytest.mark.every_blender
def test_far_woods_are_instances_beyond_the_forest():
    scene = grow(trees__far_woods=200, grass__enabled=False)
    (woods,) = with_role(scene, "woods")
    places = [
        instance.matrix_world.translation.copy()
        for instance in bpy.context.evaluated_depsgraph_get().object_instances
        if instance.parent and instance.parent.original == woods
    ]
    assert len(places) == 2 * len(woods.data.vertices) > 300
    for x, y, z in places[::20]:
        assert np.hypot(x, y) > 30
        assert z == pytest.approx(ground_height(scene, x, y), abs=0.02)


@pytest.mark.every_blender
def test_a_frame_change_evaluates_no_geometry_and_drivers_need_no_python():
    scene = grow("fairy_night", sky__cycle=True)
    scene.frame_set(1)
    updated = []

    def note(_, depsgraph):
        updated.extend(u.id.get("glade_role") for u in depsgraph.updates if u.is_updated_geometry)

    bpy.app.handlers.frame_change_post.append(note)
    scene.frame_set(37)
    bpy.app.handlers.frame_change_post.remove(note)
    assert "snake" in updated
    assert not {"grass", "canopy", "trunk", "terrain", "woods", "flowers"} & set(updated)
    assert evaluated(scene)["glade_time"] == pytest.approx(1.5)

    animated = [
        b
        for b in (scene, *bpy.data.objects, *bpy.data.lights, *bpy.data.curves)
        if b.animation_data
    ]
    drivers = [curve.driver for block in animated for curve in block.animation_data.drivers]
    assert len(drivers) > 50
    assert all(driver.is_valid and driver.is_simple_expression for driver in drivers)
