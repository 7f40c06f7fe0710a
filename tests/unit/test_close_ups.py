"""Things that a walker comes close to have detail of their own there."""

import numpy as np
import pytest

from glade.glade_addon.geometry.textures import TEXTURES
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.systems.buildings.wheel import wheel
from glade.glade_addon.systems.layers.assets import haystack

MODELS = {
    "haystack": lambda: haystack.model(load_preset("blank"), 0),
    "wheel": lambda: wheel(1.6, np.random.default_rng(0)),
}


@pytest.mark.parametrize("name", MODELS)
def test_most_faces_of_hay_and_of_a_wheel_have_grain_and_none_glows(name):
    mesh, masks = MODELS[name](), TEXTURES["master_masks"].paint()
    quads = mesh.uvs[: mesh.faces[0].size].reshape(*mesh.faces[0].shape, 2)
    diagonals = np.linspace(quads[:, 0], quads[:, 2], 40)
    columns, rows = (diagonals * masks.shape[1::-1]).astype(int).T
    texels = masks[rows, columns]
    assert (np.ptp(texels[..., 0], axis=1) > 0.15).mean() > 0.5
    assert not texels[..., 1:3].any()


def test_a_hedges_card_has_lit_leaves_with_shadows_between():
    pixels = TEXTURES["leaves_hedge"].paint()
    dark, light = np.quantile(pixels[pixels[..., 3] > 0.5, 0], (0.1, 0.8))
    assert light - dark > 0.2
