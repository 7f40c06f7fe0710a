"""Quality levels."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Quality:
    # The share of the picture's width and height that is drawn.
    resolution: float = 1
    samples: int = 0
    smooth_edges: bool = True
    # At 0, a texture is read from one mipmap, and at 1 from two. More is anisotropic filtering.
    filtering: int = 1
    # Scales the distances at which plants thin out and lose detail.
    reach: float = 1
    # How many of a plant's levels of detail are shaded by pixel. The rest are shaded by vertex.
    fine_levels: int = 1
    # These scale the sizes that the export's profile allows. At 0 there are no shadows, and
    # water mirrors only the sky.
    shadows: float = 1
    mirror: float = 1
    swaying_shadows: bool = True
    bloom: bool = True
    # Only measurements turn these off.
    culling: bool = True
    detail_levels: bool = True


_MEDIUM = Quality(filtering=0, shadows=0.5, mirror=0.7, swaying_shadows=False)
QUALITIES = {
    "low": replace(
        _MEDIUM,
        resolution=0.67,
        smooth_edges=False,
        reach=0.5,
        fine_levels=0,
        mirror=0,
        bloom=False,
    ),
    "medium": _MEDIUM,
    "high": Quality(),
    "ultra": Quality(samples=4, filtering=8, reach=2, fine_levels=3, shadows=2, mirror=2),
}
DEFAULT_QUALITY = "high"
