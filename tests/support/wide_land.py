"""A land that streams, for all the runtimes. Its cells and ranges are small, so that it can be too.

Its cameras stand at the two ends of a path, and each looks toward the other.
"""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest
from glades import ground_height, look_from, with_role
from layering import feet, grow, layer
from once import made_once
from played import Played

from glade.glade_addon.export import PROFILES, export_glade
from glade.glade_addon.export.packing import cells
from glade.glade_addon.export.playback import ground

SIZE = (128, 72)
PLACES = {"West": (-180, 0), "East": (180, 0)}
PATH = '[[feature]]\nkind = "path"\npoints = [[-190, 0], [190, 0]]\nwidth = 3\n'


@made_once
def wide_land(folder):
    """Its export as `folder`, and as `whole` one for the player in which nothing has a range."""
    values = {"terrain.size": 400, "terrain.resolution": 129, "trees.variants": 1}
    scene = grow(layer("conifer", 0.006, name="Firs"), PATH, values=values)
    scene.frame_end, with_role(scene, "hills")[0].hide_render = 2, True
    heights = {name: ground_height(scene, *place) for name, place in PLACES.items()}
    for name, (x, y) in PLACES.items():
        look_from(scene, (x, y, heights[name] + 5), (x * 0.9, 0, heights[name] + 3)).name = name
    desktop = PROFILES["desktop"]
    quality = {**desktop.quality, "shadow_size": 256, "shadow_distance": 15}
    near = replace(desktop.streaming, nearest=30, furthest=160, most_in_range=30, features=120)
    with pytest.MonkeyPatch.context() as patch:
        whole = replace(desktop.streaming, widest_whole=1e4)
        patch.setitem(PROFILES, "desktop", replace(desktop, quality=quality, streaming=whole))
        export_glade(scene, folder / "whole", targets=["player"])
        patch.setitem(PROFILES, "desktop", replace(desktop, quality=quality, streaming=near))
        patch.setattr(cells, "NARROWEST", 64)
        patch.setattr(ground, "WHOLE_STEPS", 8)
        patch.setattr(ground, "PIECE_STEPS", 16)
        export_glade(scene, folder / "cells", targets=["gltf", "player", "web", "godot"])
    return SimpleNamespace(
        folder=folder / "cells", whole=folder / "whole", trees=feet("Firs"), heights=heights
    )


def near(index, place, beyond=0):
    """The files of the cells whose reach ends no more than `beyond` metres short of a place."""

    def holds(cell):
        gaps = (
            max(a - p, p - b, 0) for p, a, b in zip(place, cell["low"], cell["high"], strict=True)
        )
        return cell["reach"] is None or abs(complex(*gaps)) <= cell["reach"] + beyond

    return {cell["file"] for cell in index["cells"] if holds(cell)}


def fullest_cells(place):
    """The names of the two cells with the most plants, among those that a place is in range of."""
    played = Played(wide_land().folder)
    counts = {
        cell["file"]: sum(piece["count"] for piece in pieces if piece["kind"] == "plants")
        for cell, (_, pieces) in zip(played.index["cells"], played.cells, strict=True)
    }
    files = sorted(near(played.index, place, -20), key=lambda file: (counts[file], file))[-2:]
    return [file.removeprefix("runtime/cells/").removesuffix(".bin") for file in files]


def spoilt(folder, copy, missing, damaged):
    """A copy of a folder that lacks one file, and has a wrong bit in another."""
    shutil.copytree(folder, copy)
    (copy / missing).unlink()
    content = bytearray((copy / damaged).read_bytes())
    content[-40] ^= 1
    (copy / damaged).write_bytes(content)
    return copy
