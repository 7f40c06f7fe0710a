"""A land with cells as wide as a kilometre's, and just large enough for them to be split."""

import bpy
import numpy as np
from glades import attribute, with_role
from layering import HILLY, grow

WIDE = HILLY | {"terrain.size": 160, "terrain.resolution": 41, "terrain.relief": 3}
WIDE |= {"sky.enabled": False, "weather.enabled": False, "terrain.hills": 20}
FEATURES = """
[[feature]]
kind = "path"
points = [[-95, -30], [-20, -41], [30, -25]]
[[feature]]
kind = "stream"
name = "Brook"
width = 1.5
points = [[50, 60], [41, 35], [45, 12]]
[[feature]]
kind = "pond"
at = [-40, 30]
radius = 3
[[feature]]
kind = "cliff"
points = [[10, -65], [40, -60], [60, -66]]
depth = 8
"""


def wide_land(*tables, **values):
    settings = {name.replace("__", "."): value for name, value in values.items()}
    return grow(FEATURES, *tables, values=WIDE | settings)


def land_points(scene, role="terrain"):
    return attribute(*with_role(scene, role), "position")


def move_brook(east):
    bpy.data.objects["Brook"].location.x += east
    bpy.context.view_layer.update()


def as_rows(points):
    return {*map(tuple, np.round(points, 5).tolist())}
