"""The systems, a package each. Importing a package's modules registers what they declare.

`settings.py` declares sections and kinds of feature, and `shapes.py` how a kind changes the land.
Neither needs Blender. `build.py` declares the steps of a rebuild. A package may have any of them.
"""

import importlib
import importlib.util

# Panels and recipes list the sections in this order.
SYSTEMS = (
    "terrain",
    "grass",
    "trees",
    "flowers",
    "sward",
    "features",
    "paths",
    "water",
    "sea",
    "streams",
    "cliffs",
    "fences",
    "areas",
    "biomes",
    "creatures.fairy",
    "creatures.fireflies",
    "creatures.dragon",
    "creatures.butterflies",
    "creatures.snake",
    "creatures.wildlife",
    "windmill",
    "magic",
    "buildings",
    "dressing",
    "layers",
    "wind",
    "sky",
    "weather",
    "seasons",
    "look",
    "timeline",
    "level",
    "paint",
    "ground_materials",
    "cameras",
    "viewport",
)


def import_from_each(module: str) -> None:
    """Import the module of this name from every system that has one."""
    for system in SYSTEMS:
        if importlib.util.find_spec(name := f"{__name__}.{system}.{module}"):
            importlib.import_module(name)
