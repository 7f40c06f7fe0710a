"""The brush, Fill and Clear. They work without a window: the interface only finds the surface."""

from .painter import Painter

__all__ = ["Painter"]
