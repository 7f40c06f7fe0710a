"""A layer's tint, in EEVEE, the player and both kits."""

from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from artist import _registered, add_box, select  # noqa: F401
from exports import without_shadows
from glades import look_from, pixel_of, render
from layering import all_copies, grow, layer
from references import difference
from runtimes import in_godot, in_player, on_the_web

from glade.glade_addon.export import export_glade

SIZE = (256, 144)
VALUES = {"terrain.relief": 0, "weather.enabled": False, "look.bloom": 0, "sky.clouds": 0}
VALUES |= {"timeline.loop": 4.0, "trees.leaf_density": 1}
# By the layer's name: its asset, the size of its copies, and its tint.
LAYERS = {
    "Plain": ("boulder", 1.2, {}),
    "Red": ("boulder", 1.2, {"tint": "#ff4030"}),
    "Bushes": ("bush", 1.8, {"tint": "#ff4030"}),
    "Crates": ("Crate", 2, {"tint": "#ff4030"}),
    "Varied": ("Crate", 2, {"tint_variation": 1}),
}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    scene, folder = grow(values=VALUES), tmp_path_factory.mktemp("tinted")
    select(crate := add_box())
    bpy.ops.glade.make_species(name="Crate", kind="prop", count=0)
    crate.hide_render, tables = True, []
    for row, (name, (asset, size, tint)) in enumerate(LAYERS.items()):
        strip = [[x, 5 * row - 10 + y] for x, y in ((-18, -1), (18, -1), (18, 1), (-18, 1))]
        tables.append(f'[[feature]]\nkind = "area"\nname = "Row {row}"\npoints = {strip}\n')
        keys = {"area": f"Row {row}", "spacing": 3, "size": [size, size], **tint}
        tables.append(layer(asset, 0.06, name=name, **keys))
    grow(*tables, scene=scene, values=VALUES)
    scene.frame_end, scene.eevee.use_shadows = 2, False
    look_from(scene, (0, -14, 48), (0, 0, 0), 32).name = "above"
    eevee = render(scene, folder, SIZE, 4)
    export_glade(scene, folder / "export", targets=["player", "godot", "web"])
    without_shadows(folder / "export")
    crops, found = {}, all_copies()
    for name in LAYERS:
        pixels = (pixel_of(scene, matrix[:3, 3] + (0, 0, 0.8)) for matrix in found[name])
        crops[name] = [np.s_[row - 1 : row + 2, column - 1 : column + 2] for row, column in pixels]
    return SimpleNamespace(
        folder=folder / "export", eevee=eevee, crops=crops, camera="above", size=SIZE
    )


def in_eevee(place, _):
    return place.eevee


@pytest.mark.parametrize("runtime", [in_eevee, in_player, in_godot, on_the_web])
def test_a_tint_shows_on_its_own_layer_alone_and_varies_from_copy_to_copy(place, runtime, tmp_path):
    picture = runtime(place, tmp_path)
    colours = {
        name: np.array([picture[crop][..., :3].mean(axis=(0, 1)) for crop in crops])
        for name, crops in place.crops.items()
    }
    redness = {name: np.median(each[:, 0] / each[:, 1]) for name, each in colours.items()}
    assert [name for name in LAYERS if redness[name] > 1.25] == ["Red", "Bushes", "Crates"]
    assert colours["Varied"][:, 0].std() > 0.02 + colours["Crates"][:, 0].std()
    assert max(difference(picture, place.eevee, crop) for crop in place.crops["Varied"]) < 0.04
