"""What glade.json says about an export."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..systems.look.library import swatches
from ..systems.look.settings import Look
from .sampling.curves import Control, Curve, shortened
from .sampling.snapshot import Snapshot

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


def describe(snapshot: Snapshot, profile: str) -> dict[str, object]:
    recipe = snapshot.recipe
    look = {u.detail: snapshot.now(name).squeeze() for name, u in snapshot.shading.uniforms.items()}
    return {
        "preset": recipe.preset,
        "seed": recipe.seed,
        "profile": profile,
        "frame": snapshot.scene.frame_current,
        "units": UNITS,
        "channels": CHANNELS,
        "look": look,
        "palette": swatches(recipe[Look]),
    }


def plain(value: Any) -> Any:
    """A value as plain data that JSON can hold."""
    match value:
        case Curve():
            return {"by": value.by, "values": plain(shortened(value.values))}
        case Control():
            limits = {"low": value.low, "high": value.high, "wraps": value.wraps}
            return {"label": value.label, **limits, "curve": plain(Curve("time", value.by_time))}
        case np.ndarray() | np.floating():
            return np.nan_to_num(value.astype(float)).round(5).tolist()
        case Mapping():
            return {key: plain(item) for key, item in value.items()}
        case list() | tuple():
            return [plain(item) for item in value]
        case _:
            return value
