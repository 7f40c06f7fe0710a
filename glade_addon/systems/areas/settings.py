"""The settings of the feature "area"."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting


@feature_kind("area", closed=True)
@dataclass(frozen=True)
class AreaFeature:
    """A wood, a field or a clearing of any outline. The seed's trees and dressing keep out."""

    biome: str = setting(
        "",
        "Area's Biome",
        "The biome or field that grows in it. If empty, it is a clearing",
        text=True,
    )
