"""The steps that keep paint on its surfaces, and lay it over the plants."""

from . import cover, patches

__all__ = ["cover", "patches"]
