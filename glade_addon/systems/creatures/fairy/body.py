"""The fairy's petal dress, her limbs and her wand."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import blade, blade_values
from ....geometry.maths import (
    TAU,
    UP,
    Array,
    blend,
    lifted,
    linear_rgb,
    polar,
    smoothstep,
    turns,
    unit,
)
from ....geometry.mesh import Mesh, joined, lathe
from ....geometry.modelling import ellipsoid, loft, painted, skinned, turned
from .settings import Fairy
from .skeleton import ARM_BONES, ARMS, BODY, LEG_BONES, LEGS, SKIN, SKIRT_BONE

# x, y, z, half width, half depth.
BODICE = [
    (-0.011, -0.016, -0.085, 0.04, 0.03),
    (-0.01, -0.012, -0.045, 0.056, 0.042),
    (-0.004, 0.004, 0.025, 0.033, 0.028),
    (0, 0.016, 0.09, 0.045, 0.039),
    (0, 0.015, 0.124, 0.046, 0.034),
]
SHOULDERS = [
    (0, 0.014, 0.105, 0.04, 0.031),
    (0, 0.01, 0.14, 0.047, 0.024),
    (0, 0.01, 0.16, 0.018, 0.016),
    (0, 0.014, 0.21, 0.016, 0.016),
]
LEAF, PALE = "#6fc07a", "#fff4ee"


def body(fairy: Fairy) -> Mesh:
    torso = [_glowing(loft(BODICE, 16), fairy.dress), _glowing(loft(SHOULDERS, 16), SKIN)]
    limbs = [*(_arm(side, fairy) for side in ARMS), *(_leg(side, fairy) for side in LEGS)]
    return joined([skinned(joined(torso), [BODY]), _skirt(fairy), *limbs, _wand()])


def _glowing(mesh: Mesh, colour: str | Array) -> Mesh:
    return painted(mesh, colour, "radiant")


def _skirt(fairy: Fairy) -> Mesh:
    """The skirt, a flower upside down and blown back: two rings of petals under a calyx."""
    down, across = np.linspace(0, 1, 8)[:, None], np.linspace(-1, 1, 5)
    outline = np.interp(down, (0, 0.55, 0.85, 1), (0.62, 0.62, 0.36, 0.02))
    rings = ((0.2, 0.105, 0, fairy.dress, 0.9), (0.15, 0.115, 0.5, fairy.dress, 0.3))
    petals = []
    for drop, flare, offset, colour, fade in (*rings, (0.048, 0.072, 0, LEAF, 0.1)):
        for bearing in turns(6) + offset * TAU / 6:
            out = 0.034 + flare * (down**0.7 * (0.85 - 0.1 * across**2) + 0.25 * down**5)
            fall = drop * down * (1 - 0.14 * np.sin(bearing))
            points = lifted(
                polar(bearing - outline * across, out), 0.03 + 0.004 * (colour == LEAF) - fall
            )
            points += (-0.004, 0.004, 0) + fall[..., None] * (-0.06, -0.2, 0)
            tones = blend(linear_rgb(colour), linear_rgb(PALE), fade * down**2 + 0 * across)
            petals.append(_glowing(blade(points, 0.003), blade_values(tones)))
    skirt = joined(petals)
    loose = smoothstep(0.02, -0.12, skirt.positions[:, 2])
    return replace(skirt, weights={BODY.name: 1 - loose, SKIRT_BONE.name: loose})


def _limb(joints: Array, radii: tuple[float, ...]) -> Mesh:
    """A limb through three joints, with sections at them, between them and beside the bend."""
    at = (0, 0.45, 0.88, 1.1, 1.4, 1.85, 2)
    spine = np.stack([np.interp(at, range(3), axis) for axis in joints[:3].T], axis=-1)
    return loft(np.c_[spine, radii], 10, 3, np.cross(*np.diff(joints[:3], axis=0)))


def _arm(side: str, fairy: Fairy) -> Mesh:
    shoulder, elbow, wrist = ARMS[side]
    arm = _limb(ARMS[side], (0.018, 0.0165, 0.0135, 0.0135, 0.0145, 0.01, 0.009))
    heading = unit(unit(wrist - elbow) + 0.7 * UP * (side == "L"))
    aside = unit(np.cross(heading, UP)) * np.sign(wrist[0])
    palm = [(-0.006, 0.008, 0.008), (0.014, 0.015, 0.009), (0.03, 0.013, 0.006)]
    hand = [loft([(*wrist + heading * a, b, c) for a, b, c in palm], 8, 2, aside)]
    # The fingers of her right hand close round the wand, and those of her left are spread.
    tip = heading * 0.006 - UP * 0.017 if side == "R" else heading * 0.028 + UP * 0.003
    for spread in (-1, -0.33, 0.33, 1):
        knuckle = wrist + heading * 0.026 + aside * 0.009 * spread
        middle = knuckle + heading * 0.014 + aside * 0.003 * spread
        end = knuckle + tip + aside * 0.006 * spread - UP * 0.003 * spread
        hand.append(loft([(*knuckle, 0.005), (*middle, 0.0045), (*end, 0.003)], 5, 2, aside))
    thumb = wrist + heading * 0.03 - aside * 0.024 - UP * 0.006
    hand.append(loft([(*wrist + heading * 0.006, 0.007), (*thumb, 0.0035)], 5, 1, UP))
    puff = ellipsoid(blend(shoulder, elbow, np.array(0.1)), (0.026, 0.024, 0.023), 10)
    sleeve = _glowing(puff, blend(linear_rgb(fairy.dress), linear_rgb(PALE), np.array(0.35)))
    return skinned(joined([_glowing(joined([arm, *hand]), SKIN), sleeve]), ARM_BONES[side])


def _wand() -> Mesh:
    _, elbow, wrist = ARMS["R"]
    grip, line = wrist + unit(wrist - elbow) * 0.028, unit(np.array([0.7, 0.1, 1]))
    stem = loft([(*grip - 0.035 * line, 0.004), (*grip + 0.15 * line, 0.003)], 6, 1)
    star = lathe(np.outer((0, 1, 0), np.tile((0.036, 0.017), 5)), np.c_[[-0.011, 0, 0.011]])
    star = turned(turned(star, 0, np.pi / 2), 1, 0.2, grip + 0.165 * line)
    parts = [_glowing(stem, PALE), painted(star, "#ffe27a", "lamp")]
    return skinned(joined(parts), ARM_BONES["R"][1:])


def _leg(side: str, fairy: Fairy) -> Mesh:
    _, knee, ankle, toe = LEGS[side]
    leg = _limb(LEGS[side], (0.031, 0.029, 0.02, 0.019, 0.0215, 0.0125, 0.011))
    foot = [blend(ankle, knee, np.array(0.06)), *blend(ankle, toe, np.array([0.25, 0.65, 1]))]
    slipper = loft(np.c_[foot, (0.0125, 0.017, 0.014, 0.002)])
    return skinned(joined([_glowing(leg, SKIN), _glowing(slipper, fairy.dress)]), LEG_BONES[side])
