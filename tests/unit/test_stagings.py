"""The compositions of the clearing."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import distance
from glade.glade_addon.place.landforms.composer import compose
from glade.glade_addon.place.landforms.stagings import STAGINGS
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import Recipe
from glade.glade_addon.systems.terrain.brief import brief_of


@given(st.integers(0, 2**31 - 1), st.sampled_from(list(STAGINGS)))
def test_the_wide_shot_shows_the_home_the_trunk_and_the_windmill_apart(seed, staging):
    recipe = Recipe().changed({"seed": seed, "terrain.staging": staging})
    composition = compose(recipe.seed, recipe[Terrain], brief_of(recipe), {})
    shot = composition.shots["wide"]

    def span(centre, radius):
        x, y = centre - shot.eye[:2]
        middle = np.arctan2(x, y) - np.arctan2(*(shot.subject - shot.eye)[:2])
        return middle + np.array([-1, 1]) * np.arctan(radius / np.hypot(x, y))

    # The wall of the home: its cap may overhang the edge of the trunk.
    home, mill = span(composition.home.centre, 1.2), span(composition.rise, 3)
    trunk, crown = span(composition.great_tree, 0.5), span(composition.great_tree, 5.5)
    assert np.abs([home, mill, trunk]).max() < np.arctan(18 / shot.lens)
    for one, other in ((home, mill), (home, trunk), (crown, mill)):
        assert one[1] < other[0] or other[1] < one[0]


def test_six_seeds_give_six_compositions_unless_one_is_chosen():
    def homes(staging):
        recipes = (Recipe().changed({"seed": n, "terrain.staging": staging}) for n in range(6))
        return np.array(
            [
                compose(recipe.seed, recipe[Terrain], brief_of(recipe), {}).home.centre
                for recipe in recipes
            ]
        )

    assert np.sort(distance(homes("seeded")[:, None], homes("seeded")))[:, 1].min() > 1
    assert np.ptp(np.abs(homes("lakeside")), axis=0).max() < 0.5
