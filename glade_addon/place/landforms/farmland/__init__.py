"""Rolling fields between hedges, with a lane, a cottage and a windmill."""

from .land import COUNTRY, heights
from .plan import compose

__all__ = ["COUNTRY", "compose", "heights"]
