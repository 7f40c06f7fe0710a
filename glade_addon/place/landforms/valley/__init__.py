"""A winding river between wooded slopes, with a fall, a bridge and a mill."""

from ...horizon import Country
from .land import heights
from .plan import compose

COUNTRY = Country(woods=0.5, wood_size=150.0, species=(1.0, 0.12, 0.15), tree_size=2.0, turfed=1.0)

__all__ = ["COUNTRY", "compose", "heights"]
