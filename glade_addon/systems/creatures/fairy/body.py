"""The fairy's petal dress and her limbs."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import blade, blade_values
from ....geometry.maths import (
    TAU,
    Array,
    blend,
    interpolated,
    lifted,
    linear_rgb,
    polar,
    smoothstep,
    turns,
)
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import ellipsoid, loft, painted, skinned
from ....geometry.posing import on_bone
from .hands import hands
from .settings import Fairy
from .skeleton import ARM_BONES, ARMS, BODY, FOOT_BONES, LEG_BONES, LEGS, SKIN, SKIRT_BONE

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
LEAF, PALE = "#86c478", "#fff4ee"


def body(fairy: Fairy) -> Mesh:
    bodice = loft(BODICE, 12, 2)
    tones = blend(
        _deep(fairy), linear_rgb(fairy.dress) * 0.7 + 0.3, 8 * bodice.positions[:, 2].clip(0)
    )
    torso = [_glowing(bodice, tones), _glowing(loft(SHOULDERS, 12, 2), SKIN)]
    limbs = [*(_arm(side, fairy) for side in ARMS), *(_leg(side, fairy) for side in LEGS)]
    return joined([skinned(joined(torso), [BODY]), _skirt(fairy), *limbs, hands()])


def _glowing(mesh: Mesh, colour: str | Array) -> Mesh:
    return painted(mesh, colour, "radiant")


def _deep(fairy: Fairy) -> Array:
    """The dress's second tone, which is deeper and cooler."""
    return linear_rgb(fairy.dress) * (0.68, 0.9, 1) + (0, 0.01, 0.04)


def _petals(drop: float, flare: float, offset: float, tones: tuple[Array, Array]) -> Mesh:
    """A ring of petals from her waist, which hang longer behind. They fade between two tones."""
    down, across = np.linspace(0, 1, 7)[:, None], np.linspace(-1, 1, 5)
    outline = np.interp(down, (0, 0.6, 0.85, 1), (0.66, 0.66, 0.44, 0.03))
    fade = np.clip(down**1.5 + 0.3 * down * (across**2 - 0.5), 0, 1)
    petals = []
    for n, bearing in enumerate(turns(6) + offset * TAU / 6):
        out = 0.034 + flare * (down**0.7 * (0.85 - 0.1 * across**2) + 0.3 * down**5)
        fall = drop * down * (1 - 0.24 * np.sin(bearing) + 0.06 * (-1) ** n)
        points = lifted(polar(bearing - outline * across, out), 0.03 - fall)
        points += (-0.004, 0.004, 0) + fall[..., None] * (-0.06, -0.16, 0)
        petals.append(_glowing(blade(points, 0.003), blade_values(blend(*tones, fade))))
    return joined(petals)


def _skirt(fairy: Fairy) -> Mesh:
    """The skirt, a flower upside down and blown back: two rings of petals under a calyx."""
    dress, pale, leaf = map(linear_rgb, (fairy.dress, PALE, LEAF))
    skirt = joined(
        [
            _petals(0.235, 0.125, 0, (dress, pale)),
            _petals(0.165, 0.122, 0.5, (_deep(fairy), (dress + pale) / 2)),
            _petals(0.05, 0.066, 0, (leaf * 0.5, leaf)),
        ]
    )
    x, y, z = skirt.positions.T
    loose = smoothstep(0.02, -0.12, z)
    # The front lies on her thighs, and rises with them.
    front, right = loose * smoothstep(-0.04, 0.06, y), smoothstep(-0.05, 0.03, x)
    lap, hanging = 0.5 * front, loose - front
    weights = {BODY.name: 1 - hanging - lap, SKIRT_BONE.name: hanging}
    thighs = {LEG_BONES["R"][0].name: lap * right, LEG_BONES["L"][0].name: lap * (1 - right)}
    return replace(skirt, weights=weights | thighs)


def _limb(joints: Array, radii: tuple[float, ...]) -> Mesh:
    """A limb through three joints, with sections at them, between them and beside the bend."""
    at = (0, 0.45, 0.88, 1.1, 1.4, 1.85, 2)
    spine = interpolated(np.array(at), np.arange(3), joints[:3])
    return loft(np.c_[spine, radii], 8, 3, np.cross(*np.diff(joints[:3], axis=0)))


def _arm(side: str, fairy: Fairy) -> Mesh:
    shoulder, elbow, _ = ARMS[side]
    arm = _limb(ARMS[side], (0.018, 0.0165, 0.013, 0.013, 0.014, 0.0095, 0.0085))
    puff = ellipsoid(blend(shoulder, elbow, np.array(0.1)), (0.025, 0.023, 0.021), 8)
    sleeve = _glowing(puff, blend(linear_rgb(fairy.dress), linear_rgb(PALE), np.array(0.55)))
    return skinned(joined([_glowing(arm, SKIN), sleeve]), ARM_BONES[side])


def _leg(side: str, fairy: Fairy) -> Mesh:
    leg = _limb(LEGS[side], (0.031, 0.029, 0.019, 0.018, 0.022, 0.0115, 0.01))
    # In the foot's own space, from the heel to the curl of the toe.
    outline = [(-0.018, -0.014, 0.004), (-0.006, -0.009, 0.0145), (0.022, -0.005, 0.015)]
    outline += [(0.05, -0.002, 0.013), (0.072, 0.006, 0.007), (0.08, 0.022, 0)]
    slipper = loft([(0, *row) for row in outline], 8, 2)
    shod = on_bone(_glowing(slipper, _deep(fairy)), FOOT_BONES[side])
    return joined([skinned(_glowing(leg, SKIN), LEG_BONES[side]), shod])
