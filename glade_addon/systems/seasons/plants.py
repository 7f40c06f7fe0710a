"""How a small plant goes through the year."""

from typing import Literal

# What becomes of its leaves in winter. They stay green, or die back into the ground, or stand as
# straw or as rust. A crop is green in spring, ripens to its model's colours, and is cut.
Winter = Literal["evergreen", "dies", "straw", "rust", "crop"]
