"""Stops timers, and has 3D views drawn again."""

from collections.abc import Callable, Iterator

import bpy
from bpy.types import Area


def stop_timers(*timers: Callable[[], float | None]) -> None:
    for timer in filter(bpy.app.timers.is_registered, timers):
        bpy.app.timers.unregister(timer)


def redraw_views() -> None:
    for area in _views():
        area.tag_redraw()


def redraw_sidebars() -> None:
    """Redraw the Glade tab alone, which is much quicker than its view."""
    for region in (region for area in _views() for region in area.regions if region.type == "UI"):
        region.tag_redraw()


def _views() -> Iterator[Area]:
    areas = (area for window in bpy.context.window_manager.windows for area in window.screen.areas)
    return (area for area in areas if area.type == "VIEW_3D")
