"""The views that Find Cameras has found. They are stored, so that no later edit moves them."""

from dataclasses import asdict, replace
from itertools import count
from typing import Any

import numpy as np

from ...place.viewpoints.clearance import HEADROOM
from ...place.viewpoints.scenery import Subject, View
from ...place.viewpoints.search import find_views
from ...rebuild.edits.finding import is_edited_at_all
from ...rebuild.reads import Stage, fact
from ..authored import own_sun
from ..build import Build
from ..sky.daylight import moon_angles, sun_angles
from ..sky.settings import Sky
from ..terrain.ground import ground_of
from .built_scenery import built_scenery
from .planned_views import land_and_water

# On the root: each view by its camera's short name, such as "found_1".
KEPT = "glade_found_views"


@fact(Stage.START)
def kept_views(build: Build) -> dict[str, View]:
    stored = build.root[KEPT].to_dict() if KEPT in build.root else {}
    return {name: _view(stored[name]) for name in sorted(stored)}


def on_ground(build: Build, view: View) -> View:
    """A stored view, moved up only if the land has since risen to it."""
    floor = land_and_water(ground_of(build))(np.array([view.eye[:2]]))[0]
    if view.eye[2] >= floor + HEADROOM:
        return view
    return replace(view, eye=(*view.eye[:2], floor + view.rise))


def find_and_keep(build: Build) -> list[str]:
    """Replace the stored views, but for those whose cameras the artist has changed.

    Return the names of the new ones, best first.
    """
    spared = {name: view for name, view in kept_views(build).items() if _is_artists(build, name)}
    scenery, surface = built_scenery(build)
    views = find_views(scenery, build.recipe.seed, _light(build), surface, [*spared.values()])
    names = (name for n in count(1) if (name := f"found_{n}") not in spared)
    found = {name: view for view, name in zip(views, names, strict=False)}
    for key in build.ledger.deleted():
        if key.startswith("camera/found_"):
            build.ledger.forget_deleted(key)
    build.root[KEPT] = {name: asdict(view) for name, view in (spared | found).items()}
    return [*found]


def _is_artists(build: Build, name: str) -> bool:
    """Whether the artist has changed this camera, or hung something on it."""
    if not (camera := build.find(f"camera/{name}")):
        return False
    is_marked = any(marker.camera == camera for marker in build.scene.timeline_markers)
    blocks = filter(None, (camera, camera.data))
    is_edited = any(is_edited_at_all(build.ledger, block) for block in blocks)
    return is_edited or is_marked or bool(camera.children)


def _light(build: Build) -> float:
    """The bearing of the key light, as it is now."""
    if lamp := own_sun(build):
        x, y, _ = np.array(build.root.matrix_world.inverted_safe() @ lamp.matrix_world)[:3, 2]
        return float(np.arctan2(y, x))
    sky = build.recipe[Sky]
    return float(max(at(np.array(sky.hour), sky.turn) for at in (sun_angles, moon_angles))[1])


def _view(stored: dict[str, Any]) -> View:
    def plain(values: dict[str, Any]) -> dict[str, Any]:
        return {
            key: tuple(each) if isinstance(each, list) else each for key, each in values.items()
        }

    return replace(View(**plain(stored)), subject=Subject(**plain(stored["subject"])))
