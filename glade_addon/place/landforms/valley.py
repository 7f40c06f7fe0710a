"""A winding river between wooded slopes, with a fall, a bridge and a mill."""

import numpy as np

from ...geometry.maths import TAU, Array, smoothstep, stream
from ...geometry.noise import grid_noise
from ..composing.draft import Draft
from ..composing.regions import cover, top_share
from ..composing.sites import keep_stage
from ..composing.waters import (
    add_fall,
    add_lakes,
    add_rivers,
    add_through_river,
    bank_site,
    bridge_site,
    drainage_of,
    shelf_depth,
)
from ..composing.ways import add_building, add_road
from ..settings import Terrain


def heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    rng, scale = stream(seed, "valley"), terrain.size / 200
    x, y = (axis[None] / scale).astype(np.float32), (axis[:, None] / scale).astype(np.float32)
    turn, phases = rng.uniform(0, TAU), rng.uniform(0, TAU, 2)
    up, across = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    across = across - 22 * np.sin(up / 70 + phases[0])
    off_river = np.abs(across - 11 * np.sin(up / 14 + phases[1]))
    floor = 0.012 * up.clip(-300, 600) + 6 * smoothstep(15, 10 + shelf_depth(6), up)
    floor += 1.3 * smoothstep(0, 14, off_river)
    spurs = 1 + 0.9 * grid_noise(seed, "spurs", axis / (70 * scale), 3)
    sides = 0.6 * terrain.hills * smoothstep(16, 170, np.abs(across)) * spurs
    return (floor + sides) * min(scale, 1.5)


def compose(draft: Draft) -> None:
    survey, drainage = draft.survey, drainage_of(draft)
    lakes = add_lakes(draft, drainage)
    river = add_through_river(draft, drainage, "River", 5.0)
    brooks = add_rivers(draft, drainage, "Brook", 4.5, 3 if survey.is_own else 1, lakes)
    middle = survey.inset / survey.half
    for main in [river] if river is not None else brooks[:1]:
        if (fall := add_fall(draft, "Fall", main, 6.0)) is not None:
            draft.sight("fall", fall, 6, 6, 1.2)
        if site := bridge_site(draft, main, middle):
            add_road(draft, "Lane", *site, width=1.8)
            draft.sight("bridge", site[0], 2, site[2])
        mill = bank_site(draft, main, middle, 3.0)
        if mill is not None and add_building(draft, "water_mill", "Mill", mill):
            draft.sight("mill", mill, 6, 4, 1.3)
    keep_stage(draft)
    draft.biome("meadow", everywhere=True)
    draft.layer("Willows", "willow", 0.004, water=(2, 7), spacing=12)
    draft.layer("Boulders", "boulder", 0.002, slope=(15, 45))
    wooded = top_share(draft.grades + 0.4 * draft.noise("woods", 60), 0.35, draft.to_building > 9)
    cover(draft, "Wood", "broadleaf_wood", wooded, woods=0.8)
