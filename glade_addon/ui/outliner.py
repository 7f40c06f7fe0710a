"""Folds Glade's new collections in the Outliner, which opens each to a list of all its objects.

Blender can fold only whole levels, of whatever the Outliner shows. So for one redraw it is made to
show nothing but those collections, and the artist's own stay as they are.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import bpy

_REDRAW_SECONDS = 0.05
_DEEPEST = 6
# The scene's collection and the glade's.
_OPEN_LEVELS = 2
_folding: list[Iterator[float]] = []


def fold(name: str) -> None:
    """Fold the collections whose names hold this one, and leave the glade's own open."""
    if not (bpy.app.background or _folding):
        _folding.append(_steps(name))
        bpy.app.timers.register(partial(next, _folding[0], None), persistent=True)


def _steps(name: str) -> Iterator[float]:
    # Areas are found anew after the wait, in which a file may have been opened.
    idle = {area.as_pointer() for _, area in _outliners("")}
    try:
        for _, area in _outliners(""):
            area.spaces.active.filter_text = name
            area.tag_redraw()
        yield _REDRAW_SECONDS
        for window, area in _outliners(name):
            if area.as_pointer() in idle:
                _fold_shown(window, area)
    finally:
        for _, area in _outliners(name):
            if area.as_pointer() in idle:
                area.spaces.active.filter_text = ""
        _folding.clear()


def _fold_shown(window: Any, area: Any) -> None:
    context: Any = bpy.context
    region = next(region for region in area.regions if region.type == "WINDOW")
    with context.temp_override(window=window, area=area, region=region):
        for is_opening in [False] * _DEEPEST + [True] * _OPEN_LEVELS:
            bpy.ops.outliner.show_one_level(open=is_opening)


def _outliners(search: str) -> list[tuple[Any, Any]]:
    """The Outliners of a view layer whose search field holds this text."""
    manager: Any = bpy.context.window_manager
    areas = ((window, area) for window in manager.windows for area in window.screen.areas)
    return [
        (window, area)
        for window, area in areas
        if area.type == "OUTLINER"
        and (area.spaces.active.display_mode, area.spaces.active.filter_text)
        == ("VIEW_LAYER", search)
    ]
