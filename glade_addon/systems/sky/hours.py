"""Drivers that follow the hour and the cloud."""

from typing import Any

import numpy as np

from ...geometry.maths import Array
from ...rebuild.drivers import Driver, live
from ...rebuild.root import live_path
from ..build import Build
from ..timeline.clock import clock
from ..timeline.settings import Timeline
from ..weather.settings import Weather
from .settings import Sky

HOURS = np.linspace(0, 24, 193)


def by_hour(build: Build, values: Array) -> Any:
    """Drivers that follow `values`, which has a row for each of HOURS."""
    if values.ndim > 1:
        return [by_hour(build, column) for column in values.T]
    hour = live(build.root, "sky.hour", _hour(build))
    return Driver(hour.expression, hour.variables, np.stack([HOURS, values], axis=-1))


def _hour(build: Build) -> str:
    sky, timeline = build.recipe[Sky], build.recipe[Timeline]
    if not sky.cycle:
        return "value"
    day = sky.day_length
    if timeline.looping:
        day = timeline.loop / max(round(timeline.loop / day), 1)
    return f"fmod(value + 24 + {24 / day:.8g} * {clock(build)}, 24)"


def overcast(build: Build, expression: str = "{}") -> Driver:
    """A driver in whose expression `{}` is how far the weather darkens the sky, from 0 to 1."""
    keys = {"clouds": "sky.clouds", "rain": "weather.rain", "snow": "weather.snowfall"}
    falling = "smoothstep(0, 0.5, max(rain, 0.5 * snow))" if build.recipe[Weather].enabled else "0"
    cloudy = "smoothstep(0.6, 1, clouds)" if build.recipe[Sky].enabled else "0"
    variables = {name: (build.root, live_path(key)) for name, key in keys.items()}
    return Driver(expression.format(f"max({cloudy}, {falling})"), variables)
