"""The pictures of drawn features: each kind for the Draw tool, and the tutorial's valley."""

from dataclasses import replace

import numpy as np
from bpy.types import Scene
from PIL import ImageDraw

from ..glade_addon.geometry.maths import transformed, unit
from ..glade_addon.rebuild import tags
from ..glade_addon.recipe import (
    FEATURE_KINDS,
    Feature,
    load_preset,
    load_recipe,
    settings_of,
)
from ..glade_addon.recipe.lists import checked_feature
from ..glade_addon.ui.icons import KIND_FOLDER
from ..glade_player.camera import Camera
from ..node_groups.group import title
from .pictures import (
    GALLERY,
    MANUAL,
    PAGE,
    grown,
    labelled,
    played,
    save_for_page,
    save_moving,
    shot,
)

_ICON = (128, 128)
# The kinds stand in a grid, this many metres apart.
_COLUMNS, _APART = 4, 22
_BEND = np.array([(-3, -2.2), (-1.2, 0.2), (1.2, -0.2), (3, 2.2)])
_TOWARD_EYE, _FOV = unit(np.array([0.35, -1, 0.7])), 0.5
# What a kind needs beside it to look like itself, as a kind and its points.
_COMPANY = {
    "water_mill": ("stream", [(3.5, 7), (4, 0), (3, -7)]),
    "jetty": ("pond", [(-4, -0.5), (4, -0.5), (6, -5), (0, -8), (-6, -5)]),
}
# The settings without which a kind would be too small to see.
_SHOWN_WITH = {"wildlife": {"size": 5, "count": 14}}
# After so many strokes, the tutorial has a picture.
_STAGES = {2: "cliffs", 4: "fall", 6: "bridge", 10: "valley"}
_VALLEY = Camera.looking(np.array([5.0, -27.0, 7.5]), np.array([0.0, 2.0, 3.6]), 1.15)


def kinds() -> None:
    """Draw one of each kind in one glade, and take a close picture of each."""
    features: list[Feature] = []
    for index, (name, kind) in enumerate(FEATURE_KINDS.items()):
        at = (np.array(divmod(index, _COLUMNS)) - (_COLUMNS - 1) / 2) * _APART
        shapes = {"spot": {"at": at.tolist()}, "outline": {"at": at.tolist(), "radius": 3}}
        shape = shapes.get(kind.form, {"points": (at + _BEND).tolist()})
        if "faces_path" in settings_of(kind.settings):
            shape = {**shape, "faces_path": False}
        shape = {**shape, **_SHOWN_WITH.get(name, {})}
        features.append(checked_feature(name, {"kind": name, "id": index + 1, **shape}))
        if name in _COMPANY:
            other, points = _COMPANY[name]
            features.append(
                checked_feature(name, {"kind": other, "points": (at + points).tolist()})
            )
    changes = {"terrain.size": 110, "grass.focus": 0, "grass.height_max": 0.3, "look.fog": 0}
    scene = grown(replace(load_preset("blank").changed(changes), features=tuple(features)))
    with played(scene) as renderer:
        pictures = [
            shot(renderer, _framing(scene, number), _ICON)
            for number in range(1, len(FEATURE_KINDS) + 1)
        ]
    for number, (name, picture) in enumerate(zip(FEATURE_KINDS, pictures, strict=True), 1):
        if FEATURE_KINDS[name].closed and not any(
            o.get(tags.MADE_BY) == number for o in scene.objects
        ):
            # It makes nothing to see, so its outline stands for it.
            ImageDraw.Draw(picture).ellipse((14, 34, 114, 94), outline="#ffd959", width=3)
        picture.save(KIND_FOLDER / f"{name}.jpg", quality=88)


def valley() -> None:
    """Draw the tutorial's strokes one at a time. The flowers and layers come with the last."""
    whole, pictures = load_recipe(MANUAL / "valley.toml"), []
    for count in range(len(whole.features) + 1):
        bare = replace(whole.changed({"flowers.count": 0}), features=whole.features[:count])
        recipe = whole if count == len(whole.features) else replace(bare, layers=())
        with played(grown(recipe, is_still=True)) as renderer:
            picture = shot(renderer, _VALLEY, PAGE)
        if count in _STAGES:
            save_for_page(picture, f"tutorial_{_STAGES[count]}")
        stroke = f"+ {title(whole.features[count - 1].kind)}" if count else "Blank"
        pictures.append(labelled(picture, stroke))
    save_moving(pictures, GALLERY / "drawing.webp", [1] * len(whole.features) + [4])


def _framing(scene: Scene, number: int) -> Camera:
    """A camera that shows a feature's handle and all that it made above ground."""
    own = (obj for obj in scene.objects if number in (obj.get(tags.FEATURE), obj.get(tags.MADE_BY)))
    boxes = [(obj.matrix_world, obj.bound_box) for obj in own if obj.type in ("MESH", "CURVE")]
    corners = np.vstack([transformed(matrix, np.array(box)) for matrix, box in boxes])
    corners[:, 2] = corners[:, 2].clip(0)
    low, high = corners.min(axis=0), corners.max(axis=0)
    middle, away = (low + high) / 2, 0.8 * np.linalg.norm(high - low) / _FOV
    return Camera.looking(middle + away * _TOWARD_EYE, middle, _FOV)
