"""The kinds of land, and the composer that fills them."""

from . import clearing, flat

# By the value of `terrain.landform`, the function that gives the heights at the grid's nodes.
LANDFORMS = {"clearing": clearing.heights, "flat": flat.heights}
