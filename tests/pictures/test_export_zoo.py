"""Each object of the zoo is in an export as it is in Blender, or else the report names it."""

import shutil
from operator import not_

import bpy
import numpy as np
import pytest
from browser import chromium, served
from engines import pictures_of, probe
from exports import problems, read, state
from glb import Glb, linear, z_up
from glb_views import View
from played import Played
from zoo import EXHIBITS, FRAMES, Zoo
from zoo.pen import PIXELS, SIDE
from zoo.pictures import (
    COLOURS_APART,
    MOST_UNLIKE,
    NORMALS_APART,
    differing_share,
    glowing_zoo,
    unlike,
    unlike_any_blend,
)

from glade.glade_addon.export import export_glade


def names(**wanted):
    return [
        n
        for n, each in EXHIBITS.items()
        if all(test(getattr(each, key)) for key, test in wanted.items())
    ]


@pytest.fixture(scope="module")
def lit(tmp_path_factory):
    """The zoo in Principled shaders, exported by Glade and by Blender's own exporter."""
    zoo, folder = Zoo(glows=False), tmp_path_factory.mktemp("zoo")
    before = state()
    result = read(folder, export_glade(zoo.scene, folder))
    result.states = before, state()
    # Blender's own exporter fails on a shape key whose Mute is keyed.
    bpy.data.batch_remove([obj for obj in zoo.scene.objects if "muted" in obj.name])
    bpy.ops.export_scene.gltf(
        filepath=str(folder / "khronos.glb"),
        export_apply=True,
        export_cameras=True,
        export_lights=True,
        export_import_convert_lighting_mode="COMPAT",
        export_animation_mode="SCENE",
        export_try_sparse_sk=False,
        use_active_scene=True,
    )
    fps, result.zoo, result.khronos = zoo.scene.render.fps, zoo, Glb(folder / "khronos.glb")
    result.ours = {frame: View(Glb(result.path), (frame - 1) / fps) for frame in FRAMES}
    result.theirs = {frame: View(Glb(folder / "khronos.glb"), frame / fps) for frame in FRAMES}
    return result


def square(lit, views, name, frame):
    return views[frame].square(name, lit.zoo.centre(name), SIDE, PIXELS)


def notes_on(index, name):
    """An exhibit's further objects are named as NAME.001."""
    entries = index["report"]
    return [e["text"] for e in entries if name in (n.partition(".")[0] for n in e["objects"])]


def test_the_open_file_is_left_as_it_was(lit):
    before, after = lit.states
    assert after == before


def test_the_validator_finds_no_fault(lit, validate_glb):
    assert problems(validate_glb(lit.path)) == []


@pytest.mark.every_blender
@pytest.mark.parametrize("name", names(khronos=bool))
def test_the_glb_has_all_that_blenders_own_exporter_carries(lit, name):
    for frame in FRAMES:
        ours, theirs = (square(lit, views, name, frame) for views in (lit.ours, lit.theirs))
        assert theirs["colour"][..., 3].any()
        shares = {key: differing_share(ours[key], theirs[key], 0.02) for key in theirs}
        assert {key: share for key, share in shares.items() if share > 0.005} == {}


@pytest.mark.parametrize("name", names(shows=bool, like_eevee=bool, glb=not_))
def test_the_glb_shows_what_eevee_does(lit, name):
    for frame in FRAMES:
        found = square(lit, lit.ours, name, frame)
        colour = (
            found["normal"] / 2 + 0.5
            if EXHIBITS[name].shows == "shape"
            else found["colour"][..., :3]
        )
        eevee = lit.zoo.crop(glowing_zoo().eevee[frame], name)
        assert (
            unlike(colour * found["colour"][..., 3:], linear(eevee), EXHIBITS[name].shows)
            <= MOST_UNLIKE
        )
    assert [text for text in notes_on(lit.index, name) if not text.startswith("The player")] == []


@pytest.mark.parametrize("name", names(shows=bool, player=not_))
def test_the_player_shows_what_eevee_does(name):
    glowing = glowing_zoo()
    assert any(glowing.crop(glowing.eevee[frame], name).any() for frame in FRAMES)
    for frame in FRAMES:
        ours, eevee = (glowing.crop(each[frame], name) for each in (glowing.played, glowing.eevee))
        assert unlike(linear(ours), linear(eevee), EXHIBITS[name].shows) <= MOST_UNLIKE


@pytest.mark.every_blender
@pytest.mark.parametrize("name", [n for n, each in EXHIBITS.items() if each.glb or each.player])
def test_what_differs_is_named_in_the_report(lit, name):
    for words in filter(None, (EXHIBITS[name].glb, EXHIBITS[name].player)):
        assert any(words in text for text in notes_on(lit.index, name))
        assert any(words in line and f"'{name}" in line for line in lit.summary.notes)


@pytest.mark.every_blender
def test_the_glb_has_the_lamps_cameras_empties_and_maps_of_blenders_own_exporter(lit):
    ours, theirs = lit.glb, lit.khronos

    def described(glb, name):
        node = glb.named(name)
        if "camera" in node:
            camera = glb.json["cameras"][node["camera"]]
            return camera[camera["type"]]
        key = "KHR_lights_punctual"
        light = glb.json["extensions"][key]["lights"][node["extensions"][key]["light"]]
        return {
            "type": light["type"],
            "range": light.get("range"),
            "power": light["intensity"],
            **light.get("spot", {}),
            **dict(enumerate(light["color"])),
        }

    for name in ("spot_lamp", "lamp_with_shadows", "shifted_camera"):
        assert described(ours, name) == pytest.approx(described(theirs, name), abs=1e-4)
    assert ours.named("constraint.001")["world"][:3, 3].any()
    assert ours.json["meshes"][ours.named("still_shape_key")["mesh"]]["extras"] == {
        "targetNames": ["Bulge 2"]
    }
    for uv_set in ("TEXCOORD_0", "TEXCOORD_1"):
        found, expected = (glb.attribute(glb.named("second_uv"), uv_set) for glb in (ours, theirs))
        assert np.unique(found, axis=0) == pytest.approx(np.unique(expected, axis=0))


def test_a_lamp_in_an_instanced_collection_goes_with_its_instance(lit):
    name, glb = "lamp_in_a_collection", Glb(lit.path)
    expected = lit.zoo.centre(name) + (0, 1, 0)
    (lamp,) = (each for each in lit.index["lamps"] if each["name"].startswith(name))
    assert lit.played.slots(7)[0][lamp["slot"], :, 3] == pytest.approx(expected, abs=1e-4)
    glb.play(lit.played.time_of(7))
    assert z_up(glb.named(lamp["name"])["world"][:3, 3]) == pytest.approx(expected, abs=1e-4)


def assert_like_the_player(pictures):
    glowing, found = glowing_zoo(), {}
    for name in names(shows=bool):
        by = NORMALS_APART if EXHIBITS[name].shows == "shape" else COLOURS_APART
        if any("The kits may blend it" in text for text in notes_on(glowing.index, name)):
            by = 0.2
        for frame in FRAMES:
            kit, played = (linear(glowing.crop(p[frame], name)) for p in (pictures, glowing.played))
            # The kits smooth their edges.
            found[name, frame] = unlike_any_blend(kit, played, by)
    assert {key: share for key, share in found.items() if share > MOST_UNLIKE} == {}


@pytest.mark.engines
def test_the_web_kit_shows_what_the_player_does():
    glowing = glowing_zoo()
    with served(glowing.folder) as server, chromium() as page:
        assert page.open(server.url, glowing.size, frame=1) == ""
        assert_like_the_player({frame: page.show("Eye", frame) for frame in FRAMES})


@pytest.mark.engines
def test_the_godot_kit_shows_what_the_player_does(tmp_path):
    glowing = glowing_zoo()
    project = shutil.copytree(glowing.folder / "godot", tmp_path / "project")
    time_of = Played(glowing.folder).time_of
    shots = {str(f): {"camera": glowing.index["camera"], "time": time_of(f)} for f in FRAMES}
    pictures = pictures_of(probe(project, tmp_path, shots, size=glowing.size))
    assert_like_the_player({frame: pictures[str(frame)] for frame in FRAMES})
