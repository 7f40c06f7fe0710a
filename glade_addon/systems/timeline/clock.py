"""Time, as drivers see it."""

from math import tau

from bpy.types import Scene

from ...rebuild.reads import Stage, fact
from ..build import Build
from .settings import Timeline


def frame_rate(scene: Scene) -> float:
    return scene.render.fps / scene.render.fps_base


@fact(Stage.START)
def fps_of(build: Build) -> float:
    return frame_rate(build.scene)


def clock(build: Build, wrapped: bool = False) -> str:
    """An expression for the seconds since frame 1, wrapped to the loop if asked or if looping.

    The frame rate is written into it: a driver that read it would form a dependency cycle with
    the scene's own driven properties.
    """
    timeline = build.recipe[Timeline]
    if not timeline.enabled:
        return "0"
    seconds = f"((frame-1)/{fps_of(build):.8g})"
    # The added loops keep frames before 1 in range.
    looped = f"fmod({seconds}+{100 * timeline.loop:.10g},{timeline.loop:.10g})"
    return looped if wrapped or timeline.looping else seconds


def fitted_expression(build: Build, speed: str) -> str:
    """An angular speed, rounded to whole turns in the loop if looping."""
    step = tau / build.recipe[Timeline].loop
    return f"round({speed}/{step:.8g})*{step:.8g}" if build.recipe[Timeline].looping else speed
