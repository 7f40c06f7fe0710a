"""The three render qualities."""

from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass

from bpy.types import Scene

from .overrides import assign, overridden


@dataclass(frozen=True)
class Quality:
    description: str
    samples: int
    # Shadow resolution is nearly all of a frame's cost, and cel bands hide a coarse one.
    shadow_resolution: float
    shadow_rays: int
    shadow_steps: int
    cycles_samples: int


QUALITIES = {
    "draft": Quality("A quick look, with jagged edges", 1, 0.25, 1, 2, 8),
    "preview": Quality("Smooth enough to judge and to share", 6, 0.25, 1, 4, 64),
    "final": Quality("Clean edges and fine shadows", 16, 0.5, 2, 6, 512),
}


def apply_quality(scene: Scene, name: str) -> None:
    assign(*_engine_settings(scene, QUALITIES[name]))


@contextmanager
def using_quality(scene: Scene, name: str) -> Generator[None]:
    """Apply a quality for the length of the block."""
    with overridden(*_engine_settings(scene, QUALITIES[name])):
        yield


def _engine_settings(scene: Scene, quality: Quality) -> tuple[object, dict[str, object]]:
    if scene.render.engine == "CYCLES":
        return scene.cycles, {"samples": quality.cycles_samples}
    return scene.eevee, {
        "taa_render_samples": quality.samples,
        "shadow_resolution_scale": quality.shadow_resolution,
        "shadow_ray_count": quality.shadow_rays,
        "shadow_step_count": quality.shadow_steps,
    }
