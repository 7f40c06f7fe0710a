"""What glade.json says about an export."""

from collections.abc import Mapping

from ...node_groups.shading.inputs import UNIFORMS
from ..recipe import Recipe
from ..scene.library import swatches
from .shaders import Shaders
from .stage import Stage

SCENE_FILE = "glade.glb"
SHADER_FILE = "shaders/glade.glsl"

UNITS = {
    "length": "metre",
    "time": "second",
    "colour": "linear sRGB",
    "space": "glade space: relative to the glade's root, Z up",
    "glb_space": "glade space with Y up: (x, y, z) is stored as (x, z, -y)",
}
CHANNELS = {
    "NORMAL": "The normal to light. Leaves have their envelope's, and grass has the ground's",
    "COLOR_0": "Albedo. It multiplies the base colour texture",
    "TEXCOORD_0": "Texture coordinates, with V down",
    "TEXCOORD_1": "Left to light maps. A copy of TEXCOORD_0",
    "TEXCOORD_2": "Wind: metres above the plant's foot, and the blade's or card's phase, 0 to 1",
    "TEXCOORD_3": "The card's face normal in the mesh's axes, octahedral about Z, 0 to 1",
}


def describe(
    recipe: Recipe,
    profile: str,
    stage: Stage,
    shaders: Shaders,
    counts: Mapping[str, int],
    still_foliage: int,
) -> dict[str, object]:
    return {
        "preset": recipe.preset,
        "seed": recipe.seed,
        "profile": profile,
        "frame": stage.scene.frame_current,
        "units": UNITS,
        "channels": CHANNELS,
        "counts": counts,
        "still_foliage_node": still_foliage,
        "look": {name: stage.uniform(name) for name in UNIFORMS},
        "palette": swatches(recipe.look),
        "shaders": {"functions": shaders.functions, "samplers": shaders.samplers},
    }
