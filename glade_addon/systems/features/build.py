"""The step that builds each feature whose surroundings have changed, with its crossings."""

from functools import partial

from ...place.crossings import NONE, Crossing
from ...rebuild.reads import Stage
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import Build
from ..terrain.colours import ground_colours
from ..terrain.footprints import drawn_footprints
from ..terrain.ground import ground_of
from .notes import note_crossings
from .plots import CROSSING_BUILDERS, FEATURE_BUILDERS, Plot


@step("features", Stage.FEATURES)
def build_features(build: Build) -> None:
    with in_parts(build) as run:
        # A glade with nothing drawn has nothing but its composed pond, which builds itself.
        if not drawn_footprints(build):
            note_crossings(build.root, (), {})
            return
        ground, greens = ground_of(build), ground_colours(build)
        rebuilt: dict[str, list[Crossing]] = {}
        for footprint in ground.footprints:
            plot = Plot(build, footprint, ground, greens)
            run(footprint.key, plot.digest, partial(_build_plot, plot, rebuilt))
        note_crossings(build.root, (each.key for each in ground.footprints), rebuilt)


def _build_plot(plot: Plot, rebuilt: dict[str, list[Crossing]]) -> None:
    rebuilt[plot.footprint.key] = plot.crossings
    if builder := FEATURE_BUILDERS.get(plot.footprint.kind):
        builder(plot)
    for crossing in plot.crossings:
        if crossing.style != NONE and crossing.rule in CROSSING_BUILDERS:
            CROSSING_BUILDERS[crossing.rule](plot, crossing)
