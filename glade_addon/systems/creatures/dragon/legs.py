"""The dragon's legs, which grow out of its flanks."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import fused
from ....geometry.maths import blend, linear_rgb, smoothstep
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import loft, painted, ring_values, skinned, spline
from .body import dark_hide
from .settings import Dragon
from .skeleton import LEG_BONES, LEGS, TORSO

# From the top of the shoulder or haunch to the foot: x, y, z, half width, half depth.
SECTIONS = {
    "fore": [
        (0.3, 0.6, 2.15, 0.05, 0.1),
        (0.42, 0.68, 1.9, 0.2, 0.33),
        (0.52, 0.68, 1.5, 0.26, 0.39),
        (0.6, 0.52, 1.02, 0.2, 0.25),
        (0.56, 0.65, 0.66, 0.18, 0.2),
        (0.52, 0.81, 0.32, 0.145, 0.15),
        (0.52, 0.93, 0.16, 0.2, 0.15),
        (0.52, 1.1, 0.1, 0.17, 0.08),
    ],
    "hind": [
        (0.22, -1.3, 1.95, 0.06, 0.12),
        (0.38, -1.22, 1.76, 0.24, 0.42),
        (0.54, -1.06, 1.4, 0.33, 0.58),
        (0.67, -0.95, 1.04, 0.28, 0.44),
        (0.69, -1.02, 0.7, 0.19, 0.24),
        (0.68, -1.17, 0.4, 0.145, 0.16),
        (0.71, -1.0, 0.2, 0.16, 0.15),
        (0.75, -0.72, 0.145, 0.21, 0.14),
        (0.76, -0.52, 0.1, 0.17, 0.08),
    ],
}
# The sections at which the knee and the ankle bend.
JOINTS = {"fore": (3.1, 5), "hind": (3.7, 5)}
SIDES, STEPS = 16, 3


def leg(name: str, body: Mesh, dragon: Dragon) -> Mesh:
    limb = fused(loft(SECTIONS[name], SIDES, STEPS), body, 0.2)
    section = ring_values(spline(np.arange(len(SECTIONS[name])), STEPS)[:, None], SIDES)
    knee, ankle = (smoothstep(at - 0.8, at + 0.8, section) for at in JOINTS[name])
    # Its top stays with the body, so that the join never opens.
    free = smoothstep(0.3, 2.6, section)
    names = [bone.name for bone in (TORSO, *LEG_BONES[name])]
    weights = dict(zip(names, (1 - free, free - knee, knee - ankle, ankle), strict=True))
    stocking = blend(linear_rgb(dragon.hide), dark_hide(dragon), 0.6 * smoothstep(3, 6, section))
    toes = skinned(_toes(name, dragon), LEG_BONES[name][-1:])
    return joined([replace(painted(limb, stocking), weights=weights), toes])


def _toes(name: str, dragon: Dragon) -> Mesh:
    ball, toes, claws = LEGS[name][-1] * (1, 1, 0), [], []
    for spread in (-0.5, 0, 0.5):
        out = np.array([np.sin(spread), np.cos(spread), 0])
        toe = ((-0.02, 0.15, 0.1), (0.17, 0.125, 0.115), (0.3, 0.105, 0.1), (0.37, 0.09, 0.05))
        claw = ((0.32, 0.11, 0.065), (0.44, 0.085, 0.045), (0.53, 0.005, 0))
        toes.append(loft([(*ball + out * a + (0, 0, z), r) for a, z, r in toe], 8, 2))
        claws.append(loft([(*ball + out * a + (0, 0, z), r) for a, z, r in claw], 6, 2))
    colour = blend(linear_rgb(dragon.hide), dark_hide(dragon), np.array(0.6))
    return joined([painted(joined(toes), colour), painted(joined(claws), dragon.belly)])
