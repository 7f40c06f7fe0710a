"""What an export holds still is as a render has it on the current frame, and is named truly."""

import json
import struct

import bpy
import numpy as np
import player_runs
import pytest
from glades import change, render, with_key
from glb import linear
from PIL import Image
from zoo import FRAMES, Zoo
from zoo.materials import BLUE, RED, sequence
from zoo.pen import Pen, key
from zoo.pictures import MOST_UNLIKE, unlike

from glade.glade_addon.export import export_glade

SEQUENCES = [
    {},
    {"frame_offset": 1},
    {"frame_start": -5},
    {"frame_start": 5, "use_cyclic": True},
    {"frame_start": 9, "frame_offset": 1},
]


def exported(zoo, folder, target="player"):
    """The report, as pairs of an object and a text."""
    export_glade(zoo.scene, folder, targets=[target])
    report = json.loads((folder / "glade.json").read_bytes())["report"]
    return [(name, entry["text"]) for entry in report for name in entry["objects"]]


def pictures(zoo, folder):
    """The player's and EEVEE's on the current frame, in linear colour."""
    zoo.scene.render.resolution_x, zoo.scene.render.resolution_y = zoo.size
    images = set(bpy.data.images)
    assert not [text for _, text in exported(zoo, folder) if "missing" in text]
    assert set(bpy.data.images) == images
    played = player_runs.run(player_runs.frames, folder, FRAMES[:1], zoo.size)[FRAMES[0]]
    zoo.scene.eevee.use_shadows = False
    return linear(played), linear(render(zoo.scene, folder, zoo.size, 1))


def test_sequences_and_baked_scene_properties_are_as_on_the_current_frame(tmp_path):
    zoo = Zoo(glows=True, only=[])
    *pens, last = (Pen(zoo, name) for name in zoo.names[: len(SEQUENCES) + 1])
    for pen, settings in zip(pens, SEQUENCES, strict=True):
        pen.card(sequence(pen, **settings))
    zoo.scene["dye"] = (0.9, 0.5, 0.1)
    dye = last.node("Attribute", attribute_type="VIEW_LAYER", attribute_name="dye")
    last.card(last.node("TexChecker", None, dye, dye))
    played, eevee = pictures(zoo, tmp_path)
    for pen in (*pens, last):
        ours, theirs = (zoo.crop(each, pen.name) for each in (played, eevee))
        assert theirs.any()
        assert unlike(ours, theirs, "colour") <= MOST_UNLIKE, pen.name


def write_movie(path, colours):
    """An uncompressed AVI, with a frame of 16 by 16 pixels for each colour."""

    def chunk(name, *parts):
        body = b"".join(parts)
        return name + struct.pack("<I", len(body)) + body

    count, size = len(colours), 16 * 16 * 3
    main = struct.pack("<10I16x", 40000, 0, 0, 16, count, 0, 1, size, 16, 16)
    stream = struct.pack("<4s4s10I8x", b"vids", b"DIB ", 0, 0, 0, 1, 25, 0, count, size, 0, 0)
    layout = struct.pack("<3I2H2I16x", 40, 16, 16, 1, 24, 0, size)
    streams = chunk(b"LIST", b"strl", chunk(b"strh", stream), chunk(b"strf", layout))
    frames = (chunk(b"00db", bytes(colour[::-1]) * 256) for colour in colours)
    index = (struct.pack("<4s3I", b"00db", 16, 4 + n * (size + 8), size) for n in range(count))
    header = chunk(b"LIST", b"hdrl", chunk(b"avih", main), streams)
    body = chunk(b"LIST", b"movi", *frames), chunk(b"idx1", *index)
    path.write_bytes(chunk(b"RIFF", b"AVI ", header, *body))


@pytest.mark.every_blender
def test_a_movie_shows_one_of_its_frames_and_a_missing_one_is_named(tmp_path):
    zoo, colours = Zoo(glows=True, only=[]), [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    write_movie(tmp_path / "film.avi", colours)
    there, gone = (Pen(zoo, name) for name in zoo.names[:2])
    for pen, file in ((there, "film.avi"), (gone, "gone.avi")):
        image = bpy.data.images.new(file.partition(".")[0], 1, 1)
        image.source, image.filepath = "MOVIE", str(tmp_path / file)
        pen.card(pen.node("TexImage", image=image))
    report = exported(zoo, tmp_path / "out", "gltf")
    assert [name for name, text in report if "one frame of the movie" in text] == [there.name]
    assert [name for name, text in report if "is missing" in text] == [gone.name]
    with Image.open(tmp_path / "out/textures/film.png") as picture:
        assert np.abs(np.subtract(colours, picture.getpixel((8, 8))[:3])).max(axis=1).min() <= 3


def test_attributes_that_change_are_no_change_of_shape(tmp_path):
    names = ["keyed_uv_warp", "face_attribute_by_time"]
    report = exported(Zoo(glows=True, only=[*names, "wave"]), tmp_path)
    assert [name for name, text in report if "changes shape" in text] == ["wave"]
    assert {name for name, text in report if "attributes change" in text} == set(names)


def test_baking_a_keyed_swatch_is_named(tmp_path):
    zoo = Zoo(glows=True, only=[])
    change(zoo.scene, grass__enabled=True)
    pen, palette = Pen(zoo, zoo.names[0]), with_key(bpy.data.node_groups, "palette")
    swatch = next(node for node in palette.nodes if node.label == "tips")
    key(swatch.outputs[0], "default_value", RED, BLUE)
    tips = pen.node("Group", node_tree=palette).outputs["Tips"]
    pen.card(pen.node("TexChecker", None, tips))
    assert any("is baked as it is on" in text for _, text in exported(zoo, tmp_path))


def test_the_sky_keeps_its_texture_mapping(tmp_path):
    zoo = Zoo(glows=True, only=["flat_colour"])
    pen, tree = Pen(zoo, zoo.names[1]), zoo.scene.world.node_tree
    halves = pen.image(pixels=np.array([[RED] * 16] * 4 + [[BLUE] * 16] * 4)).image
    sky = pen.node("TexEnvironment", tree=tree, image=halves)
    sky.texture_mapping.rotation.x = 2.4
    tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs[0])
    tree.nodes["Background"].inputs["Strength"].default_value = 1
    played, eevee = (zoo.crop(each, pen.name) for each in pictures(zoo, tmp_path))
    assert eevee[..., 2].min() > 0.5
    assert unlike(played, eevee, "colour") <= MOST_UNLIKE


@pytest.mark.every_blender
@pytest.mark.parametrize(("offset", "words"), [(0, "stays as on"), (10, "is missing")])
def test_a_sequence_in_the_world_is_named(tmp_path, offset, words):
    zoo = Zoo(glows=True, only=["flat_colour"])
    pen, world = Pen(zoo, zoo.names[1]), zoo.scene.world
    tree, film = world.node_tree, sequence(pen).image
    sky = pen.node("TexEnvironment", tree=tree, image=film)
    sky.image_user.frame_duration, sky.image_user.frame_offset = 3, offset
    tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs[0])
    assert any(name == world.name and words in text for name, text in exported(zoo, tmp_path))
