"""The dragon, standing with its wings spread and its feet at zero."""

from itertools import pairwise

import numpy as np

from ...recipe.sections import Dragon
from ..maths import Array, blend, linear_rgb, smoothstep, turns, unit
from ..mesh import Mesh, joined
from ..modelling import (
    Bone,
    Model,
    both_sides,
    chain,
    closed,
    ellipsoid,
    loft,
    loft_rings,
    painted,
    ring_values,
    sheet,
    skinned,
    spline,
    turned,
    with_left_bones,
)

# How far it reaches from its middle in any pose, and how far below its feet a wing can beat.
REACH = 6.0
DROOP = 1.6
SIDES = 32
# From the tail's tip to the snout: x, y, z, half width, half depth.
BODY = np.array(
    [
        (0, -5.0, 1.35, 0.03, 0.03),
        (0, -4.2, 1.0, 0.1, 0.11),
        (0, -3.2, 0.98, 0.19, 0.21),
        (0, -2.15, 1.25, 0.33, 0.37),
        (0, -1.15, 1.48, 0.54, 0.58),
        (0, -0.25, 1.5, 0.62, 0.7),
        (0, 0.6, 1.66, 0.64, 0.76),
        (0, 1.36, 2.1, 0.46, 0.52),
        (0, 1.5, 2.75, 0.34, 0.38),
        (0, 1.38, 3.36, 0.29, 0.31),
        (0, 1.76, 3.86, 0.36, 0.36),
        (0, 2.34, 3.9, 0.47, 0.43),
        (0, 2.76, 3.76, 0.34, 0.29),
        (0, 3.04, 3.68, 0.28, 0.24),
        (0, 3.27, 3.64, 0.24, 0.2),
        (0, 3.41, 3.6, 0.08, 0.08),
    ]
)
SHOULDER, ELBOW, WRIST = np.array([(0.45, 0.5, 2.2), (1.65, 0.1, 2.3), (2.8, 1.05, 2.35)])
FINGERTIPS = np.array([(5.6, 0.5, 2.3), (4.85, -1.4, 2.25), (3.15, -2.25, 2.2)])
FLANK = np.array([0.4, -1.0, 1.9])
# From inside the body to the toes: x, y, z, half width, half depth.
LEGS = {
    "fore": [
        (0.36, 0.72, 1.75, 0.16, 0.24),
        (0.56, 0.68, 1.35, 0.23, 0.32),
        (0.62, 0.55, 0.85, 0.16, 0.19),
        (0.6, 0.74, 0.35, 0.125, 0.135),
        (0.6, 0.82, 0.1, 0.16, 0.17),
    ],
    "hind": [
        (0.34, -1.2, 1.78, 0.18, 0.3),
        (0.58, -1.05, 1.3, 0.3, 0.52),
        (0.7, -0.88, 0.85, 0.2, 0.28),
        (0.68, -1.36, 0.46, 0.13, 0.15),
        (0.68, -1.22, 0.1, 0.16, 0.18),
    ],
}

TAIL = chain([f"tail.{n}" for n in range(1, 5)], BODY[4::-1, :3], "body")
NECK = chain(["neck.1", "neck.2", "head"], BODY[[6, 8, 10, 15], :3], "body", (0, -1, 1))
TORSO = Bone("body", (0, -1.15, 1.55), (0, 0.6, 1.55))
SPINE = [TORSO, *TAIL, *NECK]
ARM = chain(
    ["shoulder.R", "arm.R", "forearm.R"], [SHOULDER - (0.2, 0, 0), SHOULDER, ELBOW, WRIST], "body"
)
FINGERS = [Bone(f"finger.{n + 1}.R", WRIST, tip, "forearm.R") for n, tip in enumerate(FINGERTIPS)]
LEG_BONES = {
    name: chain(
        [f"{name}_thigh.R", f"{name}_shin.R"], np.array(leg)[[1, 2, 4], :3], "body", (0, 1, 0)
    )
    for name, leg in LEGS.items()
}
BONES = with_left_bones([*SPINE, *ARM, *FINGERS, *LEG_BONES["fore"], *LEG_BONES["hind"]])


def dragon_model(dragon: Dragon) -> Model:
    paired = [_wing(dragon), _face(dragon), *(_leg(name, dragon) for name in LEGS)]
    skin = joined([_body(dragon), _ridge(dragon), both_sides(paired)])
    return Model({"master": skin}, BONES)


def _body(dragon: Dragon) -> Mesh:
    rings = loft_rings(BODY, SIDES, 6)
    ring = np.arange(len(rings))[:, None]
    underside = np.sin(turns(SIDES))[None]
    # The pale belly widens into the lower jaw.
    edge = np.interp(ring, (60, 72), (0.62, 0.25))
    hide = linear_rgb(dragon.hide) * (1 - 0.35 * smoothstep(-0.55, -0.85, underside))[..., None]
    plates = linear_rgb(dragon.belly) * (1 - 0.25 * ((ring % 3 == 0) & (ring < 62)))[..., None]
    colours = blend(hide, plates, smoothstep(edge - 0.07, edge + 0.07, underside))
    # Scales are mirrored down each flank and back along the body, so they have no seam.
    along = np.abs(np.minimum(ring / 32, 2) - 1)
    uvs = np.stack(np.broadcast_arrays(np.arccos(underside) / np.pi, along), axis=-1)
    body = painted(closed(rings), ring_values(colours, SIDES), "scales", ring_values(uvs, SIDES))
    return skinned(body, SPINE)


def _ridge(dragon: Dragon) -> Mesh:
    curve = spline(BODY, 12)
    along = unit(np.gradient(curve[:, :3], axis=0))
    up = np.cross((1, 0, 0), along)
    fins = []
    for at in range(9, 128, 6):
        size = 0.14 + 0.42 * curve[at, 4]
        base = curve[at, :3] + up[at] * curve[at, 4] * 0.85
        middle, tip = (
            base + (up[at] * a - along[at] * b) * size for a, b in ((0.6, 0.12), (1.2, 0.6))
        )
        sections = [(*base, 0.06, 0.6 * size), (*middle, 0.04, 0.36 * size), (*tip, 0, 0)]
        fins.append(loft(sections, 6, 2))
    tip, back = curve[0, :3], -along[0]
    spade = [
        (*(tip + back * a), b, 0.04) for a, b in ((-0.25, 0.03), (0, 0.3), (0.3, 0.17), (0.7, 0))
    ]
    return skinned(painted(joined([*fins, loft(spade)]), dragon.wings), SPINE)


def _face(dragon: Dragon) -> Mesh:
    def eye(out: float, radii: tuple[float, float, float], up: float = 0) -> Mesh:
        return turned(ellipsoid((out, 0, up), radii), 2, 0.5, (0.345, 2.56, 3.96))

    horn = [(0.2, 2.2, 4.15, 0.12), (0.32, 1.85, 4.45, 0.1), (0.38, 1.4, 4.58, 0.065)]
    brow = [(0.17, 2.78, 4.01, 0.03), (0.32, 2.6, 4.12, 0.065), (0.43, 2.3, 4.14, 0.06)]
    mouth = [(0, 3.41, 3.57), (0.225, 3.26, 3.575), (0.275, 3.0, 3.6), (0.345, 2.72, 3.68)]
    frills = [
        loft(
            [
                (0.38, 2.2, z, 0.04, 0.1),
                (0.54, 1.95, z + lift / 2, 0.03, 0.1),
                (0.72, 1.6, z + lift, 0, 0),
            ]
        )
        for z, lift in ((3.98, 0.2), (3.78, -0.08))
    ]
    dark = linear_rgb(dragon.hide) * 0.12
    parts = [
        painted(loft([*horn, (0.34, 1.05, 4.88, 0)]), dragon.belly, "polished"),
        painted(loft([*brow, (0.5, 2.05, 4.22, 0)]), linear_rgb(dragon.hide) * 0.6),
        painted(joined(frills), dragon.wings),
        painted(eye(0, (0.075, 0.155, 0.125)), dark),
        painted(eye(0.018, (0.07, 0.13, 0.105)), "#ffd04a", "radiant"),
        painted(eye(0.062, (0.035, 0.04, 0.085)), dark),
        painted(eye(0.085, (0.018, 0.022, 0.022), 0.04), "#ffffff", "radiant"),
        painted(ellipsoid((0.12, 3.29, 3.785), (0.04, 0.055, 0.035), 8), dark),
        painted(loft([(*p, 0.016) for p in (*mouth, (0.43, 2.52, 3.76))], 5, 3, (0, 0, 1)), dark),
        painted(loft([(0.255, 3.12, 3.59, 0.035), (0.265, 3.11, 3.46, 0)], 6, 1), "#ffffff"),
    ]
    return skinned(joined(parts), NECK[-1:])


def _leg(name: str, dragon: Dragon) -> Mesh:
    x, y = LEGS[name][-1][:2]
    toes, claws = [], []
    for spread in (-0.13, 0, 0.13):
        knuckle = (x + spread, y + 0.26, 0.085)
        sections = [
            (x, y - 0.12, 0.1, 0.1),
            (x + spread * 0.7, y + 0.1, 0.1, 0.1),
            (*knuckle, 0.07),
        ]
        toes.append(loft(sections, 8, 2))
        claws.append(loft([(*knuckle, 0.055), (x + spread * 1.25, y + 0.44, 0.01, 0)], 6, 1))
    bones = LEG_BONES[name]
    foot = joined([painted(joined(toes), dragon.hide), painted(joined(claws), dragon.belly)])
    leg = painted(loft(LEGS[name], 14, 4), dragon.hide)
    return joined([skinned(leg, bones), skinned(foot, bones[1:])])


def _wing(dragon: Dragon) -> Mesh:
    arm = [(0.3, 0.55, 2.05, 0.2), (*(SHOULDER + ELBOW) / 2, 0.16), (*ELBOW, 0.11)]
    arm += [(*(ELBOW + WRIST) / 2, 0.09), (*WRIST, 0.11)]
    thumb = loft([(*WRIST, 0.08), (*WRIST + (0.1, 0.25, 0), 0.05), (*WRIST + (0, 0.48, 0), 0)], 6)
    parts = [
        skinned(painted(loft(arm, across=(0, 0, 1)), dragon.hide), ARM[1:]),
        skinned(painted(thumb, dragon.belly), ARM[2:]),
    ]
    ribs = [_rib(tip) for tip in FINGERTIPS]
    for rib, bone in zip(ribs, FINGERS, strict=True):
        finger = loft(np.c_[rib, np.linspace(0.075, 0.015, len(rib))], 6, 1, (0, 0, 1))
        parts.append(skinned(painted(finger, dragon.hide), [bone]))
    for (front, back), bones in zip(pairwise(ribs), pairwise(FINGERS), strict=True):
        parts.append(skinned(_membrane(front, back, front[:1], dragon), bones, 1.5))
    leading = spline([WRIST, ELBOW, SHOULDER], 4)
    inner = _membrane(ribs[-1], np.linspace(SHOULDER, FLANK, len(ribs[-1])), leading, dragon)
    return joined([*parts, skinned(inner, [TORSO, *ARM[1:], FINGERS[-1]], 2.5)])


def _rib(tip: Array) -> Array:
    bow = 0.07 * np.cross((0, 0, 1), tip - WRIST) + (0, 0, 0.08)
    return spline([WRIST, (WRIST + tip) / 2 + bow, tip], 4)


def _membrane(front: Array, back: Array, root: Array, dragon: Dragon) -> Mesh:
    """Skin from one rib to the next, which starts along `root` and ends in a scallop."""
    across, out = np.linspace(0, 1, 9)[:, None, None], np.linspace(0, 1, len(front))[:, None]
    points = front + (back - front) * across
    points += (root[:, None] - points[:, :1]) * (1 - out)
    slack = np.sin(np.pi * across)
    points += (points[:, :1] - points) * 0.24 * slack + slack * out * (1 - out) * (0, 0, 0.7)
    glow = (0.55 * slack * out**0.7).ravel()
    return painted(sheet(points), blend(linear_rgb(dragon.wings), linear_rgb(dragon.belly), glow))
