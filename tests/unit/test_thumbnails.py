"""The pictures by which an artist picks a preset."""

import numpy as np
from PIL import Image

from glade.glade_addon.recipe import presets
from glade.glade_addon.recipe.toml import PRESET_FOLDER


def test_each_built_in_preset_has_a_thumbnail():
    for name in presets():
        assert np.array(Image.open(PRESET_FOLDER / f"{name}.jpg")).std() > 10
