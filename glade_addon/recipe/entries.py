"""The entries of the lists [[feature]] and [[layer]], and how they are declared."""

import inspect
import zlib
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from ..geometry.curves import Spline, round_outline
from ..geometry.maths import stream
from .declaration import setting

S = TypeVar("S")
L = TypeVar("L", bound="LayerEntry")
LAST_ID = 999_999
UNSCALED = (1.0, 1.0, 1.0)
# How a feature is drawn: as a line with a width, as a closed curve, or by one click.
Form = Literal["course", "outline", "spot"]


@dataclass(frozen=True)
class FeatureKind:
    """A kind of feature. `settings` is its dataclass."""

    settings: type[Any]
    form: Form
    # The keys of the settings that govern a feature of this kind which a composer has placed.
    composed_by: tuple[str, ...] = ()
    # Whether its curve is a flat sheet, which something of its own must hide, and not just a line.
    is_filled: bool = False

    @property
    def closed(self) -> bool:
        return self.form == "outline"

    @property
    def tooltip(self) -> str:
        return inspect.getdoc(self.settings) or ""

    @property
    def can_be_rerouted(self) -> bool:
        """Whether a composer places a course of this kind, whose curve the artist can edit."""
        return bool(self.composed_by) and self.form == "course"


# By name, every kind of feature that has been declared.
FEATURE_KINDS: dict[str, FeatureKind] = {}
_LAYER_CLASSES: list[type["LayerEntry"]] = []


@dataclass(frozen=True)
class Feature:
    """One [[feature]], in glade space. It has `splines`, or `at` and `radius`, or a spot."""

    kind: str
    settings: Any
    splines: tuple[Spline, ...] = ()
    at: tuple[float, ...] = ()
    radius: float = 0.0
    # It seeds the feature's random numbers. With 0, it gets one when it is added to a glade.
    id: int = 0
    name: str = ""
    # Whether it is only a new route for the composer's feature of this kind.
    composed: bool = False
    # With `at`, of a spot: its turn in degrees, and its scale along each of its axes.
    turn: float = 0.0
    size: tuple[float, ...] = UNSCALED

    def outlined(self) -> tuple[Spline, ...]:
        """The feature's splines, or the ring that `at` and `radius` stand for."""
        if not self.at:
            return self.splines
        return (round_outline(stream(self.id, "outline"), self.at, self.radius),)


@dataclass(frozen=True)
class LayerEntry:
    """What the list needs of a [[layer]]. The class that `layer_list` declares has the rest."""

    name: str = ""
    asset: str = ""
    biome: str = ""
    # The names of another layer, a feature and an area, which it follows if they are renamed.
    near: str = ""
    feature: str = ""
    area: str = ""
    # It may be a path from the recipe's folder.
    image: str = ""
    # It seeds the layer's random numbers. With 0, it gets one when it is added to a glade.
    id: int = field(default=0, kw_only=True)


def feature_kind(
    name: str,
    *,
    closed: bool = False,
    spot: bool = False,
    filled: bool = False,
    composed_by: tuple[str, ...] = (),
) -> Callable[[type[S]], type[S]]:
    """Declare a frozen dataclass of settings as a kind of feature. Its docstring is its tooltip."""

    def declare(declared: type[S]) -> type[S]:
        form = "spot" if spot else "outline" if closed else "course"
        FEATURE_KINDS[name] = FeatureKind(declared, form, composed_by, filled)
        return declared

    return declare


def layer_list(declared: type[L]) -> type[L]:
    """Declare a frozen dataclass of settings as what each [[layer]] holds."""
    _LAYER_CLASSES[:] = [declared]
    return declared


def layer_class() -> type[LayerEntry]:
    return _LAYER_CLASSES[0]


def free_id(basis: object, taken: Container[int]) -> int:
    """An id that follows from `basis`, so that adding an entry changes the id of no other."""
    number = zlib.crc32(ascii(basis).encode()) % LAST_ID + 1
    while number in taken:
        number = number % LAST_ID + 1
    return number


def crossing_styles() -> str:
    """Declare the setting `styles`, for a kind of feature that owns crossings."""
    tooltip = 'Other styles for single crossings, such as "bridge 7.1: arch, gate 3.2: none"'
    return setting("", "Styles", tooltip, (0, 20_000), text=True, advanced=True)
