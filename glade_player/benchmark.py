"""Frame times along a fixed path."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from time import perf_counter

import moderngl

from .camera import Camera
from .glade import Glade
from .maths import Size
from .renderer import Renderer

STOPS = 8
# A fast card goes round the path again until this many seconds have passed.
LEAST_SECONDS = 1.0

CameraPath = Sequence[tuple[float, Camera]]


@dataclass(frozen=True)
class Timing:
    """The mean time in seconds of one frame, and its mean counts."""

    frame: float
    counts: Mapping[str, float]


def camera_path(glade: Glade, camera: str | None = None, stops: int = STOPS) -> CameraPath:
    """Times spread over the loop, and a camera at each: by default, the one that orbits."""
    name = camera or ("orbit" if "orbit" in glade.camera_names else None)
    times = [glade.duration * stop / stops for stop in range(stops)]
    return [(time, glade.camera(glade.moment(time), name)) for time in times]


def time_frames(
    renderer: Renderer,
    path: CameraPath,
    target: moderngl.Framebuffer,
    controls: Mapping[str, float] | None = None,
) -> Timing:
    """Time whole frames, waiting for each.

    Go round once before, so that all shaders are compiled.
    """
    counts, start = [], perf_counter()
    while not counts or perf_counter() - start < LEAST_SECONDS:
        for time, camera in path:
            renderer.draw(renderer.glade.moment(time, controls), camera, target)
            renderer.context.finish()
            counts.append(dict(renderer.counts))
    seconds = (perf_counter() - start) / len(counts)
    return Timing(seconds, {name: fmean(c.get(name, 0) for c in counts) for name in counts[0]})


def time_passes(
    renderer: Renderer,
    path: CameraPath,
    target: moderngl.Framebuffer,
    controls: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """Each pass's mean seconds, waiting for each to end."""
    seconds: dict[str, float] = defaultdict(float)
    for time, camera in path:
        start = perf_counter()
        for name in renderer.passes(renderer.glade.moment(time, controls), camera, target):
            renderer.context.finish()
            seconds[name] += (perf_counter() - start) / len(path)
            start = perf_counter()
    return seconds


def report(
    renderer: Renderer, size: Size, controls: Mapping[str, float], camera: str | None
) -> str:
    path = camera_path(renderer.glade, camera)
    course = renderer, path, renderer.framebuffer(size), controls
    time_passes(*course)
    timing, passes = time_frames(*course), time_passes(*course)
    return "\n".join(
        [
            f"{renderer.context.info['GL_RENDERER']}, {size[0]}x{size[1]}, {len(path)} views",
            *(f"{name:<12}{1000 * seconds:10.2f} ms" for name, seconds in passes.items()),
            f"{'frame':<12}{1000 * timing.frame:10.2f} ms, {1 / timing.frame:.1f} a second",
            *(f"{name:<12}{count:10,.0f}" for name, count in timing.counts.items()),
        ]
    )
