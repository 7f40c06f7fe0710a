"""A coast: headlands, stacks, and a cove with a beach."""

from .composer import compose
from .relief import COUNTRY, heights

__all__ = ["COUNTRY", "compose", "heights"]
