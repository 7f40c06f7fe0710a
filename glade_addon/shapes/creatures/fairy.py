"""The fairy, one unit tall, with her waist at the origin."""

import numpy as np

from ...recipe.sections import Fairy
from ..maths import TAU, Array, blend, lifted, linear_rgb, polar, turns, unit
from ..mesh import Mesh, joined
from ..modelling import (
    Bone,
    Model,
    both_sides,
    chain,
    ellipsoid,
    loft,
    painted,
    sheet,
    skinned,
    turned,
    with_left_bones,
)

HEAD, SKULL = np.array([0, 0.012, 0.3]), np.array([0.125, 0.118, 0.12])
SKIN = "#f5c3a4"
WING_ROOT = np.array([0.012, -0.04, 0.1])
WING_SWEEP = -0.6
# x, y, z and radius.
ARM = np.array(
    [
        (0.04, 0, 0.145, 0.019),
        (0.085, -0.008, 0.095, 0.018),
        (0.125, -0.005, 0.045, 0.0145),
        (0.165, 0.03, 0.015, 0.014),
        (0.2, 0.062, -0.002, 0.01),
    ]
)
LEGS = {
    "R": [(0.032, 0, -0.05), (0.036, 0.03, -0.15), (0.028, 0.05, -0.25), (0.03, -0.09, -0.36)],
    "L": [
        (-0.032, 0, -0.05),
        (-0.033, 0.0, -0.16),
        (-0.026, -0.005, -0.27),
        (-0.018, -0.07, -0.44),
    ],
}

BODY = Bone("body", (0, 0, 0), (0, 0, 0.17), up=(0, 1, 0))
HEAD_BONE = Bone("head", (0, 0, 0.17), (0, 0, 0.42), "body", (0, 1, 0))
ARM_BONES = chain(["upper_arm.R", "forearm.R"], ARM[::2, :3], "body")
LEG_BONES = {
    side: chain([f"thigh.{side}", f"shin.{side}"], np.array(leg)[[0, 2, 3]], "body", (0, 1, 0))
    for side, leg in LEGS.items()
}
# Their local X is upright, so that a turn about it beats the wing back and forth.
WING_BONES = [
    Bone(name, root, root + lifted(polar(WING_SWEEP, 0.25), 0), parent, (0, -1, 0))
    for name, root, parent in (
        ("wing_upper.R", WING_ROOT, "body"),
        ("wing_lower.R", WING_ROOT - (0, 0, 0.03), "wing_upper.R"),
    )
]
BONES = [
    *with_left_bones([BODY, HEAD_BONE, *ARM_BONES, *WING_BONES]),
    *LEG_BONES["R"],
    *LEG_BONES["L"],
]


def fairy_model(fairy: Fairy) -> Model:
    head = skinned(joined([_head(), both_sides([_features()]), _hair(fairy)]), [HEAD_BONE])
    body = [head, _dress(fairy), both_sides([_arm()]), *(_leg(side, fairy) for side in LEGS)]
    wings = [
        skinned(_wing(fairy, 0.72, 0.56, 0.125), WING_BONES[:1]),
        skinned(_wing(fairy, -0.5, 0.38, 0.085), WING_BONES[1:]),
    ]
    return Model({"master": joined(body), "gossamer": both_sides(wings)}, BONES)


def _glowing(mesh: Mesh, colour: str | Array) -> Mesh:
    return painted(mesh, colour, "radiant")


def _on_head(bearing: float | Array, latitude: float | Array, out: float | Array = 1.0) -> Array:
    """Bearing is measured from the nose toward her right."""
    flat = np.cos(latitude)
    direction = np.broadcast_arrays(
        flat * np.sin(bearing), flat * np.cos(bearing), np.sin(latitude)
    )
    return HEAD + SKULL * np.stack(direction, axis=-1) * np.asarray(out)[..., None]


def _head() -> Mesh:
    neck = loft([(0, 0, 0.14, 0.022), (0, 0.002, 0.2, 0.018)])
    nose = ellipsoid(_on_head(0, -0.3), (0.007, 0.008, 0.006), 8)
    smile = [(*_on_head(b, -0.53 + 3.5 * b * b), 0.0028) for b in np.linspace(-0.14, 0.14, 5)]
    skin = _glowing(joined([ellipsoid(HEAD, SKULL, 28), neck, nose]), SKIN)
    return joined([skin, painted(loft(smile, 5, 1, (0, 0, 1)), "#b8485a")])


def _patch(bearing: float, latitude: float, wide: float, tall: float, layer: int) -> Mesh:
    """An oval that lies on the face."""
    rim = polar(np.linspace(0, -TAU, 17))[None] * np.linspace(1, 0, 4)[:, None, None]
    points = _on_head(
        bearing + wide * rim[..., 0], latitude + tall * rim[..., 1], 1 + 0.005 * layer
    )
    return sheet(points[:, ::-1])


def _features() -> Mesh:
    lash = [(0.25, 0.0, 0.001), (0.37, 0.11, 0.0045), (0.54, 0.09, 0.0055), (0.68, 0.01, 0.001)]
    ear = [(*_on_head(1.45, -0.2, 0.95), 0.008, 0.02), (0.155, 0.005, 0.29, 0.007, 0.02)]
    return joined(
        [
            _glowing(_patch(0.68, -0.42, 0.15, 0.085, 1), "#ffa9a6"),
            _glowing(_patch(0.45, -0.09, 0.19, 0.2, 1), "#ffffff"),
            _glowing(_patch(0.43, -0.09, 0.15, 0.2, 2), "#2f9f96"),
            painted(_patch(0.43, -0.045, 0.105, 0.145, 3), "#14303c"),
            painted(_patch(0.47, 0.0, 0.048, 0.055, 4), "#ffffff", "lamp"),
            painted(
                loft([(*_on_head(b, a, 1.02), r) for b, a, r in lash], 5, 3, (0, 0, 1)), "#40242c"
            ),
            _glowing(loft([*ear, (0.205, -0.012, 0.33, 0, 0)], 8, 3, (0, 1, 0)), SKIN),
        ]
    )


def _hair(fairy: Fairy) -> Mesh:
    def lock(bearing: float, end: float, width: float, sweep: float, flick: float = 0.0) -> Mesh:
        along = np.linspace(0, 1, 6)
        out = 1.06 + 0.07 * np.sin(np.pi * along) + flick * along**3
        spine = _on_head(bearing + sweep * along**2, 1.45 + (end - 1.45) * along, out)
        if end < -0.3:
            # Long locks hang rather than follow the jaw.
            spine[-2:, :2] = HEAD[:2] + (spine[-3, :2] - HEAD[:2]) * np.array([[1.0], [1 + flick]])
        widths = width * np.array([0.3, 0.7, 1, 1, 0.7, 0.02])
        across = (np.cos(bearing), -np.sin(bearing), 0)
        return loft(np.c_[spine, widths, widths * 0.4], 8, 3, across)

    fringe = [
        lock(bearing, end, 0.034, 0.22 * np.sign(bearing - 0.2))
        for bearing, end in ((-0.62, 0.1), (-0.26, 0.2), (0.08, 0.22), (0.45, 0.26), (0.74, 0.1))
    ]
    cheeks = [lock(side * 1.08, -0.85, 0.03, side * 0.06, -0.14) for side in (-1, 1)]
    nape = [lock(np.pi + b, -0.75, 0.045, 0.1 * b, 0.12) for b in np.linspace(-1.35, 1.35, 7)]
    cap = ellipsoid(HEAD + (0, -0.02, 0.02), SKULL * 1.03, 20)
    tail = [(0, -0.07, 0.41, 0.02), (0, -0.12, 0.475, 0.052), (0.01, -0.2, 0.44, 0.06)]
    tail += [(0.02, -0.24, 0.33, 0.04), (0.0, -0.28, 0.24, 0.02), (-0.02, -0.35, 0.22, 0)]
    strands = [cap, loft(tail, 12, 4), *fringe, *cheeks, *nape]
    tones = [
        _glowing(s, linear_rgb(fairy.hair) * (0.8 + 0.1 * (i % 3))) for i, s in enumerate(strands)
    ]

    petals = [ellipsoid(lifted(polar(a, 0.02), 0), (0.015, 0.015, 0.005), 8) for a in turns(5)]
    heart = _glowing(ellipsoid((0, 0, 0.004), 0.009, 8), "#ffd04a")
    flower = turned(joined([_glowing(joined(petals), "#ffffff"), heart]), 0, -0.9)
    return joined([*tones, turned(flower, 2, -0.85, _on_head(0.85, 0.62, 1.25))])


def _dress(fairy: Fairy) -> Mesh:
    bodice = [
        (0, 0, -0.05, 0.055, 0.045),
        (0, 0, 0.02, 0.036, 0.031),
        (0, 0.004, 0.09, 0.049, 0.042),
    ]
    shoulders = [
        (0, 0.002, 0.1, 0.045, 0.036),
        (0, 0, 0.14, 0.05, 0.028),
        (0, 0, 0.165, 0.015, 0.015),
    ]
    deep, pale = linear_rgb(fairy.dress), linear_rgb("#fff4ee")
    parts = [
        _glowing(loft([*bodice, (0, 0.003, 0.125, 0.049, 0.037)], 16), deep),
        _glowing(loft(shoulders, 16), SKIN),
    ]
    down, across = np.linspace(0, 1, 9)[:, None], np.linspace(1, -1, 5)
    outline = np.interp(down, (0, 0.5, 0.8, 1), (0.6, 0.62, 0.4, 0))
    layers = (
        (0.22, 0.125, 0, deep, 0.85),
        (0.17, 0.135, 0.5, deep, 0.4),
        (0.06, 0.085, 0, None, 0),
    )
    for drop, flare, offset, colour, fade in layers:
        for bearing in turns(6) + offset * TAU / 6:
            out = 0.038 + (flare - 0.03) * down**0.75 * (1 - 0.12 * across**2) + 0.02 * down**5
            petal = lifted(polar(bearing + outline * across, out), 0.022 - drop * down)
            base = linear_rgb("#6fc07a") if colour is None else colour
            parts.append(
                _glowing(sheet(petal[:, ::-1]), blend(base, pale, fade * down.repeat(5) ** 2))
            )
    return skinned(joined(parts), [BODY])


def _arm() -> Mesh:
    wrist, heading = ARM[-1, :3], unit(ARM[-1, :3] - ARM[-2, :3] + (0, 0, 0.03))
    hand = [
        (*wrist + heading * a, b, c) for a, b, c in ((-0.005, 0.01, 0.009), (0.02, 0.016, 0.008))
    ]
    hand.append((*wrist + heading * 0.05, 0.005, 0.003))
    thumb = loft(
        [(*wrist + heading * 0.008, 0.007), (*wrist + (-0.006, 0.034, 0.008), 0.003)], 6, 1
    )
    limb = joined([loft(ARM, across=(0, 1, 0)), loft(hand, across=(-1, 1, 0)), thumb])
    return skinned(_glowing(limb, SKIN), ARM_BONES)


def _leg(side: str, fairy: Fairy) -> Mesh:
    hip, thigh, knee, ankle = np.array(LEGS[side])
    calf, toe = 0.6 * knee + 0.4 * ankle, ankle + (0, -0.018, -0.075)
    leg = np.c_[[hip, thigh, knee, calf, ankle], (0.032, 0.029, 0.02, 0.021, 0.0115)]
    slipper = np.c_[
        [ankle + (0, 0.004, 0.008), (ankle + toe) / 2 - (0, 0.002, 0), toe], (0.013, 0.018, 0.003)
    ]
    limb = joined([_glowing(loft(leg), SKIN), _glowing(loft(slipper), fairy.dress)])
    return skinned(limb, LEG_BONES[side])


def _wing(fairy: Fairy, raised: float, length: float, width: float) -> Mesh:
    out, across = np.meshgrid(np.sin(np.linspace(0, np.pi / 2, 14)), np.linspace(0, 1, 7))
    outline = np.abs(np.sin(np.pi * out**1.5)) ** 0.75
    curl = np.sign(raised) * 0.1 * length * out**3
    flat = np.stack([out * length, 0 * out, (across * 2 - 1) * width * outline + curl], axis=-1)
    wing = turned(turned(sheet(flat), 1, -raised), 2, WING_SWEEP, WING_ROOT)
    colours = blend(linear_rgb("#ffd6f2"), linear_rgb(fairy.wings), out.ravel() ** 0.6)
    return painted(wing, colours, "veins", np.stack([out, across], axis=-1).reshape(-1, 2))
