"""Frames, resuming, video and the contact sheet, on a plain scene that renders in no time."""

import tempfile

import bpy
import numpy as np
import pytest
from disks import full_disk
from PIL import Image

from glade.glade_addon.blender import compat
from glade.glade_addon.errors import InputError
from glade.glade_addon.render.contact_sheet import write_contact_sheet
from glade.glade_addon.render.frames import FrameJob
from glade.glade_addon.render.output import OutputFolder
from glade.glade_addon.render.overrides import assign
from glade.glade_addon.render.quality import QUALITIES, apply_quality, using_quality
from glade.glade_addon.render.scene_digest import scene_digest


def plain_scene():
    """A cube under an even sky, which is red on frame 1, green on frame 2 and blue on frame 3."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    assign(scene.render, {"engine": "CYCLES", "resolution_x": 64, "resolution_y": 36})
    assign(scene.cycles, {"samples": 1, "use_denoising": False})
    colour = scene.world.node_tree.nodes["Background"].inputs["Color"]
    for frame, value in enumerate(np.eye(3) * 0.5 + 0.05, start=1):
        colour.default_value = (*value, 1)
        colour.keyframe_insert("default_value", frame=frame)
    return scene


@pytest.fixture
def scene():
    return plain_scene()


@pytest.fixture
def messages():
    return []


@pytest.fixture
def output(tmp_path, messages):
    return OutputFolder(tmp_path / "my {blend_name} ## 林间", messages.append)


def render(scene, frames, output):
    """Returns the job, and the frames that it had to render."""
    job = FrameJob(scene, frames, output)
    missing = job.missing()
    for frame in missing:
        job.render(frame)
    return job, missing


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), int)


def sky(path):
    return pixels(path)[:6, :6].mean(axis=(0, 1))


def decode(video, folder):
    """The video's frame rate and its frames, as files."""
    scene = bpy.data.scenes.new("Decode")
    scene.sequence_editor_create()
    strip = compat.strips(scene).new_movie("Movie", str(video), channel=1, frame_start=1)
    element = strip.elements[0]
    scene.render.resolution_x, scene.render.resolution_y = element.orig_width, element.orig_height
    scene.view_settings.view_transform = "Standard"
    scene.frame_end = bpy.data.movieclips.load(str(video)).frame_duration
    scene.render.filepath = f"{folder}/decoded/"
    bpy.ops.render.render(animation=True, scene=scene.name)
    return strip.fps, sorted((folder / "decoded").iterdir())


@pytest.mark.quick
def test_frames_are_named_by_number_and_show_their_own_moment(scene, output):
    render(scene, [1, 3, 12345], output)
    frames = output.path / "frames"
    assert names(frames) == ["0001.png", "0003.png", "12345.png"]
    assert pixels(frames / "0001.png").shape == (36, 64, 3)
    assert [sky(frames / name).argmax() for name in ("0001.png", "0003.png")] == [0, 2]


def test_an_even_colour_is_dithered(scene, output):
    job, _ = render(scene, [1], output)
    assert np.ptp(pixels(job.picture(1))[:8, :16, 0]) in (1, 2)


def test_a_scene_without_a_camera_is_refused(scene, output):
    scene.camera = None
    with pytest.raises(InputError, match="no active camera"):
        FrameJob(scene, [1], output)


@pytest.mark.every_blender
def test_a_multilayer_exr_keeps_its_passes(scene, output):
    assign(scene.render.image_settings, compat.output_format("OPEN_EXR_MULTILAYER"))
    scene.view_layers[0].use_pass_mist = True
    render(scene, [1], output)
    assert names(output.path / "frames") == ["0001.exr"]
    assert b"ViewLayer.Mist.Z" in (output.path / "frames/0001.exr").read_bytes()


@pytest.mark.parametrize(
    ("file_format", "stereo", "expected"),
    [
        ("PNG", True, ["0002_L.png", "0002_R.png"]),
        ("JPEG", False, ["0002.jpg"]),
        ("OPEN_EXR", False, ["0002.exr"]),
        ("OPEN_EXR", True, ["0002_L.exr", "0002_R.exr"]),
        ("OPEN_EXR_MULTILAYER", False, ["0002.exr"]),
        ("FFMPEG", False, ["0002.png"]),
    ],
)
def test_any_format_gives_the_same_picture_and_leaves_the_scene_alone(
    scene, output, file_format, stereo, expected
):
    scene.view_settings.exposure = -1
    plain, _ = render(scene, [2], OutputFolder(output.path / "plain", output.say))
    assign(scene.render.image_settings, compat.output_format(file_format))
    scene.render.use_multiview = stereo

    job, _ = render(scene, [2], output)

    assert names(output.path / "frames") == expected
    assert sky(job.picture(2)) == pytest.approx(sky(plain.picture(2)), abs=1)
    assert (scene.frame_current, scene.render.image_settings.file_format) == (1, file_format)
    assert FrameJob(scene, [2], output).missing() == []


@pytest.mark.quick
def test_an_interrupted_range_resumes_in_a_scene_built_afresh(output):
    first = plain_scene()
    first.camera["glade_id"] = "one"
    render(first, [1, 2], output)
    (output.path / "frames/0001.png").unlink()
    second = plain_scene()
    second.camera["glade_id"] = "two"
    second.frame_set(3)
    assert render(second, [1, 2, 3], output)[1] == [1, 3]


def test_frames_of_another_scene_are_replaced_when_asked_for_and_otherwise_left(
    scene, output, messages
):
    render(scene, [1, 2, 3], output)
    scene.render.resolution_x = 32
    job, rendered = render(scene, [1], output)
    assert (rendered, job.count_stale(), messages) == ([1], 2, [])
    assert [pixels(path).shape[1] for path in sorted(output.path.glob("frames/*"))] == [32, 64, 64]


def test_files_that_glade_did_not_write_are_kept(scene, output, messages):
    frames = output.path / "frames"
    render(scene, [1], output)
    (frames / "0001.png").write_text("painted over")
    (frames / "0002.png").write_text("never Glade's")
    (frames / "0002.kept-1.png").write_text("kept before")

    assert render(scene, [1, 2], output)[1] == [1, 2]

    kept = [path.read_text() for path in sorted(frames.glob("*.kept-*"))]
    assert kept == ["painted over", "kept before", "never Glade's"]
    assert len(messages) == 2
    assert "0001.kept-1.png" in messages[0]


def test_a_damaged_record_only_costs_a_render(scene, output):
    render(scene, [1], output)
    (output.path / ".glade/frames/0001.json").write_text("{")
    assert render(scene, [1], output)[1] == [1]


def test_a_frame_that_was_cut_short_is_not_published(scene, output):
    job, _ = render(scene, [1], output)
    before = job.picture(1).read_bytes()
    with full_disk(len(before) // 2), pytest.raises(OSError, match="may be incomplete"):
        job.render(1)
    assert job.picture(1).read_bytes() == before


def move_a_vertex(scene):
    scene.objects["Cube"].data.vertices[0].co.x += 0.01


def move_a_keyframe(scene):
    colour = scene.world.node_tree.nodes["Background"].inputs["Color"]
    colour.keyframe_insert("default_value", frame=9)


def unplug_the_material(scene):
    bpy.data.materials["Material"].node_tree.links.clear()


def weigh_a_vertex(scene):
    scene.objects["Cube"].vertex_groups[0].add([0], 0.5, "REPLACE")


def paint_a_pixel(scene):
    scene["picture"].pixels[0] = 0.5


@pytest.mark.parametrize(
    "edit",
    [
        move_a_vertex,
        move_a_keyframe,
        unplug_the_material,
        weigh_a_vertex,
        paint_a_pixel,
        lambda scene: setattr(scene.objects["Cube"].location, "x", 1),
        lambda scene: setattr(scene.objects["Cube"], "hide_render", True),
        lambda scene: setattr(scene.camera.data, "lens", 20),
        lambda scene: setattr(scene.cycles, "samples", 2),
        lambda scene: setattr(scene.render, "fps", 30),
        lambda scene: setattr(scene.view_layers[0].layer_collection.children[0], "exclude", True),
        lambda scene: scene.camera.id_properties_ensure().update({"hour": 3.0}),
    ],
)
def test_any_edit_changes_the_digest(scene, edit):
    scene.objects["Cube"].vertex_groups.new()
    scene["picture"] = bpy.data.images.new("Picture", 2, 2)
    before = scene_digest(scene)
    edit(scene)
    assert scene_digest(scene) != before


@pytest.mark.every_blender
def test_the_digest_follows_modifier_inputs_from_file_to_file():
    def digest(value):
        scene = plain_scene()
        group = bpy.data.node_groups.new("Group", "GeometryNodeTree")
        socket = group.interface.new_socket("Height", socket_type="NodeSocketFloat")
        modifier = scene.objects["Cube"].modifiers.new("Nodes", "NODES")
        modifier.node_group = group
        compat.set_modifier_input(modifier, socket.identifier, value)
        return scene_digest(scene)

    assert digest(1.0) == digest(1.0) != digest(2.0)


@pytest.mark.every_blender
def test_the_digest_is_steady_whatever_else_an_artist_adds(scene):
    add = bpy.ops.object
    for operator in (
        *(add.armature_add, add.text_add, add.metaball_add, add.volume_add, add.effector_add),
        *(add.lightprobe_add, add.speaker_add, add.grease_pencil_add),
        bpy.ops.curve.primitive_bezier_curve_add,
        bpy.ops.mesh.primitive_cube_add,
        add.curves_empty_hair_add,
    ):
        operator()
    cube = scene.objects["Cube"]
    cube.shape_key_add()
    cube.data.color_attributes.new("Colour", "BYTE_COLOR", "CORNER")
    for kind in ("PARTICLE_SYSTEM", "CLOTH", "SKIN", "SUBSURF", "DISPLACE", "HOOK"):
        cube.modifiers.new(kind, kind)
    cube.constraints.new("TRACK_TO").target = scene.camera
    scene.sequence_editor_create()
    compat.add_text_strip(scene, channel=1)

    first = scene_digest(scene)
    scene.frame_set(5)
    assert scene_digest(scene) == first


def test_a_changed_texture_file_changes_the_digest(scene, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "texture.png")
    scene["picture"] = bpy.data.images.load(str(tmp_path / "texture.png"))
    before = scene_digest(scene)
    Image.new("RGB", (9, 9), "red").save(tmp_path / "texture.png")
    assert scene_digest(scene) != before


@pytest.mark.every_blender
@pytest.mark.parametrize("file_format", ["PNG", "OPEN_EXR_MULTILAYER"])
def test_a_video_holds_the_asked_frames_in_their_colours(scene, output, tmp_path, file_format):
    assign(scene.render.image_settings, compat.output_format(file_format))
    render(scene, [2], output)  # Of another scene, once the settings below have changed.
    assign(scene.render, {"resolution_x": 65, "resolution_y": 37, "fps": 30, "fps_base": 1.001})
    job, _ = render(scene, [1, 3], output)

    video = job.write_video()

    assert (video.name, len(bpy.data.scenes)) == ("glade.mp4", 1)
    fps, frames = decode(video, tmp_path)
    assert fps == pytest.approx(29.97, abs=0.01)
    assert [pixels(frame).shape for frame in frames] == [(36, 64, 3)] * 2
    for decoded, frame in zip(frames, [1, 3], strict=True):
        assert sky(decoded) == pytest.approx(sky(job.picture(frame)), abs=4)


def test_no_video_is_made_once_another_run_has_replaced_a_frame(scene, output):
    job, _ = render(scene, [1, 2], output)
    scene.camera.data.lens = 20
    render(scene, [2], output)
    with pytest.raises(OSError, match="changed frame 2"):
        job.write_video()
    assert not (output.path / "glade.mp4").exists()


def test_the_temporary_folder_may_have_any_name(scene, output, tmp_path, monkeypatch):
    scratch = tmp_path / "{scene_name} ##"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    job, _ = render(scene, [1], output)
    assert job.write_video().is_file()
    assert names(scratch) == []


def test_a_contact_sheet_shows_each_picture_in_order_above_its_own_label(scene, output, tmp_path):
    colours = [(200, 40, 40), (40, 200, 40), (40, 40, 200)]
    pictures = {f"seed {index}": tmp_path / f"{index}.png" for index in range(3)}
    for path, colour in zip(pictures.values(), colours, strict=True):
        Image.new("RGB", (960, 540), colour).save(path)
    before = len(bpy.data.images), len(bpy.data.scenes)

    sheet = pixels(write_contact_sheet(pictures, output))

    cells = [cell for row in np.split(sheet[8:, 8:], 2) for cell in np.split(row, 2, axis=1)]
    assert [tuple(cell[135, 240]) for cell in cells] == [*colours, (0, 0, 0)]
    labels = [cell[272:].min(axis=2) > 128 for cell in cells[:3]]
    assert all(label.sum() > 50 for label in labels)
    assert len({label.tobytes() for label in labels}) == 3
    assert (len(bpy.data.images), len(bpy.data.scenes)) == before


@pytest.mark.every_blender
@pytest.mark.parametrize("engine", [compat.EEVEE, "CYCLES"])
def test_qualities_rise_and_can_be_undone(scene, engine):
    def samples():
        return scene.cycles.samples if engine == "CYCLES" else scene.eevee.taa_render_samples

    scene.render.engine = engine
    counts = []
    for name in QUALITIES:
        apply_quality(scene, name)
        counts.append(samples())
    assert counts == sorted(set(counts))

    final = scene_digest(scene)
    with using_quality(scene, "draft"):
        assert samples() == counts[0]
    assert scene_digest(scene) == final
