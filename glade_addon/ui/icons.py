"""The pictures of presets, kinds of feature and assets, and the dice icon, which Blender lacks."""

from typing import Any

import bpy.utils.previews
import numpy as np

from ..recipe import FEATURE_KINDS, LayerEntry
from ..recipe.biome_files import BIOME_FOLDER
from ..recipe.mixes import mix_of
from ..recipe.toml import PRESET_FOLDER
from ..systems.layers.own_species import SPECIES
from ..systems.layers.pictures import PICTURE_FOLDER

KIND_FOLDER = PRESET_FOLDER.parent / "kinds"
# By how the name of a thumbnail starts, the folder that holds it.
_FOLDERS = {
    "": PRESET_FOLDER,
    "kind/": KIND_FOLDER,
    "biome/": BIOME_FOLDER,
    "asset/": PICTURE_FOLDER,
}
_PLAIN = {"course": "CURVE_BEZCURVE", "outline": "CURVE_BEZCIRCLE", "spot": "HOME"}
_SIZE = 32
_PIPS = ((0, 0), (-0.4, -0.4), (-0.4, 0.4), (0.4, -0.4), (0.4, 0.4))
_loaded: list[Any] = []


def load() -> None:
    previews: Any = bpy.utils.previews.new()
    icon = previews.new("dice")
    icon.icon_size = _SIZE, _SIZE
    icon.icon_pixels_float = _dice_pixels()
    for prefix, folder in _FOLDERS.items():
        for path in folder.glob("*.jpg"):
            previews.load(prefix + path.stem, str(path), "IMAGE")
    _loaded.append(previews)


def unload() -> None:
    bpy.utils.previews.remove(_loaded.pop())


def thumbnail(name: str) -> int:
    return _loaded[0][name].icon_id if name in _loaded[0] else 0


def kind_picture(kind: str) -> int:
    """A kind's picture, or its plain icon if it has none."""
    return thumbnail(f"kind/{kind}") or _built_in(plain_icon(kind))


def asset_picture(name: str) -> int:
    """The preview of the artist's species with this name, or a built-in asset's picture."""
    if (species := bpy.data.collections.get(name)) and SPECIES in species:
        has_preview = species.preview and species.preview.image_size[0]
        return species.preview.icon_id if has_preview else _built_in("OUTLINER_COLLECTION")
    return thumbnail(f"asset/{name.lower().replace(' ', '_')}") or _built_in(
        "OUTLINER_OB_POINTCLOUD"
    )


def layer_picture(layer: LayerEntry) -> int:
    """The picture of the asset that a layer has the most of."""
    mix = mix_of(layer.asset)
    return asset_picture(max(mix, key=mix.__getitem__))


def _built_in(icon: str) -> int:
    declared: Any = bpy.types.UILayout.bl_rna
    return declared.functions["label"].parameters["icon"].enum_items[icon].value


def plain_icon(kind: str) -> Any:
    return _PLAIN[FEATURE_KINDS[kind].form if kind in FEATURE_KINDS else "course"]


def dice() -> int:
    return _loaded[0]["dice"].icon_id


def _dice_pixels() -> list[float]:
    """A pale five with dark pips, which shows on light and dark themes."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, _SIZE)] * 2)
    from_face = np.hypot(np.maximum(abs(x) - 0.6, 0), np.maximum(abs(y) - 0.6, 0)) - 0.25
    from_pips = np.min([np.hypot(x - across, y - up) for across, up in _PIPS], axis=0) - 0.17
    alpha = np.clip(0.5 - from_face * _SIZE / 2, 0, 1)
    grey = np.clip(0.5 + from_pips * _SIZE / 2, 0.1, 0.9) * alpha
    return np.stack([grey, grey, grey, alpha], axis=-1).ravel().tolist()
