"""The dragon's proportions, and its bones."""

import numpy as np

from ....geometry.modelling import Bone, chain, with_left_bones

# From the tail's tip to the skull: x, y, z, half width, half depth.
BODY = np.array(
    [
        (0, -5.1, 1.42, 0.04, 0.04),
        (0, -4.5, 1.36, 0.065, 0.07),
        (0, -3.85, 1.33, 0.105, 0.12),
        (0, -3.2, 1.34, 0.155, 0.18),
        (0, -2.5, 1.39, 0.225, 0.26),
        (0, -1.8, 1.47, 0.32, 0.37),
        (0, -1.15, 1.55, 0.41, 0.46),
        (0, -0.45, 1.58, 0.43, 0.52),
        (0, 0.3, 1.64, 0.56, 0.73),
        (0, 0.95, 1.92, 0.5, 0.64),
        (0, 1.37, 2.45, 0.35, 0.43),
        (0, 1.39, 3.0, 0.27, 0.32),
        (0, 1.34, 3.5, 0.235, 0.275),
        (0, 1.58, 3.9, 0.235, 0.265),
        (0, 1.98, 4.0, 0.2, 0.2),
    ]
)
SKULL = np.array([0, 1.95, 4.0])
SHOULDER, ELBOW, WRIST = np.array([(0.42, 0.4, 2.2), (1.5, -0.05, 2.3), (2.75, 1.0, 2.35)])
FINGERTIPS = np.array([(5.7, 0.3, 2.3), (4.95, -1.35, 2.25), (3.3, -1.85, 2.2)])
FLANK = np.array([0.3, -1.15, 1.92])
# Hip, knee, ankle and the ball of the foot.
LEGS = {
    "fore": np.array([(0.47, 0.72, 1.6), (0.6, 0.46, 1.0), (0.52, 0.82, 0.3), (0.52, 0.98, 0.13)]),
    "hind": np.array(
        [(0.46, -1.15, 1.5), (0.7, -0.68, 0.98), (0.68, -1.22, 0.38), (0.76, -0.66, 0.13)]
    ),
}

TORSO = Bone("body", (0, -1.15, 1.55), (0, 0.6, 1.55))
TAIL = chain([f"tail.{n}" for n in range(1, 7)], BODY[6::-1, :3], "body")
NECK = chain(
    ["neck.1", "neck.2", "head"], [*BODY[[9, 11, 13], :3], (0, 3.2, 3.86)], "body", (0, -1, 1)
)
SPINE = [TORSO, *TAIL, *NECK]
ARM = chain(
    ["shoulder.R", "arm.R", "forearm.R"], [SHOULDER - (0.2, 0, 0), SHOULDER, ELBOW, WRIST], "body"
)
FINGERS = [Bone(f"finger.{n + 1}.R", WRIST, tip, "forearm.R") for n, tip in enumerate(FINGERTIPS)]


def _leg_bones(name: str) -> list[Bone]:
    """A leg's bones, all in the plane of the hip, so that a turn about X moves no foot sideways."""
    joints = LEGS[name] * (0, 1, 1) + (LEGS[name][1, 0], 0, 0)
    names = [f"{name}_{part}.R" for part in ("thigh", "shin", "foot")]
    ups = np.cross((1, 0, 0), np.diff(joints, axis=0))
    links = zip(names, joints, joints[1:], ["body", *names], ups, strict=False)
    return [Bone(*link) for link in links]


LEG_BONES = {name: _leg_bones(name) for name in LEGS}
JAW = Bone("jaw", (0, 1.9, 3.86), (0, 3.0, 3.66), "head")
# It slides along itself, down the face, to close the eye.
LID = Bone("eyelid.R", (0.29, 2.3, 4.15), (0.31, 2.28, 3.95), "head", (1, 0, 0))
CHEST = Bone("chest", (0, -0.6, 2.0), (0, 0.6, 2.0), "body")
BONES = with_left_bones(
    [*SPINE, *ARM, *FINGERS, *LEG_BONES["fore"], *LEG_BONES["hind"], JAW, LID, CHEST]
)
# How far the eyelid travels.
BLINK = 0.128
# The ball of each foot as it stands on the ground, which is level with the motion root.
FEET = np.array([leg[-1] * (side, 1, 0) for leg in LEGS.values() for side in (1, -1)])
