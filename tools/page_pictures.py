"""The pictures on the manual's pages about places, the sky and cameras."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from ..glade_addon import scene as glade
from ..glade_addon.recipe import load_preset, load_recipe
from ..glade_player.camera import Camera
from .pictures import LEFT_OUT, PAGE, grown, labelled, played, save_for_page, sheet, shot

_TILE = (440, 248)
# Each picture of the hamlet, with its eye and what it looks at.
_HAMLET = {
    "paths_and_ponds": ((1, -33, 6), (-1, -8, 1.5)),
    "buildings": ((2, -22, 4), (-3, 3, 3.2)),
    "layers": ((24, -8, 7), (10, 14, 3)),
}
_HOURS = (4, 6.5, 8, 12, 16, 17.4, 18.4, 22)
_WEATHER: dict[str, dict[str, float]] = {
    "Rain": {"weather.rain": 1, "weather.wetness": 1},
    "Snow": {"weather.snowfall": 1, "weather.snow_cover": 1},
}


def hamlet() -> None:
    with played(
        grown(load_recipe(Path(__file__).with_name("hamlet.toml")), is_still=True)
    ) as renderer:
        for name, (eye, target) in _HAMLET.items():
            camera = Camera.looking(np.array(eye, float), np.array(target, float), 1.1)
            save_for_page(shot(renderer, camera, PAGE), name)


def hours() -> None:
    with played(grown(load_preset("summer_day"), is_still=True)) as renderer:
        tiles = [
            labelled(shot(renderer, "wide", _TILE, controls={"sky_hour": hour}), f"Hour {hour}")
            for hour in _HOURS
        ]
    save_for_page(sheet(tiles, 4), "hours")


def weather() -> None:
    tiles = [labelled(_summer_day(changes), name) for name, changes in _WEATHER.items()]
    save_for_page(sheet(tiles, 2), "weather")


def cameras() -> None:
    """The found cameras of one land, and that land from the air."""
    scene = grown(load_preset("river_valley"), is_still=True)
    names = [name for name in glade.cameras(scene) if name not in LEFT_OUT]
    above = Camera.looking(np.array([60.0, -190.0, 110.0]), np.zeros(3), 1.0)
    with played(scene) as renderer:
        tiles = [labelled(shot(renderer, name, _TILE), name) for name in names]
        save_for_page(sheet(tiles, 2), "cameras")
        save_for_page(shot(renderer, replace(above, far=20_000), PAGE), "from_the_air")


def _summer_day(changes: dict[str, float]) -> Image.Image:
    with played(grown(load_preset("summer_day").changed(changes), is_still=True)) as renderer:
        return shot(renderer, "wide", _TILE)
