"""What GPUs forbid or leave undefined, though the software renderer of these tests allows it."""

import re

import pytest

GODOT_SHELL = "assets/kits/godot/addons/glade/shaders/surface.gdshaderinc"
SAMPLING = r"\b(texture|glade_\w+|light_at|\w*reflection|\w*image\w*)\("


def code(path):
    return re.sub("//.*", "", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["glade_player/glsl/surface.frag", GODOT_SHELL])
def test_no_texture_is_sampled_after_a_discard(repository, name):
    after = code(repository / name).partition("discard;")[2]
    # Godot's light() follows its fragment(). Only a cut-out discards.
    after = re.sub(r"(#ifdef KIT_CUTOUT\n[^#]*)#else[^#]*", r"\1", after)
    assert after
    assert not re.findall(SAMPLING, after)


def test_shadows_are_sampled_in_a_way_that_direct3d_has_in_a_vertex_shader(repository):
    shell = "".join(map(code, (repository / "glade_player/glsl").iterdir()))
    assert set(re.findall(r"(\w+)\(shadow_map", shell)) == {"texture"}
