"""The dragon's legs, which grow out of its flanks."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import fused
from ....geometry.maths import UP, blend, linear_rgb, smoothstep
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import loft, painted, ring_values, skinned, spline
from .coat import dark_hide, hide_tones, scaled, tuft
from .settings import Dragon
from .skeleton import LEG_BONES, LEGS, TORSO

# From the top of the shoulder or haunch to the foot: x, y, z, half width, half depth.
SECTIONS = {
    "fore": [
        (0.27, 0.6, 2.1, 0.05, 0.1),
        (0.37, 0.68, 1.88, 0.17, 0.3),
        (0.48, 0.67, 1.5, 0.21, 0.34),
        (0.58, 0.5, 1.02, 0.15, 0.21),
        (0.55, 0.64, 0.68, 0.135, 0.155),
        (0.52, 0.81, 0.32, 0.095, 0.105),
        (0.52, 0.92, 0.14, 0.15, 0.12),
        (0.52, 1.08, 0.08, 0.13, 0.06),
    ],
    "hind": [
        (0.18, -1.3, 1.9, 0.06, 0.12),
        (0.32, -1.22, 1.73, 0.2, 0.37),
        (0.5, -1.04, 1.4, 0.27, 0.52),
        (0.65, -0.9, 1.04, 0.22, 0.36),
        (0.69, -1.0, 0.7, 0.14, 0.19),
        (0.68, -1.18, 0.39, 0.1, 0.125),
        (0.71, -1.0, 0.19, 0.11, 0.115),
        (0.75, -0.72, 0.125, 0.16, 0.115),
        (0.76, -0.54, 0.08, 0.13, 0.06),
    ],
}
# The sections at which the knee and the ankle bend.
JOINTS = {"fore": (3.1, 5), "hind": (3.7, 5)}
SIDES, STEPS = 12, 3


def leg(name: str, body: Mesh, dragon: Dragon) -> Mesh:
    limb = fused(loft(SECTIONS[name], SIDES, STEPS), body, 0.2)
    section = ring_values(spline(np.arange(len(SECTIONS[name])), STEPS)[:, None], SIDES)
    knee, ankle = (smoothstep(at - 0.8, at + 0.8, section) for at in JOINTS[name])
    # Its top stays with the body, so that the join never opens.
    free = smoothstep(0.3, 2.6, section)
    names = [bone.name for bone in (TORSO, *LEG_BONES[name])]
    weights = dict(zip(names, (1 - free, free - knee, knee - ankle, ankle), strict=True))
    tones = hide_tones(dragon, limb.positions, np.interp(section, (0, 2, 6), (0.5, -0.25, 1)))
    skin = replace(scaled(painted(limb, tones), SIDES, 16), weights=weights)
    # Its elbows and its heels are feathered.
    joint = LEGS[name][1 if name == "fore" else 2] + (0, 0, 0.03)
    feathers = [
        tuft(dragon, joint + (0, 0.04, -0.1 * n), (0.12, 0.1 * n - 0.42, 0.3), UP) for n in (0, 1)
    ]
    below = LEG_BONES[name]
    return joined(
        [skin, skinned(joined(feathers), below[1:2]), skinned(_toes(name, dragon), below[2:])]
    )


def _toes(name: str, dragon: Dragon) -> Mesh:
    ball, toes, claws = LEGS[name][-1] * (1, 1, 0), [], []
    for spread in (-0.5, 0, 0.5):
        out = np.array([np.sin(spread), np.cos(spread), 0])
        toe = ((-0.04, 0.12, 0.07), (0.1, 0.1, 0.075), (0.25, 0.075, 0.075), (0.36, 0.07, 0.045))
        claw = ((0.33, 0.075, 0.042), (0.44, 0.06, 0.03), (0.53, 0.005, 0))
        toes.append(loft([(*ball + out * a + (0, 0, z), r) for a, z, r in toe], 8, 1))
        claws.append(loft([(*ball + out * a + (0, 0, z), r) for a, z, r in claw], 4, 1))
    horn = blend(linear_rgb(dragon.belly), dark_hide(dragon), np.array(0.45))
    return joined([painted(joined(toes), dark_hide(dragon)), painted(joined(claws), horn)])
