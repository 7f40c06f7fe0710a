"""How streams follow land that the artist has reshaped with Blender's own tools."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import Array
from ...place.footprints import Footprint
from ...place.ground import Ground
from ...place.reshaping import follows_land
from .joins import at_one_level
from .levels import FILM, across, downhill, levelled
from .runs import Run, current_of
from .shapes import banks_of, join_streams, with_runs

# Land that has moved by fewer metres than this was only rounded.
_UNMOVED = 2e-3


@follows_land("stream")
def follow(streams: list[Footprint], before: Ground, after: Ground) -> list[Footprint]:
    """Raise and lower each stream with its lower bank, after the land is reshaped.

    It cannot dig, so it backs up behind a rise.
    """
    ponds = {level: after.levels[number] for number, level in before.levels.items()}
    followed = []
    for stream in streams:
        current = current_of(stream)
        runs = [_moved(run, before, after, ponds) for run in current.runs]
        if any(new is not old for new, old in zip(runs, current.runs, strict=True)):
            stream = with_runs(stream, at_one_level(runs), banks_of(stream).joined, current.tier)
        followed.append(stream)
    is_unmoved = all(new is old for new, old in zip(followed, streams, strict=True))
    return streams if is_unmoved else join_streams(followed)


def _moved(run: Run, before: Ground, after: Ground, ponds: dict[float, float]) -> Run:
    def heights(ground: Ground, points: Array) -> Array:
        return ground.heights_at(points.reshape(-1, 2)).reshape(len(run), -1)

    banks, bed = across(run.rows, 0.5)[:, [0, -1]], across(run.rows * (1, 1, 0.6), 0)
    rise = (heights(after, banks) - heights(before, banks)).min(axis=1)
    film = np.minimum(run.levels - heights(before, bed).max(axis=1), FILM)
    wanted = np.maximum(run.levels + rise, heights(after, bed).max(axis=1) + film)
    mouths = run.ponds.copy()
    for level in np.unique(mouths[~np.isnan(mouths)]):
        mouths[run.ponds == level] = ponds[level]
    if np.allclose(np.r_[wanted, mouths], np.r_[run.levels, run.ponds], 0, _UNMOVED, True):
        return run
    moved = replace(run, levels=wanted, ponds=mouths, feet=run.feet + rise)
    return levelled(downhill(moved, FILM), can_dig=False)
