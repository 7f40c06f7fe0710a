"""The dragon's head, modelled round the middle of its skull."""

import numpy as np

from ....geometry.fillets import filled, fused, laid_on, oval
from ....geometry.maths import UP, Array, blend, linear_rgb, smoothstep, turns
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import both_sides, loft, painted, ring_values, skinned, turned
from ..eyes import Eye, drawn_eye
from .coat import dark_hide, hide_tones, tuft
from .settings import Dragon
from .skeleton import JAW, LID, NECK, SKULL

# x, y, z, half width, half depth.
CRANIUM = [
    (0, -0.44, 0.0, 0.1, 0.1),
    (0, -0.28, 0.02, 0.27, 0.27),
    (0, 0.02, 0.05, 0.36, 0.31),
    (0, 0.32, 0.05, 0.31, 0.27),
    (0, 0.62, -0.015, 0.2, 0.16),
    (0, 0.95, -0.04, 0.165, 0.125),
    (0, 1.2, -0.04, 0.165, 0.135),
    (0, 1.36, -0.1, 0.04, 0.07),
]
LOWER_JAW = [
    (0, -0.3, -0.14, 0.14, 0.1),
    (0, 0.0, -0.2, 0.29, 0.19),
    (0, 0.35, -0.2, 0.24, 0.13),
    (0, 0.7, -0.19, 0.155, 0.08),
    (0, 1.1, -0.2, 0.135, 0.075),
    (0, 1.26, -0.19, 0.04, 0.035),
]
EYE = Eye((0.3, 0.33, 0.07), (1, 0.42, 0.05), 0.135, 0.55, 0.4, 0.26, (0.62, 0.66), (0.2, 0.5))
MOUTH = "#8a2f45"
SIDES = 16


def head(dragon: Dragon) -> Mesh:
    skull = loft(CRANIUM, SIDES, 3)
    _, ahead, height = skull.positions.T
    depth = 3.6 * height - 0.1 + 0.7 * smoothstep(0.6, 1.3, ahead)
    tones = hide_tones(dragon, skull.positions, depth)
    palate = _facing(skull, -1) * smoothstep(1.25, 1.1, ahead)
    upper = [
        painted(skull, blend(tones, linear_rgb(MOUTH), palate)),
        both_sides([_brow(skull, dragon), _muzzle(skull, dragon), _horns(dragon), _ruff(dragon)]),
    ]
    amber = linear_rgb("#b8501c"), linear_rgb("#ffd04a")
    parts = [
        skinned(joined(upper), NECK[-1:]),
        skinned(_lower_jaw(dragon), [JAW]),
        both_sides([drawn_eye(EYE, skull, LID, amber, _ink(dragon))]),
    ]
    return turned(joined(parts), 0, -0.12, SKULL)


def _ink(dragon: Dragon) -> Array:
    return dark_hide(dragon) * 0.2


def _facing(form: Mesh, upward: int) -> Array:
    """1 along the top of a lofted form if `upward` is 1, or along its underside if it is -1."""
    rings = np.ones(((len(form.positions) - 2) // SIDES, 1))
    return ring_values(rings * smoothstep(0.6, 0.9, -upward * np.sin(turns(SIDES))), SIDES)


def _tooth(x: float, y: float, z: float, length: float) -> Mesh:
    return painted(loft([(x, y, z, 0.028), (x, y - 0.015, z + length, 0)], 4, 1), "#fff3e2")


def _lower_jaw(dragon: Dragon) -> Mesh:
    bone = loft(LOWER_JAW, SIDES, 2)
    cheek = smoothstep(0.7, -0.1, bone.positions[:, 1]) * (1 - _facing(bone, -1))
    tones = blend(linear_rgb(dragon.belly), linear_rgb(dragon.wings), 0.25 + 0.75 * cheek)
    teeth = [_tooth(0.095, y, -0.16, 0.1) for y in (0.72, 0.9, 1.1)]
    beard = [tuft(dragon, (0, y, -0.24), (0, -0.4, -0.1), -UP, 0.8) for y in (0.95, 0.6)]
    inside = blend(tones, linear_rgb(MOUTH), _facing(bone, 1))
    return joined([painted(bone, inside), both_sides(teeth), *beard])


def _brow(skull: Mesh, dragon: Dragon) -> Mesh:
    brow = [(0.1, 0.68, 0.08, 0.02), (0.2, 0.44, 0.19, 0.045), (0.28, 0.2, 0.235, 0.055)]
    brow += [(0.34, -0.05, 0.25, 0.04), (0.41, -0.32, 0.33, 0)]
    return painted(fused(loft(brow, 6, 2, UP), skull, 0.04), dark_hide(dragon))


def _muzzle(skull: Mesh, dragon: Dragon) -> Mesh:
    flare = filled(oval(0, 0, 0.05, 0.02, 8))
    nostril = laid_on(skull, flare, (0.11, 1.22, 0.03), (1, 0.6, 0.9), 0.01)
    teeth = [
        _tooth(0.125, 1.02, -0.11, -0.13),
        *(_tooth(0.11, y, -0.11, -0.09) for y in (0.62, 0.8)),
    ]
    return joined([painted(nostril, _ink(dragon)), *teeth])


def _horns(dragon: Dragon) -> Mesh:
    horn = [(0.15, 0.02, 0.22, 0.085), (0.22, -0.3, 0.41, 0.085), (0.3, -0.68, 0.49, 0.062)]
    horn += [(0.36, -1.03, 0.6, 0.04), (0.34, -1.3, 0.86, 0)]
    tine = [(0.25, -0.42, 0.44, 0.045), (0.26, -0.56, 0.62, 0.033), (0.23, -0.6, 0.82, 0)]
    both = joined([loft(horn, 6, 3), loft(tine, 5, 2)])
    worn = smoothstep(0.0, -0.75, both.positions[:, 1])
    return painted(both, blend(dark_hide(dragon), linear_rgb(dragon.belly), worn))


def _ruff(dragon: Dragon) -> Mesh:
    """The tufts behind its cheek."""
    rows = ((0.12, 0.25, 0.72), (0.0, 0.02, 0.82), (-0.11, -0.22, 0.7), (-0.2, -0.45, 0.52))
    return joined(
        [
            tuft(dragon, (0.27, 0.02, z), np.array([0.2, -1, lift]) * length, (1, 0, 0.6), 0.5)
            for z, lift, length in rows
        ]
    )
