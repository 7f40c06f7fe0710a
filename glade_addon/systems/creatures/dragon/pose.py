"""The dragon's pose, as formulas of its controls. Parts further out lag those further in."""

import numpy as np

from ....geometry.maths import TAU, Array, lifted, polar
from ....geometry.modelling import SIDES
from ....geometry.posing import aimed_turns, planted_turns
from ..formulas import Amounts, Channel, Clock, Formulas, less
from .skeleton import ARM, BLINK, FINGERS, LEGS, NECK, TAIL, TORSO

WING_BEATS_PER_SECOND = 1.1
# Of its breath and the sway of its tail, in radians a second.
IDLE_SPEED = 1.2
FLYING = "(1-stance)"
# How far the dragon is sitting, which it does as it folds its wings on the ground.
SIT = "fold*stance"
# How far it rears to brake, which it does just before it lands.
FLARE = "max(reach,0)"
ROARING = "max(roar,0)"
# How far the hips move forward and up, and how far the body tips back.
SEATED = np.array([0.06, -0.56, 0.34])
CROUCHED = np.array([0.08, -0.3, -0.07])
LYING = np.array([-0.34, -0.875, 0.02])
# Where the bones of a folded wing point while it sits, and which way their upper sides face.
FOLDED = {
    "shoulder.R": ((0.6, 0, 0.8), (-0.8, 0, 0.6)),
    "arm.R": ((0.42, -0.6, 0.45), (-1, 0, 0.4)),
    "forearm.R": ((0.16, 0.3, 0.94), (-1, 0, 0.25)),
    "finger.1.R": ((0.02, -1, -0.06), (-1, 0, 0)),
    "finger.2.R": ((0.03, -0.93, -0.36), (-1, 0, 0)),
    "finger.3.R": ((0.03, -0.78, -0.63), (-1, 0, 0)),
}
# The same while it sleeps, with its wings drawn over it.
DRAPED = {
    "shoulder.R": ((0.8, 0, 0.6), (-0.6, 0, 0.8)),
    "arm.R": ((0.42, -0.9, 0.2), (-0.6, 0, 1)),
    "forearm.R": ((0.05, 0.75, 0.66), (-1, 0, 0.25)),
    "finger.1.R": ((-0.05, -1, -0.3), (-1, 0, -0.3)),
    "finger.2.R": ((0.14, -0.9, -0.42), (-1, 0, -0.3)),
    "finger.3.R": ((0.3, -0.78, -0.58), (-1, 0, -0.3)),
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
# Asleep: the bearing from straight ahead, and the slope, of each bone of the neck and the tail.
CURLED_NECK = ((0.45, -0.12), (1.25, -0.42), (1.9, -0.04))
CURLED_TAIL = ((2.8, -0.2), (2.2, -0.2), (1.5, -0.13), (0.85, -0.02), (0.35, 0.1), (0.05, 0.3))
# Turns of thigh, shin and foot: in flight, reaching for the ground, and after pushing off it.
TUCKED = {"fore": (-0.75, -0.35, -1.5), "hind": (-1.45, 0.75, -1.9)}
REACHING = {"fore": (-0.25, 0.95, -1.3), "hind": (0.55, -0.55, 0.1)}
PUSHING = {"fore": (-0.4, 0.5, -0.9), "hind": (-0.8, 0.65, -1.1)}
# One side's legs lead the other's by this turn of the thigh.
STRIDE = 0.2
LEG_PARTS = ("thigh", "shin", "foot")


def dragon_pose(clock: Clock, curl: int = 1) -> Formulas:
    """The dragon's formulas. `curl` is the side that it curls to, of which 1 is its right."""
    pose = Formulas()
    for part in (_body, _neck, _tail, _wings):
        part(pose, clock, curl)
    _legs(pose)
    return pose


def _beat(clock: Clock, lag: float) -> str:
    # A loop opens with the wings spread, on their way up.
    return f"flap*{clock.wave(TAU * WING_BEATS_PER_SECOND, lag - 0.3)}"


def _lying(share: float) -> Array:
    """The hips' move, from sitting to lying. They sink before they slide back."""
    return SEATED + (LYING - SEATED) * (share**2, share, share)


def _body(pose: Formulas, clock: Clock, _: int) -> None:
    for weight, (forward, up, tip) in ((SIT, SEATED), ("crouch", CROUCHED)):
        pose.add(weight, {"body": (0, forward, up)}, "shift")
        pose.add(weight, {"body": tip})
    forward, up, tip = LYING - SEATED
    pose.add("sleep*sleep", {"body": (0, forward)}, "shift")
    pose.add("sleep", {"body": (0, 0, up)}, "shift")
    pose.add("sleep", {"body": tip})
    pose.add("tilt", {"body": 1})
    # It rises as it rears, pushes off or swings its legs, so that its feet stay out of the ground.
    pose.add(f"(tilt+stance*(max(-reach,0)+2*{FLYING}))", {"body": (0, 0, 0.68)}, "shift")
    # The body lifts on the downstroke.
    pose.add(f"{FLYING}*{_beat(clock, 0.3)}", {"body": (0, 0, -0.24)}, "shift")
    breath = f"({clock.wave(IDLE_SPEED)}*(1+sleep)-2*roar)"
    pose.add(breath, {"chest": (0.035, 0, 0.025)}, "swell")
    shut = f"max({clock.blink(3)},min(2*sleep,1))"
    pose.add(shut, {f"eyelid.{side}": (0, BLINK) for side in SIDES}, "shift")


def _curled(bones: list[str], rows: tuple[tuple[float, float], ...], curl: int) -> Amounts:
    """The turns that give these bones of the spine their bearings and slopes."""
    bearings, slopes = np.transpose(rows)
    aims = lifted(polar(np.pi / 2 - curl * bearings), slopes)
    chosen = [bone for bone in (*NECK, *TAIL) if bone.name in bones]
    return aimed_turns(chosen, {b: (aim, (0, 0, 1)) for b, aim in zip(bones, aims, strict=True)})


def _neck(pose: Formulas, clock: Clock, curl: int) -> None:
    names = [bone.name for bone in NECK]

    def add(weight: str, *turns: float | tuple[float, ...]) -> Amounts:
        pose.add(weight, amounts := dict(zip(names, turns, strict=True)))
        return amounts

    add(FLYING, -0.92, -0.36, 1.14)
    seated = add(SIT, (0.02, 0, 0), (-0.3, 0.2 * curl, 0), (-0.26, 0, 0.15 * curl))
    add("crouch", -0.4, -0.1, 0.42)
    # The head stays level, whatever the body does.
    add("(pitch+tilt)*stance", -0.6, 0, 0)
    add("(pitch+tilt)", 0, 0, -0.4)
    add(FLARE, 0.05, (-0.55, 0, -0.4 * curl), 0.2)
    add("bank", (0, 0, 0.3), (0, 0, 0.3), (0, 0.5, 0))
    add(_beat(clock, 0.6), 0.05, 0, 0)
    add(f"fold*{clock.wave(IDLE_SPEED)}", 0, 0.03, 0)
    add(f"fold*(1-sleep)*{clock.wave(IDLE_SPEED, 1)}", 0, 0, (0, 0, 0.14 * curl))
    add("(look_turn+1.2*glance)", (0, 0.2, 0.12), (0, 0.3, 0.15), (0, 0, 0.45))
    add("look_up", 0, 0.3, 0.7)
    add("roar", -0.3, 0.0, 0.9)
    add(ROARING, -0.5, 0.1, 0.2)
    pose.add(ROARING, {"jaw": -0.95})
    pose.add(f"{ROARING}*{clock.wave(24)}", {"head": (0, 0.07 * curl)})
    pose.add("sleep", less(_curled(names, CURLED_NECK, curl), seated))


def _tail(pose: Formulas, clock: Clock, curl: int) -> None:
    curled = _curled([bone.name for bone in TAIL], CURLED_TAIL, curl)
    for n, (lift, aside, whip, swing) in enumerate(TAIL_TURNS, 1):
        bone, seated = f"tail.{n}", (lift, 0, -aside * curl)
        pose.add(SIT, {bone: seated})
        pose.add("sleep", {bone: np.subtract(curled[bone], seated) * (1, 0, 1)})
        pose.add(FLARE, {bone: (whip, 0, -swing * curl)})
        pose.add("max(pitch+tilt,0)*stance", {bone: 0.24})
        pose.add("crouch", {bone: 0.04})
        pose.add(ROARING, {bone: (0.1 * (n < 4), 0, 0.2 * curl)})
        pose.add("bank", {bone: (0, 0, -0.27)})
        pose.add(f"{FLYING}*{_beat(clock, 0.6 * n)}", {bone: 0.04 + 0.012 * n})
        pose.add(
            f"(1-.8*sleep)*{clock.wave(IDLE_SPEED, 0.7 * n)}",
            {bone: (0, 0, (0.05 + 0.012 * n) * curl)},
        )


def _wings(pose: Formulas, clock: Clock, _: int) -> None:
    def add(weight: str, right: Amounts) -> None:
        for bone, turn in right.items():
            x, y, z = np.pad(np.atleast_1d(turn), (0, 2))[:3]
            pose.add(weight, {bone: (x, y, z), bone.replace(".R", ".L"): (x, -y, -z)})

    folded = aimed_turns([*ARM, *FINGERS], FOLDED)
    add(f"fold*(1-.95*{ROARING})", folded)
    add(ROARING, {"shoulder.R": 0.85})
    # Near the ground the whole stroke is raised, so that the tips clear it.
    add("(.3+stance)*(1-fold)", {"shoulder.R": 0.4})
    add(f"(1-.2*stance)*{_beat(clock, 0)}", {"shoulder.R": 0.62})
    add(_beat(clock, 0.9), {"forearm.R": 0.3})
    add("stroke", {"shoulder.R": 0.92, "forearm.R": 0.15})
    for n, finger in enumerate(FINGERS):
        add(_beat(clock, 1.55 + 0.15 * n), {finger.name: 0.36})
    add("sleep", less(aimed_turns([*ARM, *FINGERS], DRAPED), folded))


def _planted(name: str, moves: Array) -> Array:
    """The turns of a leg's three bones that keep its foot still, for rows like `SEATED`."""
    forward, up, tip = moves.T
    pivot, joints = complex(*np.asarray(TORSO.head)[1:]), LEGS[name][:3, 1:] @ (1, 1j)
    hips = pivot + forward + 1j * up + (joints[0] - pivot) * np.exp(1j * tip)
    return np.unwrap(planted_turns(joints, hips, tip))


def _legs(pose: Formulas) -> None:
    """The legs, whose feet stay planted as the dragon sits, crouches and lies down.

    Fitted polynomials stand in for solving that.
    """
    sit, crouch = np.mgrid[0:1:11j, 0:1:11j].reshape(2, -1)
    sit, crouch = sit[sit + crouch < 1.25], crouch[sit + crouch < 1.25]
    terms = np.array([sit, sit**2, sit**3, sit * crouch, sit**2 * crouch, crouch, crouch**2])
    for name in LEGS:
        turns = _planted(name, np.outer(sit, SEATED) + np.outer(crouch, CROUCHED))
        fits = np.linalg.lstsq(terms.T, turns.T, rcond=None)[0].T
        lying = _planted(name, np.array([_lying(share) for share in np.linspace(0, 1, 9)]))
        for n, part in enumerate(LEG_PARTS):
            a, b, c, d, e, f, g = (f"{factor:+.3f}" for factor in fits[n])
            planted = f"{SIT}*({a}{d}*crouch+{SIT}*({b}{e}*crouch{c}*{SIT}))+crouch*({f}{g}*crouch)"
            for side, sign in SIDES.items():
                bone = f"{name}_{part}.{side}"
                pose.add_term(Channel(bone, "turn", 0), planted)
                pose.add_path("sleep", [{bone: [turn]} for turn in lying[n]])
                pose.add(FLYING, {bone: TUCKED[name][n]})
                pose.add("stance*max(-reach,0)", {bone: PUSHING[name][n]})
                pose.add(FLARE, {bone: REACHING[name][n] + STRIDE * sign * (part == "thigh")})
