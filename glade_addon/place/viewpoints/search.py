"""Tries a few hundred viewpoints, and keeps the best that differ from one another."""

from collections.abc import Sequence

import numpy as np

from ...geometry.maths import Array, distance, smoothstep, stream, unit
from .clearance import cleared, seated
from .opening import shows_the_idea
from .rules import scores
from .scenery import Scenery, Surface, View
from .sketches import Sketches, sketched
from .trials import Trials, from_above, nudged, promising, scattered

VIEWS = 4
# Viewpoints that are glanced at, those of them that are sketched, and those that are refined.
_GLANCED, _SKETCHED, _REFINED = 2400, 380, 16
_NUDGES, _FIRST_NUDGES, _FROM_ABOVE = 10, 40, 24
# The most viewpoints that are checked against every body.
_MOST_CHECKED = 120


def find_views(
    scenery: Scenery,
    seed: int,
    light: float,
    surface: Surface | None = None,
    taken: Sequence[View] = (),
) -> list[View]:
    """The best views, best first, none like another or like one that is `taken`.

    `light` is the bearing of the sun in radians. `surface` is the exact one, if that is known.
    """
    rng, surface = stream(seed, "viewpoints"), surface or scenery.surface
    trials = promising(scenery, scattered(scenery, rng, _GLANCED))
    trials = trials[rng.permutation(len(trials))[:_SKETCHED]] + from_above(
        scenery, rng, _FROM_ABOVE
    )
    marks = scores(scenery, seen := sketched(scenery, trials), light)
    # Each seed favours other subjects, or all would open with the same kind of picture.
    tastes = rng.lognormal(0, 0.3, len(scenery.subjects))
    best = trials[np.array(_varied(seen, marks, _REFINED))]
    # The first picture has the most to get right, so it is refined once more than the others.
    firsts = _firsts(scenery, seen, marks * tastes[trials.subjects], light)
    trials = firsts + promising(scenery, nudged(firsts, scenery, rng, _FIRST_NUDGES))
    marks = scores(scenery, seen := sketched(scenery, trials), light)
    best += _firsts(scenery, seen, marks * tastes[trials.subjects], light)
    trials = best + promising(scenery, nudged(best, scenery, rng, _NUDGES))
    trials += from_above(scenery, rng, _FROM_ABOVE)
    marks = scores(scenery, seen := sketched(scenery, trials), light)
    for view in taken:
        marks *= _unlike(seen, np.array(view.eye), view.bearing, np.array(view.target))

    found: list[View] = []
    lifted: dict[int, View] = {}
    as_first = shows_the_idea(scenery, seen, light) * tastes[trials.subjects]
    for _ in range(_MOST_CHECKED):
        row = int((marks if found else marks * as_first).argmax())
        if len(found) == VIEWS or marks[row] <= 0:
            break
        if row in lifted:
            found.append(lifted[row])
            marks *= _unlike(seen, seen.eyes[row], seen.bearings[row], seen.targets[row])
            marks[row] = 0
        elif view := cleared(seated(_view(scenery, seen, row), surface), scenery.bodies):
            # One that had to be lifted is no longer the picture that was judged.
            lifted[row] = view
            marks[row] /= 1 + ((view.rise - trials.rises[row]) / 2.5) ** 2
            # It also looks further down, and may lose a peak over its top.
            as_first[row] /= 1 + ((view.pitch - np.arctan(seen.tilts[row])) / 0.03) ** 2
        else:
            marks[row] = 0
    spare = sorted((row for row in lifted if marks[row] > 0), key=lambda row: -marks[row])
    return [*found, *(lifted[row] for row in spare)][:VIEWS]


def _firsts(scenery: Scenery, seen: Sketches, marks: Array, light: float) -> Trials:
    rows = _varied(seen, marks * shows_the_idea(scenery, seen, light), _REFINED // 2)
    return seen.trials[np.array(rows)]


def _varied(seen: Sketches, marks: Array, count: int) -> list[int]:
    rows, marks = [], marks.copy()
    for _ in range(min(count, len(marks))):
        rows.append(row := int(marks.argmax()))
        marks *= _unlike(seen, seen.eyes[row], seen.bearings[row], seen.targets[row]) ** 0.35
        marks[row] = 0
    return rows


def _unlike(seen: Sketches, eye: Array, bearing: float, target: Array) -> Array:
    """From 0 to 1, how far each sketch is from being the picture of this view."""
    reach = 0.6 * np.minimum(distance(target, eye), 150)
    is_near = np.exp(-((distance(seen.eyes, eye) / reach) ** 2))
    same_way = ((1 + np.cos(seen.bearings - bearing)) / 2) ** 4
    same_subject = distance(seen.targets[:, :2], target[:2]) < 1
    unlike = (1 - is_near * (0.4 + 0.59 * same_way)) * (1 - 0.25 * same_way)
    # Two sights that stand together give one picture, whichever of them is its subject.
    across, _, depth, _ = (each[:, 0] for each in seen.project(target[None]))
    same_size = smoothstep(1.2, 0.6, abs(np.log(depth / distance(target, eye))))
    same_side = smoothstep(0.6, 0.88, unit(target - seen.eyes) @ unit(target - eye))
    unlike *= 1 - 0.97 * (abs(across) < 1) * same_size * same_side
    return unlike * (1 - same_subject * (0.6 + 0.39 * same_way))


def _view(scenery: Scenery, seen: Sketches, row: int) -> View:
    trials = seen.trials
    return View(
        eye=tuple(seen.eyes[row].tolist()),
        rise=float(trials.rises[row]),
        bearing=float(seen.bearings[row]),
        pitch=float(np.arctan(seen.tilts[row])),
        lens=float(trials.lenses[row]),
        target=tuple(seen.targets[row].tolist()),
        subject=scenery.subjects[trials.subjects[row]],
    )
