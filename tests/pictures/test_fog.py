"""How much of the land the fog hides, from the ground and from the air."""

import numpy as np
import pytest
from glades import change, look_from, only, render


def fog_share(scene, folder, eye, subject):
    """How far the fog takes the middle of a view toward its own colour, from 0 to 1."""
    look_from(scene, eye, subject, 400).data.clip_end = 9000
    blues = []
    for fog in (0.0, 1.0):
        change(scene, look__fog=fog)
        blues.append(render(scene, folder, (8, 8))[3:5, 3:5, 2].mean())
    # At noon the land is dark in blue, and the haze is bright.
    clear, fogged = ((np.array(blues) + 0.055) / 1.055) ** 2.4
    return (fogged - clear) / (0.85 - clear)


@pytest.fixture(scope="module")
def plain():
    land = {"terrain__landform": "flat", "terrain__compose": False, "terrain__hills": 0.0}
    sky = {"sky__hour": 12.0, "sky__clouds": 0.0, "look__bloom": 0.0}
    scene = only("terrain", "sky", **land, **sky, terrain__refine=False)
    scene.eevee.use_shadows = False
    return scene


@pytest.mark.parametrize("size", [50.0, 800.0])
def test_a_view_from_the_air_is_clear_and_the_edge_of_the_land_is_hidden(plain, tmp_path, size):
    change(plain, terrain__size=size)
    eye = (0, -size / 3, 150)
    assert fog_share(plain, tmp_path, eye, (0, 0, 0)) < 0.2
    assert fog_share(plain, tmp_path, eye, (0, size / 2 + 750, 0)) > 0.75


def test_a_large_land_fades_by_steps_over_its_whole_width(plain, tmp_path):
    change(plain, terrain__size=800.0)
    near, middle, far = (
        fog_share(plain, tmp_path, (0, -400, 15), (0, y, 0)) for y in (-300, 0, 500)
    )
    assert near < 0.08
    assert near + 0.05 < middle < far - 0.1 < 0.5
