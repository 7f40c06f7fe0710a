"""How long it takes to erode a land, and to find where its water runs."""

import numpy as np

from ..glade_addon.geometry.noise import grid_noise
from ..glade_addon.place.drainage import drain
from ..glade_addon.place.erosion import COARSE, erode
from .timing import median_seconds

# A fifth of what 200 steps of landlab's compiled stream power take, on the machine of
# docs/reference/performance.md.
TARGET = 2.0


def eroded_land() -> None:
    for count, target in ((513, f". Target: {TARGET} s"), (COARSE, "")):
        axis = np.linspace(-500, 500, count)

        def work(axis: np.ndarray = axis) -> None:
            drain(erode(200 * grid_noise(1, "benchmark", axis / 400, 5), 1), axis).rivers(1e4)

        name = f"Erosion, {count}²"
        print(f"{name:16}{median_seconds(work, 3):6.2f} s, with its noise and its rivers{target}")
