"""The pictures by which an artist picks a preset or a kind of feature."""

import numpy as np
from PIL import Image

from glade.glade_addon.recipe import FEATURE_KINDS, presets
from glade.glade_addon.recipe.toml import PRESET_FOLDER


def test_each_built_in_preset_has_a_thumbnail():
    for name in presets():
        assert np.array(Image.open(PRESET_FOLDER / f"{name}.jpg")).std() > 10


def test_each_kind_of_feature_has_a_picture():
    for name in FEATURE_KINDS:
        assert np.array(Image.open(PRESET_FOLDER.parent / f"kinds/{name}.jpg")).std() > 10
