"""The dragon's right wing: an arm, three fingers, and the skin between them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ....geometry.fillets import blade, blade_values
from ....geometry.maths import UP, Array, blend, linear_rgb, smoothstep, unit
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import loft, painted, skinned, spline
from .coat import dark_hide
from .settings import Dragon
from .skeleton import ARM, ELBOW, FINGERS, FINGERTIPS, FLANK, SHOULDER, TORSO, WRIST

ACROSS = np.linspace(0, 1, 11)[None]
OUT = np.linspace(0, 1, 9)[:, None]
SLACK = 4 * ACROSS * (1 - ACROSS)
FOLDS = np.array([0, 0.6, -1, 0.8, -0.3, 1, -1, 0.4, -0.6, 0.8, 0])
SCALLOPED = OUT * (1 - 0.19 * SLACK - 0.012 * FOLDS)
BOWS = (0.13, 0.09, 0.05)


def wing(dragon: Dragon) -> Mesh:
    arm = [(0.2, 0.45, 2.05, 0.2), (*blend(SHOULDER, ELBOW, np.array(0.35)), 0.16), (*ELBOW, 0.095)]
    arm += [(*blend(ELBOW, WRIST, np.array(0.35)), 0.1), (*WRIST - (0.2, 0.14, 0), 0.07)]
    arm += [(*WRIST, 0.1), (*WRIST + (0.1, 0.08, 0), 0.06)]
    thumb = [(*WRIST, 0.07), (*WRIST + (0.2, 0.2, 0), 0.045), (*WRIST + (0.48, 0.24, 0), 0)]
    limb = loft(arm, 8, 2, UP)
    tones = blend(
        linear_rgb(dragon.hide), dark_hide(dragon), smoothstep(0.5, 1.6, limb.positions[:, 0])
    )
    parts = [
        skinned(painted(limb, tones), ARM[1:]),
        skinned(painted(loft(thumb, 5, 2, UP), dragon.belly), ARM[2:]),
    ]
    for n, (bone, stout) in enumerate(zip(FINGERS, (0.075, 0.045, 0.04), strict=True)):
        rib = _rib(n, OUT[:, 0])
        point = rib[-1] + 0.16 * unit(rib[-1] - rib[-2])
        finger = loft(np.c_[[*rib, point], [*np.linspace(stout, 0.022, len(rib)), 0]], 5, 1, UP)
        # Only the leading finger is dark, so that the wing reads as one shape.
        tone = blend(dark_hide(dragon), linear_rgb(dragon.hide), np.array(0.6 * (n > 0)))
        parts.append(skinned(painted(finger, tone), [bone]))
    for n in (0, 1):
        points = blend(_rib(n, SCALLOPED), _rib(n + 1, SCALLOPED), ACROSS)
        shares = {FINGERS[n].name: 1 - ACROSS, FINGERS[n + 1].name: ACROSS}
        parts.append(_membrane(points, shares, dragon))
    return joined([*parts, _inner_membrane(dragon)])


def _rib(finger: int, out: Array) -> Array:
    bow = BOWS[finger] * np.cross(UP, FINGERTIPS[finger] - WRIST) + 0.08 * UP
    return blend(WRIST, FINGERTIPS[finger], out) + (4 * out * (1 - out))[..., None] * bow


def _inner_membrane(dragon: Dragon) -> Mesh:
    """The skin from the last finger to the flank, whose front edge follows the arm."""
    points = blend(_rib(2, SCALLOPED), blend(SHOULDER, FLANK, SCALLOPED), ACROSS)
    points += (spline([WRIST, ELBOW, SHOULDER], 5) - points[0]) * (1 - SCALLOPED[..., None])
    upper = np.clip(ACROSS * 5 - 2, 0, 1)
    shares = {
        FINGERS[-1].name: (1 - ACROSS) * OUT + (ACROSS == 0) * (1 - OUT),
        TORSO.name: ACROSS * OUT,
        ARM[1].name: upper * (1 - OUT),
        ARM[2].name: (1 - upper) * (1 - OUT) * (ACROSS > 0),
    }
    return _membrane(points, shares, dragon)


def _membrane(points: Array, shares: Mapping[str, Array], dragon: Dragon) -> Mesh:
    """Skin that billows between two ribs and ends in a scallop. It is palest where thinnest."""
    points = points + (SLACK * OUT * (1 - OUT))[..., None] * UP * 0.3
    # Folds fan out from the wrist, as a brush would draw them.
    thin = 0.15 + OUT * (0.45 + 0.85 * SLACK + 0.22 * FOLDS) + 0.25 * SLACK
    root = blend(linear_rgb(dragon.hide), linear_rgb(dragon.wings), smoothstep(0.1, 1, thin))
    colours = blend(root, linear_rgb(dragon.belly), 0.55 * smoothstep(0.95, 1.8, thin))
    weights = {bone: blade_values(share + 0 * SLACK * OUT) for bone, share in shares.items()}
    return replace(
        painted(blade(points, 0.045), blade_values(colours), "translucent"), weights=weights
    )
