"""The settings of the feature "path"."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting
from ...recipe.entries import crossing_styles


@feature_kind("path", closed=False, composed_by=("terrain.path_width",))
@dataclass(frozen=True)
class PathFeature:
    """A path of bare earth along a curve."""

    width: float = setting(
        1.3, "Width", "Its width where the curve's points have a radius of 1", (0.2, 20), unit="m"
    )
    levelling: float = setting(1.0, "Levelling", "How far it levels the ground across its width")
    styles: str = crossing_styles()
