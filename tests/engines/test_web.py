"""The web kit's picture of the reference glade, in Chromium."""

import numpy as np
import pytest
from browser import chromium, served
from glades import differing
from references import SHOTS, SIZE, SYSTEMS, difference, reference

# Of `difference`.
TOLERANCE = 0.045
# These are mostly edges and outlines, which the page smooths and EEVEE's one sample does not.
EDGY, EDGY_TOLERANCE = ("pond", "home", "windmill", "dragon", "flowers"), 0.06
# A correlation. It is lower for thin lines, most of which EEVEE's one sample misses.
LEAST_LIKENESS, LEAST_LIKENESS_OF_LINES = 0.6, {"circle": 0.45, "weather": 0.2}


@pytest.fixture(scope="module")
def page():
    with served(reference().folder) as server, chromium() as page:
        assert page.open(server.url, SIZE, frame=1) == ""
        yield page


@pytest.fixture(scope="module")
def pictures(page):
    return {name: page.show(shot.camera, shot.frame) for name, shot in SHOTS.items()}


def test_it_loads_every_plant_that_the_index_counts(page):
    loaded = {kind: found["count"] for kind, found in page.probe("census.mjs", "census").items()}
    assert loaded == {kind: count for kind, count in reference().index["counts"].items() if count}
    assert {"blades", "flowers", "trees"} <= set(loaded)


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_system_looks_as_in_eevee(page, pictures, name):
    system = SYSTEMS[name]
    shot, crop = SHOTS[system.shot], reference().crop(name)
    ours, eevee = pictures[system.shot][crop], reference().picture(shot)[crop]
    assert difference(ours, eevee) < (EDGY_TOLERANCE if name in EDGY else TOLERANCE)
    if system.roles:
        # What the system adds to our picture must be what EEVEE's has, where ours lacks it.
        without = page.show(shot.camera, shot.frame, system.roles)[crop]
        added, lacking = (ours - without).ravel(), (eevee - without).ravel()
        likeness = added @ lacking / (np.linalg.norm(added) * np.linalg.norm(lacking))
        assert likeness > LEAST_LIKENESS_OF_LINES.get(name, LEAST_LIKENESS)


def test_objects_out_of_view_are_not_drawn(page):
    page.picture()
    everything, half, none = page.probe("census.mjs", "objectCorners", [-1e4, 5, 1e4])
    assert everything > half > none
    assert none < 0.2 * everything


def test_the_grass_moves_with_the_wind(page):
    index, shot = reference().index, SHOTS[SYSTEMS["grass"].shot]
    others = list(
        {entry["role"] for entry in (*index["objects"], *index["scatters"], index["land"])}
        - {"grass"}
    )

    def movement(strength):
        held = {"wind_strength": strength, "dragon_gust_reach": 0, "sky_clouds": 0}
        frames = (page.show(shot.camera, shot.frame + step, others, **held) for step in (0, 8))
        return differing(*frames)

    windy = movement(1)
    assert windy > 0.02
    assert movement(0) < windy / 3
