"""The dragon's pose, as expressions of its controls. Parts further out lag those further in."""

import numpy as np

from ....geometry.modelling import SIDES
from ....geometry.posing import aimed_turns, planted_turns
from .skeleton import ARM, FINGERS, LEGS, TORSO

# By bone: expressions for X, Y and Z, of which an empty one stays at rest.
Pose = dict[str, tuple[str, str, str]]
# How far the dragon is sitting, which it does as it folds its wings on the ground.
SIT = "fold*stance"
# How far it rears to brake, which it does just before it lands.
FLARE = "max(reach, 0)"
# How far the hips move forward and up, and how far the body tips back.
SEATED = np.array([0.06, -0.56, 0.34])
CROUCHED = np.array([0.08, -0.3, -0.07])
# Where the bones of a folded wing point while it sits, and which way their upper sides face.
FOLDED = {
    "shoulder.R": ((0.6, 0, 0.8), (-0.8, 0, 0.6)),
    "arm.R": ((0.42, -0.6, 0.45), (-1, 0, 0.4)),
    "forearm.R": ((0.16, 0.3, 0.94), (-1, 0, 0.25)),
    "finger.1.R": ((0.02, -1, -0.06), (-1, 0, 0)),
    "finger.2.R": ((0.03, -0.93, -0.36), (-1, 0, 0)),
    "finger.3.R": ((0.03, -0.78, -0.63), (-1, 0, 0)),
}
# Each tail bone's lift and curl to one side: while it sits, and as a counterweight in the flare.
TAIL_TURNS = (
    (0.02, 0.05, -0.15, 0.25),
    (0.12, 0.1, -0.1, 0.3),
    (0.25, 0.15, 0.0, 0.25),
    (0.35, 0.2, 0.15, 0.15),
    (0.45, 0.2, 0.3, 0.0),
    (0.3, 0.1, 0.35, -0.2),
)
# Turns of thigh, shin and foot: in flight, reaching for the ground, and after pushing off it.
TUCKED = {"fore": (-0.75, 1.1, -1.7), "hind": (-1.2, 0.6, -1.9)}
REACHING = {"fore": (-0.25, 0.95, -1.3), "hind": (0.55, -0.55, 0.1)}
# One side's legs lead the other's by this turn of the thigh.
STRIDE = 0.2
PUSHING = {"fore": (-0.4, 0.5, -0.9), "hind": (-0.8, 0.65, -1.1)}


def body_shift(beat: str) -> tuple[str, str, str]:
    forward, up = (f"{SEATED[n]} * {SIT} + {CROUCHED[n]} * crouch" for n in (0, 1))
    return "", forward, f"{up} - 0.24 * flap * min(height / 2, 1) * sin({beat} - 0.3)"


def bone_turns(beat: str, idle: str, curl: int) -> Pose:
    """The expressions that turn each bone.

    `beat` and `idle` are the angles of the wing beat and the sway, and `curl` is the side that it
    curls to.
    """
    flying = "(1 - stance)"
    turns = {
        "body": (f"{SEATED[2]} * {SIT} + {CROUCHED[2]} * crouch", "", ""),
        "neck.1": (
            f"-0.72 * {flying} + 0.02 * {SIT} - 0.4 * crouch - 0.6 * pitch * stance"
            f" + 0.05 * {FLARE} + 0.05 * flap * sin({beat} - 0.6)",
            "",
            "0.3 * bank",
        ),
        "neck.2": (
            f"-0.42 * {flying} - 0.26 * {SIT} - 0.1 * crouch - 0.55 * {FLARE}"
            f" + 0.04 * fold * sin({idle})",
            f"{0.2 * curl} * {SIT}",
            f"0.3 * bank + {-0.4 * curl} * {FLARE}",
        ),
        "head": (
            f"1.08 * {flying} - 0.22 * {SIT} + 0.42 * crouch - 0.4 * pitch + 0.2 * {FLARE}",
            "",
            f"{SIT} * ({0.15 * curl} + 0.2 * sin({idle} - 1))",
        ),
    }
    for n, (lift, aside, whip, swing) in enumerate(TAIL_TURNS, 1):
        waving = f"0.06 * flap * {flying} * sin({beat} - {0.6 * n:.1f}) + {whip} * {FLARE}"
        swaying = f"0.08 * sin({idle} - {0.7 * n:.1f}) + {-swing * curl} * {FLARE}"
        turns[f"tail.{n}"] = (
            f"{waving} + 0.24 * max(pitch, 0) * stance + {lift} * {SIT} + 0.04 * crouch",
            "",
            f"-0.27 * bank + {swaying} + {-aside * curl} * {SIT}",
        )
    return turns | _wings(beat) | _legs()


def _wings(beat: str) -> Pose:
    # Near the ground the whole stroke is raised, so that the tips clear it.
    raised = "(0.12 + 0.4 * stance) * (1 - fold)"
    beating = {
        "shoulder.R": f"{raised} + (0.62 - 0.12 * stance) * flap * sin({beat})",
        "forearm.R": f"0.3 * flap * sin({beat} - 0.9)",
    }
    for n, finger in enumerate(FINGERS):
        beating[finger.name] = f"0.36 * flap * sin({beat} - {1.55 + 0.15 * n:.2f})"
    turns = {}
    for bone, (x, y, z) in aimed_turns([*ARM, *FINGERS], FOLDED).items():
        for side, sign in SIDES.items():
            turns[bone.replace(".R", f".{side}")] = (
                f"{x:.3f} * fold + {beating.get(bone, 0)}",
                f"{y * sign:.3f} * fold",
                f"{z * sign:.3f} * fold",
            )
    return turns


def _legs() -> Pose:
    """The legs' turns, which keep the feet planted as the dragon sits and crouches.

    A fitted polynomial stands in for solving that.
    """
    sit, crouch = np.mgrid[0:1:11j, 0:1:11j].reshape(2, -1)
    sit, crouch = sit[sit + crouch < 1.25], crouch[sit + crouch < 1.25]
    forward, up, pitch = np.outer(SEATED, sit) + np.outer(CROUCHED, crouch)
    terms = np.array([sit, sit**2, sit**3, sit * crouch, sit**2 * crouch, crouch, crouch**2])
    pivot, turns = complex(*np.asarray(TORSO.head)[1:]), {}
    for name, leg in LEGS.items():
        joints = leg[:3, 1] + 1j * leg[:3, 2]
        hips = pivot + forward + 1j * up + (joints[0] - pivot) * np.exp(1j * pitch)
        fits = np.linalg.lstsq(terms.T, planted_turns(joints, hips, pitch).T, rcond=None)[0].T
        for n, part in enumerate(("thigh", "shin", "foot")):
            a, b, c, d, e, f, g = (f"{factor:+.3f}" for factor in fits[n])
            planted = f"{SIT}*({a}{d}*crouch+{SIT}*({b}{e}*crouch{c}*{SIT}))+crouch*({f}{g}*crouch)"
            free = (
                f"{TUCKED[name][n]} * (1 - stance) + {PUSHING[name][n]} * stance * max(-reach, 0)"
            )
            for side, sign in SIDES.items():
                reaching = REACHING[name][n] + STRIDE * sign * (part == "thigh")
                turn = f"{planted} + {free} + {reaching:.2f} * {FLARE}"
                turns[f"{name}_{part}.{side}"] = (turn, "", "")
    return turns
