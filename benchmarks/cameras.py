"""How long it takes to find a land's cameras, and to draw one map of Variations."""

from ..glade_addon.place.coarse_model import coarse_model
from ..glade_addon.place.landforms import COMPOSED_LANDFORMS
from ..glade_addon.place.settings import Terrain
from ..glade_addon.place.viewpoints.search import find_views
from ..glade_addon.recipe import Recipe, load_preset, presets
from ..glade_addon.systems.cameras.planned_scenery import planned_scenery
from ..glade_addon.systems.look.settings import Look
from ..glade_addon.systems.variations.charts import chart_of
from ..glade_addon.systems.variations.maps import painted_map
from .timing import median_seconds


def cameras_and_maps() -> None:
    for recipe in map(load_preset, presets()):
        if recipe[Terrain].landform in COMPOSED_LANDFORMS:
            _measure(recipe)


def _measure(recipe: Recipe) -> None:
    model = coarse_model(recipe.seed, recipe[Terrain])
    found = median_seconds(lambda: find_views(planned_scenery(model), recipe.seed, 0.0), 3)
    drawn = median_seconds(lambda: painted_map(chart_of(recipe), recipe[Look]), 3)
    print(f"{recipe.preset:16}{found:6.2f} s for its cameras, and {drawn:.2f} s for a seed's map")
