"""The steps that serve only the viewport."""

from . import moving_shadows, thinning

__all__ = ["moving_shadows", "thinning"]
