"""The settings of the section [snake]."""

from dataclasses import dataclass

from ....recipe import section, setting


@section("snake", page="life")
@dataclass(frozen=True)
class Snake:
    """A snake that crosses to the great tree, winds up it and climbs down again."""

    enabled: bool = setting(True, "Snake", "Let the snake climb")
    length: float = setting(3.6, "Snake Length", "Its length from nose to tail", (1, 8), unit="m")
    turns: float = setting(1.4, "Turns", "Times that it winds round the trunk", (0.75, 2))
    skin: str = setting("#ffd23f", "Skin", "Its back")
    markings: str = setting("#1f8a78", "Markings", "The diamonds along its back")
