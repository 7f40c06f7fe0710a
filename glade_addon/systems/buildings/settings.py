"""The settings of the features that are buildings."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting


def _faces_path(what: str = "its door") -> bool:
    return setting(True, "Face a Path", f"Turn {what} to the nearest path. Your own turn is added")


def _pad() -> float:
    return setting(1.0, "Pad", "How far it levels the ground that it stands on")


def _lantern() -> bool:
    return setting(True, "Lantern", "Light the ground round it at night")


@feature_kind("home", spot=True, composed_by=("magic.roof",))
@dataclass(frozen=True)
class HomeFeature:
    """A fairy's home in a toadstool."""

    roof: str = setting("#e0483e", "Roof", "Its cap")
    lantern: bool = _lantern()
    faces_path: bool = _faces_path()
    pad: float = _pad()


@feature_kind("circle", spot=True, composed_by=("magic.runes",))
@dataclass(frozen=True)
class CircleFeature:
    """Standing stones round a ring of turning runes."""

    radius: float = setting(2.5, "Radius", "From its middle to its stones", (0.5, 12), unit="m")
    runes: str = setting("#4fe6e0", "Runes", "The runes, their motes and their light")
    faces_path: bool = _faces_path("its open side")
    pad: float = _pad()


@feature_kind(
    "windmill",
    spot=True,
    composed_by=("windmill.size", "windmill.speed", "windmill.walls", "windmill.roof"),
)
@dataclass(frozen=True)
class WindmillFeature:
    """A tower mill whose sails turn in the wind."""

    speed: float = setting(
        6.0, "Speed", "How fast it turns while any wind blows", (1, 30), unit="rpm"
    )
    walls: str = setting("#fbf0dc", "Walls", "Its tower")
    roof: str = setting("#c8553d", "Roof", "Its cap")
    faces_path: bool = _faces_path()
    pad: float = _pad()


@feature_kind("cottage", spot=True)
@dataclass(frozen=True)
class CottageFeature:
    """A crooked timber-framed cottage."""

    length: float = setting(5.0, "Length", "Length of the house", (3.5, 12), unit="m")
    walls: str = setting("#fbeed6", "Walls", "The plaster between its timbers")
    roof: str = setting("#c4714f", "Roof", "Its tiles")
    door: str = setting("#3f9a96", "Door", "Its door and shutters")
    lantern: bool = _lantern()
    faces_path: bool = _faces_path()
    pad: float = _pad()


@feature_kind("water_mill", spot=True)
@dataclass(frozen=True)
class WaterMillFeature:
    """A mill whose wheel turns in the stream beside it."""

    walls: str = setting("#f7e3bd", "Walls", "The plaster between its timbers")
    roof: str = setting("#6488a8", "Roof", "Its tiles")
    door: str = setting("#c2553f", "Door", "Its door and shutters")
    lantern: bool = _lantern()
    faces_stream: bool = setting(
        True, "Find a Stream", "Turn its wheel to a stream nearby, and stand on the bank"
    )
    faces_path: bool = _faces_path()
    pad: float = _pad()


@feature_kind("lighthouse", spot=True)
@dataclass(frozen=True)
class LighthouseFeature:
    """A banded lighthouse, whose lamp shines after dusk."""

    walls: str = setting("#fffaf0", "Walls", "Its tower")
    bands: str = setting("#d8483c", "Painted Bands", "The bands round its tower, and its cap")
    door: str = setting("#34607f", "Door", "Its door")
    lantern: bool = _lantern()
    faces_path: bool = _faces_path()
    pad: float = _pad()


@feature_kind("jetty", spot=True)
@dataclass(frozen=True)
class JettyFeature:
    """A jetty of planks that reaches out over the nearest water."""

    length: float = setting(4.5, "Length", "How far it reaches from the shore", (1, 40), unit="m")
    width: float = setting(1.4, "Width", "The length of its planks", (0.6, 5), unit="m")
    timber: str = setting("#b98f62", "Timber", "Its planks")
    lantern: bool = _lantern()
    faces_water: bool = setting(
        True, "Find Water", "Turn it to the nearest water. Your own turn is added"
    )
