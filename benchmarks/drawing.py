"""What the artist waits for after moving one point of a path."""

import itertools
from dataclasses import replace

import bpy
import numpy as np

from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.geometry.maths import polar, stream
from ..glade_addon.rebuild.handles import feature_id, handles
from ..glade_addon.recipe import FEATURE_KINDS, Feature, Recipe, load_preset
from ..glade_addon.recipe.lists import checked_feature
from .timing import median_seconds

SIZE = 200.0
# How many other features there are, in the small place and in the large.
OTHERS = (10, 100)
EDITED = 1


def _others(count: int) -> list[Feature]:
    """Each kind in turn, on a grid north of the edited path. A line is about 15 m long."""
    rng, kinds = stream(1, "benchmark"), itertools.cycle(FEATURE_KINDS)
    grid = np.stack(np.meshgrid(np.linspace(-88, 88, 10), np.linspace(-50, 90, 10)), axis=-1)
    features = []
    for number, centre in enumerate(rng.permutation(grid.reshape(-1, 2))[:count], EDITED + 1):
        kind, heading = next(kinds), polar(rng.uniform(0, np.pi))
        points = centre + np.outer((-7, 0, 7), heading) + rng.uniform(-1.5, 1.5, (3, 2))
        shape: dict[str, object] = {"points": points.tolist()}
        if FEATURE_KINDS[kind].closed:
            shape = {"at": centre.tolist(), "radius": 4}
        elif FEATURE_KINDS[kind].form == "spot":
            shape = {"at": centre.tolist()}
        features.append(checked_feature("benchmark", {"kind": kind, "id": number, **shape}))
    return features


def place(others: int) -> Recipe:
    """A 200 m place with a path of 80 m along its south side."""
    points = [[-40, -75], [-20, -70], [0, -78], [20, -72], [40, -76]]
    path = checked_feature("benchmark", {"kind": "path", "id": EDITED, "points": points})
    recipe = load_preset("blank").changed({"terrain.size": SIZE})
    return replace(recipe, features=(path, *_others(others)))


def edit_seconds(others: int) -> float:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = present(bpy.context.scene)
    glade.create(scene, place(others))
    scene.view_layers[0].update()
    curve = next(obj for obj in handles(scene) if feature_id(obj) == EDITED).data
    assert isinstance(curve, bpy.types.Curve)

    def edit() -> None:
        curve.splines[0].bezier_points[2].co.y += 0.7
        glade.rebuild(scene)
        scene.view_layers[0].update()

    return median_seconds(edit, 7)


def moved_point() -> None:
    few, many = map(edit_seconds, OTHERS)
    print(
        f"{'Moved point':16}{few:6.2f} s beside {OTHERS[0]} other features, and {many / few:.2f} "
        f"times as long beside {OTHERS[1]}. Target: 0.3 s, and 1.5"
    )
