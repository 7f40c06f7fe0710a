"""The player's pictures, against EEVEE's and against each other."""

import subprocess

import numpy as np
import player_runs
import pytest
from references import SHOTS, SIZE, SYSTEMS, difference, reference

# By name: the shot that shows it, and what to take out of the index to switch it off.
SWITCHES = {name: (system.shot, system.roles) for name, system in SYSTEMS.items()} | {
    "shadows": ("day", ["casts_shadow"]),
    "mirror image": ("day", ["in_mirror"]),
    "lamps": ("night", ["lamps"]),
    "bloom": ("night", ["bloom"]),
}


@pytest.fixture(scope="module")
def drawn():
    shots = {name: (shot.camera, shot.frame) for name, shot in SHOTS.items()}
    switched = {name: switch for name, switch in SWITCHES.items() if name != "sky"}
    found = player_runs.run(player_runs.pictures, reference().folder, shots, SIZE, switched)
    # The sky cannot be switched off. It must beat the best plain gradient, which has no clouds.
    sky, crop = reference().picture(SHOTS["day"]).copy(), reference().crop("sky")
    sky[crop] = np.median(sky[crop], axis=1, keepdims=True)
    found["without"]["sky"] = sky
    return found


@pytest.mark.parametrize("shot", SHOTS)
def test_it_draws_what_eevee_draws(drawn, shot):
    assert difference(drawn["whole"][shot], reference().picture(SHOTS[shot])) < 0.03


@pytest.mark.parametrize("name", SWITCHES)
def test_each_system_is_as_in_eevee(drawn, name):
    shot, crop = SWITCHES[name][0], reference().crop(name) if name in SYSTEMS else ...
    on, off = drawn["whole"][shot][crop], drawn["without"][name][crop]
    eevee = reference().picture(SHOTS[shot])[crop]
    shows = np.abs(on - off).max(axis=2) > 0.04
    assert shows.sum() >= 4
    assert np.abs(on - eevee)[shows].mean() < 0.7 * np.abs(off - eevee)[shows].mean()


@pytest.mark.parametrize("shot", SHOTS)
def test_culling_changes_no_pixel(drawn, shot):
    assert (drawn["whole"][shot] == drawn["unculled"][shot]).all()
    assert drawn["triangles culled"][shot] > 10_000


def test_snow_as_point_sprites_looks_as_its_quads_do():
    shot = SHOTS["weather"]
    (sprites, fewer), (quads, more), (bare, _) = player_runs.run(
        player_runs.snow_both_ways, reference().folder, shot.camera, shot.frame, (480, 270)
    )
    assert 0 < 2 * fewer == more
    assert difference(sprites, quads) < 0.15 * difference(bare, quads)


@pytest.mark.parametrize(("role", "largest"), [("grass", 0.04), ("tree", 0.15)])
def test_detail_falls_away_with_no_pop(role, largest):
    pictures = player_runs.run(player_runs.retreat, reference().folder, role, 150, (96, 54))
    steps = np.abs(np.diff(pictures.astype(float), axis=0)).mean(axis=(1, 2, 3))
    assert steps.max() < largest * steps.sum()


def test_kept_shadows_follow_the_hour_and_any_frame_can_come_first(drawn):
    day, night = SHOTS["day"], SHOTS["night"]
    frames = [night.frame, day.frame, day.frame + 2, day.frame]
    _, first, later, again = player_runs.run(
        player_runs.with_kept_shadows, reference().folder, day.camera, frames, SIZE
    )
    swaying = drawn["whole"]["day"]
    assert difference(first, swaying) < 0.25 * difference(drawn["without"]["shadows"], swaying)
    assert (again == first).all()
    assert (later != first).any()


def test_the_shell_is_glsl_es(tmp_path):
    programs = player_runs.run(
        player_runs.shader_stages, reference().folder, SHOTS["weather"].frame
    )
    assert len(programs) > 10
    assert any("gl_PointSize" in vertex for vertex, _ in programs)
    for number, stages in enumerate(programs):
        for kind, source in zip(("vert", "frag"), stages, strict=True):
            (tmp_path / f"{number}.{kind}").write_text(source.replace("330 core", "300 es", 1))
    done = subprocess.run(["glslangValidator", *tmp_path.iterdir()], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
