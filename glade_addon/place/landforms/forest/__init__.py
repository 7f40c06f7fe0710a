"""An old forest in a dell, with a brook, a trail, and landmarks that the seed chooses."""

from .land import COUNTRY, heights
from .plan import compose

__all__ = ["COUNTRY", "compose", "heights"]
