"""`scene.glade` and `bpy.ops.glade`, as a script in background Blender uses them."""

import sys

import bpy
import pytest
from artist import _no_traceback, _registered  # noqa: F401
from glades import with_role

from glade.glade_addon.blender.compat import EEVEE, shader_tree
from glade.glade_addon.rebuild.ledger import KINDS
from glade.glade_addon.recipe import FORMAT, SETTINGS, load_preset
from glade.glade_addon.render.quality import QUALITIES
from glade.glade_addon.scene import cameras, edited_parts, find_root, read_recipe, read_value
from glade.glade_addon.systems.look.uniforms import is_connected
from glade.glade_addon.systems.sky.settings import Sky
from glade.glade_addon.ui import viewport

SMALL = {
    "terrain.resolution": 33,
    "grass.blades": 2000,
    "trees.count": 3,
    "trees.bushes": 0,
    "trees.far_woods": 0,
    "magic.enabled": False,
    "trees.leaf_density": 0.2,
    "dressing.enabled": False,
}
BARE = SMALL | {"trees.enabled": False, "grass.enabled": False}
FINISHED, CANCELLED = {"FINISHED"}, {"CANCELLED"}


@pytest.fixture
def scene():
    """The factory scene, with its cube, light and camera."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    return bpy.context.scene


@pytest.fixture(scope="module")
def small_file(tmp_path_factory):
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    create(bpy.context.scene, SMALL)
    path = tmp_path_factory.mktemp("ui") / "small.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True)
    return path


@pytest.fixture
def grown(small_file):
    """The factory scene with a small glade in it."""
    bpy.ops.wm.open_mainfile(filepath=str(small_file))
    return bpy.context.scene


def owner_and_name(scene, key):
    section, _, name = key.rpartition(".")
    return getattr(scene.glade, section) if section else scene.glade, name


def create(scene, values):
    for key, value in values.items():
        setattr(*owner_and_name(scene, key), value)
    assert bpy.ops.glade.create(preset="summer_day") == FINISHED


def select_only(obj):
    for other in bpy.context.view_layer.objects:
        other.select_set(other == obj)
    bpy.context.view_layer.objects.active = obj


def edit(obj):
    select_only(obj)
    bpy.ops.object.mode_set(mode="EDIT")


def refusal(operator, **properties):
    with pytest.raises(RuntimeError) as caught:
        operator(**properties)
    assert len(str(caught.value).splitlines()) == 1
    return str(caught.value)


def all_names():
    # Blender saves its own two images only while some editor shows them.
    own = {"Render Result", "Viewer Node"}
    return {kind: sorted({*getattr(bpy.data, kind).keys()} - own) for kind in KINDS}


def look_of(scene):
    return (
        *(scene.render.engine, scene.eevee.shadow_resolution_scale, scene.world, scene.camera),
        *(scene.view_settings.view_transform, scene.frame_start, scene.frame_end),
    )


@pytest.mark.quick
@pytest.mark.every_blender
def test_every_setting_is_a_view_of_the_root(grown):
    root = find_root(grown)
    for key, declared in SETTINGS.items():
        owner, name = owner_and_name(grown, key)
        shown = owner.bl_rna.properties[name]
        assert (shown.name, shown.description) == (declared.label, declared.tooltip)
        assert not shown.is_animatable
        if declared.kind == "swatch":
            setattr(owner, name, (1, 0.5, 0))
            assert read_value(root, key) == "#ff8000"
            assert tuple(getattr(owner, name)) == pytest.approx((1, 128 / 255, 0))
            continue
        texts = {"file": ["/sky.exr", ""], "text": ["Mill", ""]}
        for value in texts.get(declared.kind) or declared.choices or declared.limits:
            setattr(owner, name, value)
            assert read_value(root, key) == value, key
            assert getattr(owner, name) == pytest.approx(value), key


@pytest.mark.parametrize(("given", "stored"), [(0.1, 0.1), (1.23456, 1.23456), (99, 3), (-1, 0.01)])
@pytest.mark.every_blender
def test_a_float_is_stored_as_typed_and_within_its_limits(grown, given, stored):
    grown.glade.grass.height_max = given
    assert read_value(find_root(grown), "grass.height_max") == stored


@pytest.mark.every_blender
def test_a_live_setting_follows_the_keyframes_of_the_root(grown):
    root = find_root(grown)
    for frame, hour in ((1, 6), (11, 18)):
        grown.glade.sky.hour = hour
        root.keyframe_insert('["sky_hour"]', frame=frame)
    grown.frame_set(6)
    assert grown.glade.sky.hour == pytest.approx(12)


def test_values_set_before_create_win_over_the_preset(scene):
    scene.glade.preset = "fairy_night"
    assert scene.glade.sky.hour == load_preset("fairy_night")[Sky].hour
    values = BARE | {"seed": 7, "wind.strength": 0.1}
    create(scene, values)
    assert read_recipe(find_root(scene)) == load_preset("summer_day").changed(values)
    assert scene.glade.preset == "summer_day"


@pytest.mark.every_blender
def test_another_preset_replaces_all_but_the_seed(grown):
    grown.glade.seed = 9
    grown.glade.preset = "fairy_night"
    assert read_recipe(find_root(grown)) == load_preset("fairy_night").changed({"seed": 9})


def test_a_build_setting_shows_after_rebuild(grown):
    grown.glade.trees.count = 2
    assert len(with_role(grown, "tree")) == 3
    assert bpy.ops.glade.rebuild() == FINISHED
    assert len(with_role(grown, "tree")) == 2


def test_the_dice_grows_another_glade(scene):
    create(scene, BARE)
    before = cameras(scene)["wide"].location.copy()
    assert bpy.ops.glade.random_seed() == FINISHED
    assert scene.glade.seed != 1
    assert cameras(scene)["wide"].location != before


@pytest.mark.every_blender
def test_create_and_remove_from_edit_mode_harm_no_other_work(scene):
    cube = scene.objects["Cube"]
    cube.name, scene.render.engine, scene.frame_end = "Glade", "CYCLES", 77
    names, look = all_names(), look_of(scene)
    edit(cube)
    create(scene, SMALL)
    assert scene.render.engine == EEVEE
    assert (cube.name, cube.parent, len(cube.data.vertices)) == ("Glade", None, 8)

    assert bpy.ops.glade.use_camera(camera="tree") == FINISHED
    assert scene.camera == cameras(scene)["tree"]
    edit(with_role(scene, "terrain")[0])
    assert bpy.ops.glade.remove() == FINISHED
    assert (all_names(), look_of(scene)) == (names, look)
    assert [key for key in scene.keys() if key.startswith("glade_")] == []  # noqa: SIM118


@pytest.mark.every_blender
def test_scene_settings_can_be_declined_before_and_after_create(scene):
    world, camera = scene.world, scene.camera
    scene.glade.use.world = False
    create(scene, BARE)
    assert (scene.world, scene.camera) == (world, cameras(scene)["wide"])
    scene.glade.use.world, scene.glade.use.camera = True, False
    assert (scene.world.get("glade_key"), scene.camera) == ("sky", camera)


@pytest.mark.quick
@pytest.mark.every_blender
def test_create_and_remove_can_be_undone(scene):
    def has_glade():
        return find_root(bpy.context.scene) is not None

    for key, value in BARE.items():
        setattr(*owner_and_name(scene, key), value)
    bpy.ops.ed.undo_push()
    bpy.ops.glade.create("EXEC_DEFAULT", True)
    bpy.ops.glade.remove("EXEC_DEFAULT", True)
    states = [has_glade()]
    for step in (bpy.ops.ed.undo, bpy.ops.ed.undo, bpy.ops.ed.redo):
        step()
        states.append(has_glade())
    assert states == [False, True, False, True]


@pytest.mark.every_blender
def test_bad_input_is_a_plain_message(scene, tmp_path):
    assert "Did you mean 'summer_day'?" in refusal(bpy.ops.glade.create, preset="sumer_day")
    for name in ("rebuild", "reset_selected", "reset_nodes", "restore_deleted"):
        assert "has no glade" in refusal(getattr(bpy.ops.glade, name))
    assert "has no glade" in refusal(bpy.ops.glade.export, directory=str(tmp_path))
    assert "Name the folder" in refusal(bpy.ops.glade.export)
    assert "not saved" in refusal(bpy.ops.glade.export, directory="//export")
    assert "none of Glade's cameras" in refusal(bpy.ops.glade.use_camera)
    scene.camera = None
    assert "no active camera" in refusal(bpy.ops.glade.render)


@pytest.mark.every_blender
def test_a_newer_glade_is_refused_by_name_and_untouched(grown, tmp_path, capfd):
    def state():
        root = find_root(bpy.context.scene)
        return all_names(), list(root.keys()), root["glade_settings"].to_dict()

    root = find_root(grown)
    root.name, root["glade_format"] = "Tomorrow", FORMAT + 1
    del root["sky_hour"]
    before = state()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "newer.blend"))
    bpy.ops.wm.revert_mainfile()

    for name in ("create", "rebuild", "random_seed", "remove", "reset_selected", "reset_nodes"):
        assert "'Tomorrow' has format" in refusal(getattr(bpy.ops.glade, name))
    assert "'Tomorrow' has format" in refusal(bpy.ops.glade.export, directory=str(tmp_path))
    bpy.context.scene.glade.seed = 5
    assert "'Tomorrow' has format" in capfd.readouterr().err
    assert state() == before


def test_reset_selected_leaves_other_edits(grown):
    first, second = with_role(grown, "tree")[:2]
    place = first.location.copy()
    first.location.z = second.location.z = 50
    select_only(first)
    assert bpy.ops.glade.reset_selected() == FINISHED
    assert (first.location, second.location.z) == (place, 50)
    assert bpy.ops.glade.reset_selected() == CANCELLED


def test_an_envelope_can_be_shown_edited_and_reset(grown):
    envelope = with_role(grown, "envelope")[0]
    assert not envelope.visible_get()
    grown.glade.show_designs = True
    assert envelope.visible_get()
    edit(envelope)
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.subdivide()
    assert bpy.ops.glade.reset_selected() == FINISHED
    assert edited_parts(grown) == ([], [])


def test_materials_are_reset_singly_or_all_at_once(grown):
    first, second = [material for material in bpy.data.materials if "glade_key" in material][:2]
    for material in (first, second):
        shader_tree(material).nodes.new("ShaderNodeValue")
    assert bpy.ops.glade.reset_nodes(name=first.name) == FINISHED
    assert edited_parts(grown)[0] == [second]
    assert bpy.ops.glade.reset_nodes() == FINISHED
    assert edited_parts(grown)[0] == []


def test_deleted_objects_are_restored_singly_or_all_at_once(grown):
    key = with_role(grown, "tree")[0]["glade_key"]
    bpy.data.batch_remove(with_role(grown, "tree"))
    assert bpy.ops.glade.restore_deleted(key=key) == FINISHED
    assert [tree["glade_key"] for tree in with_role(grown, "tree")] == [key]
    assert bpy.ops.glade.restore_deleted() == FINISHED
    assert len(with_role(grown, "tree")) == 3


@pytest.mark.every_blender
def test_an_appended_glade_is_reconnected(small_file, scene):
    bpy.ops.wm.append(directory=f"{small_file}/Collection/", filename="Glade")
    assert is_connected(scene, find_root(scene))
    assert scene.glade.trees.count == 3


@pytest.mark.every_blender
def test_a_linked_glade_is_read_but_not_changed(small_file, scene, tmp_path):
    source = {"directory": f"{small_file}/Collection/", "filename": "Glade"}
    bpy.ops.wm.link(**source, instance_collections=False)
    assert is_connected(scene, find_root(scene))
    scene.glade.trees.count = 9
    assert scene.glade.trees.count == 3
    assert "is linked from" in refusal(bpy.ops.glade.rebuild)
    scene.frame_end = 2
    assert bpy.ops.glade.export(directory=str(tmp_path)) == FINISHED


@pytest.mark.every_blender
def test_a_copied_scene_has_settings_of_its_own(grown):
    bpy.ops.scene.new(type="FULL_COPY")
    copy = next(other for other in bpy.data.scenes if other != grown)
    copy.glade.seed = 5
    assert (grown.glade.seed, copy.glade.seed) == (1, 5)
    copy.view_layers[0].update()
    assert is_connected(copy, find_root(copy))


@pytest.mark.every_blender
def test_a_loaded_glade_is_reconnected(grown, tmp_path):
    grown.animation_data_clear()
    bpy.data.libraries.write(str(tmp_path / "cut.blend"), {grown})
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "cut.blend"))
    assert is_connected(bpy.context.scene, find_root(bpy.context.scene))


@pytest.mark.every_blender
def test_a_frame_change_runs_none_of_glade(grown):
    calls = []
    bpy.context.view_layer.update()
    sys.setprofile(lambda frame, *_: calls.append(frame.f_code.co_filename))
    grown.frame_set(5)
    sys.setprofile(None)
    assert set(calls) == {__file__}


@pytest.mark.every_blender
def test_preview_gives_the_view_back(grown):
    def state():
        return view.shading.type, view.region_3d.view_perspective, view.overlay.show_overlays

    view = viewport.find_view(bpy.context)
    before = state()
    assert bpy.ops.glade.preview() == FINISHED
    assert state() == ("RENDERED", "CAMERA", False)
    assert bpy.ops.glade.preview() == FINISHED
    assert state() == before


@pytest.mark.every_blender
def test_render_uses_the_quality_only_while_it_renders(scene, tmp_path):
    scene.render.engine, scene.cycles.use_denoising, scene.cycles.samples = "CYCLES", False, 99
    scene.render.resolution_percentage, scene.render.filepath = 1, str(tmp_path / "still")
    scene.glade.quality = "draft"
    samples = []
    bpy.app.handlers.render_pre.append(lambda *_: samples.append(scene.cycles.samples))
    assert bpy.ops.glade.render() == FINISHED
    assert (samples, scene.cycles.samples) == ([QUALITIES["draft"].cycles_samples], 99)
    assert (tmp_path / "still.png").is_file()


def test_export_writes_the_settings_as_they_stand(grown, tmp_path):
    grown.glade.trees.enabled, grown.frame_end = False, 2
    edit(with_role(grown, "terrain")[0])
    assert bpy.ops.glade.export(directory=str(tmp_path / "export")) == FINISHED
    assert (tmp_path / "export" / "glade.glb").is_file()
    assert with_role(grown, "tree") == []
    a_file = str(tmp_path / "export" / "glade.glb")
    assert a_file in refusal(bpy.ops.glade.export, directory=a_file)


@pytest.mark.every_blender
def test_one_operator_keys_a_spell_of_weather_over_the_frame_range(grown):
    grown.frame_start, grown.frame_end = 101, 201
    assert bpy.ops.glade.key_weather(kind="snow") == {"FINISHED"}
    covers = []
    for frame in (101, 160, 201):
        grown.frame_set(frame)
        covers.append(grown.glade.weather.snow_cover)
    assert covers == [0, 1, 0]
    with pytest.raises(RuntimeError, match="at least 24 frames"):
        bpy.ops.glade.key_weather(first=300, last=310)
