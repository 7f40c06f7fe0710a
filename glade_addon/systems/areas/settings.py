"""The settings of the feature "area"."""

from dataclasses import dataclass

from ...recipe import feature_kind


@feature_kind("area", closed=True)
@dataclass(frozen=True)
class AreaFeature:
    """A clearing of any outline, with grass but no generated trees, bushes or dressing."""
