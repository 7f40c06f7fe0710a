"""Seeded waters and views, on which the player and both kits must choose the same mirrors."""

import numpy as np

from glade.glade_player.camera import Camera
from glade.glade_player.mirror_choice import MirrorChoice

SIZE = (160, 90)


def level(height, *centres, radius=3.0):
    """An entry of the index's `mirrors`, with a square pond round each centre."""
    tiles = [
        {"low": [x - radius, y - radius, height], "high": [x + radius, y + radius, height]}
        for x, y in centres
    ]
    return {"height": height, "tiles": tiles}


def view(eye, subject):
    return Camera.looking(np.array(eye, float), np.array(subject, float)).view(SIZE)


def random_levels(rng):
    heights = np.sort(rng.uniform(-2, 3, rng.integers(1, 7))).tolist()
    return [level(z, *rng.uniform(-30, 30, (rng.integers(1, 4), 2)).tolist()) for z in heights]


def cases(count=300):
    """Each has `mirrors`, `eye`, the view's `sides`, and the player's `shares` for each level."""
    rng, found = np.random.default_rng(1), []
    for _ in range(count):
        mirrors = random_levels(rng)
        seen = view(rng.uniform((-50, -50, 0), (50, 50, 30)), rng.uniform(-20, 20, 3) * (1, 1, 0))
        shares = MirrorChoice(mirrors).shares(seen)
        found.append(
            {
                "mirrors": mirrors,
                "eye": seen.eye.tolist(),
                "sides": seen.planes[[0, 1, 3, 4]].tolist(),
                "shares": [float(shares.get(number, 0)) for number in range(len(mirrors))],
            }
        )
    return found
