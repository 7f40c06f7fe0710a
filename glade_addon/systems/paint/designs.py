"""The design that a planted tree or a patch of painted flowers remembers."""

from dataclasses import asdict
from typing import Any

from bpy.types import Object

from ...geometry.digests import digest
from ...rebuild import tags
from ...recipe.designs import Design, checked_design, kind_of


def design_key(design: Design) -> str:
    """A short digest of a design's values.

    It leaves out the defaults, so that a new setting changes no saved key.
    """
    usual = asdict(type(design)())
    chosen = sorted(pair for pair in asdict(design).items() if pair not in usual.items())
    return digest(kind_of(design), chosen)[:8]


def design_of(obj: Object) -> Any:
    ((kind, values),) = obj[tags.DESIGN].to_dict().items()
    return checked_design(kind, values, f"The design of {obj.name!r}")


def remember_design(obj: Object, design: Design) -> None:
    obj[tags.DESIGN] = {kind_of(design): asdict(design)}
