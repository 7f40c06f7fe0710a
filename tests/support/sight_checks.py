"""Checks of a camera's view, by brute force and apart from the code that finds it."""

import numpy as np


def view_faults(view, surface, bodies):
    """What is wrong with a view, as words. `bodies` are rows of `Scenery.bodies`."""
    eye, target, subject = np.array(view.eye), np.array(view.target), view.subject
    far = np.hypot(*(target - eye)[:2])
    line = eye + np.linspace(0, max(1 - (0.5 * subject.radius + 1) / far, 0), 200)[:, None] * (
        target - eye
    )
    faults = []
    if eye[2] < surface(eye[None, :2])[0] + 1:
        faults.append("under the ground")
    if (line[:, 2] < surface(line[:, :2]) - 0.002 * far).any():
        faults.append("behind land")
    (east, north), (x, y) = (target - eye)[:2] / far, (bodies[:, :2] - eye[:2]).T
    bodies = bodies[np.abs(x * north - y * east) < bodies[:, 3:5].max(axis=1)]
    x, y, foot, stem, head, base, top = bodies.T[..., None]
    away, rise = np.hypot(line[:, 0] - x, line[:, 1] - y), line[:, 2] - foot
    is_within = (rise > 0) & (rise < top) & (away < np.where(rise < base, stem, head))
    is_other = np.hypot(*(bodies[:, :2] - subject.at).T) > 0.7 * subject.radius
    if is_within[:, 0].any():
        faults.append("in a crown or a building")
    if is_within[is_other].any():
        faults.append("behind a tree or a building")
    if max(map(abs, place_in_picture(view, target))) > 0.9:
        faults.append("its subject is out of the picture")
    return faults


def splitting_trunks(view, bodies):
    """The feet of the trunks before the subject that cross half of the picture, near its middle."""
    far = np.hypot(*np.subtract(view.target, view.eye)[:2]) - view.subject.radius
    found = []
    for x, y, foot, _, _, base, _ in bodies[np.hypot(*(bodies[:, :2] - view.eye[:2]).T) < far]:
        across, up = np.transpose([place_in_picture(view, (x, y, z)) for z in (foot, foot + base)])
        if abs(across).max() < 0.5 and np.ptp(up.clip(-1, 1)) > 1:
            found.append((x, y))
    return found


def place_in_picture(view, point):
    """From -1 to 1, across and up."""
    ahead = view.looks_at - view.eye
    ahead /= np.linalg.norm(ahead)
    right = np.cross(ahead, (0, 0, 1))
    right /= np.linalg.norm(right)
    offset = np.subtract(point, view.eye)
    scale = view.lens / 18 / max(offset @ ahead, 1e-6)
    return offset @ right * scale, offset @ np.cross(right, ahead) * scale * 16 / 9
