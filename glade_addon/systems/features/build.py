"""The step that builds each feature whose surroundings have changed, with its crossings."""

from functools import partial

from ...place.crossings import NONE
from ...rebuild.reads import Stage
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import Build
from ..terrain.colours import ground_colours
from ..terrain.footprints import drawn_footprints
from ..terrain.ground import ground_of
from .plots import CROSSING_BUILDERS, FEATURE_BUILDERS, Plot


@step("features", Stage.FEATURES)
def build_features(build: Build) -> None:
    with in_parts(build) as run:
        # A glade with nothing drawn has nothing but its composed pond, which builds itself.
        if not drawn_footprints(build):
            return
        ground, greens = ground_of(build), ground_colours(build)
        for footprint in ground.footprints:
            plot = Plot(build, footprint, ground, greens)
            run(footprint.key, plot.digest, partial(_build_plot, plot))


def _build_plot(plot: Plot) -> None:
    if builder := FEATURE_BUILDERS.get(plot.footprint.kind):
        builder(plot)
    for crossing in plot.crossings:
        if crossing.style != NONE and crossing.rule in CROSSING_BUILDERS:
            CROSSING_BUILDERS[crossing.rule](plot, crossing)
