"""Puts the month between each material's groups and their inputs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...builder import Float, Vector, node
from ...functions import maximum, mix, smoothstep
from ...materials import Shading
from ...mirror_values import Mirrored, also_in_mirror
from ...shell import Overrides, Shell, source_of, to_glade_space
from ..water import Mirror
from ..wind import grass_vertex
from . import airborne, crowns, ice, meadow, plants
from .calendar import in_season, month_of, rgb
from .foliage import FOLIAGE, Deciduous

# Gives an input's new value, from the shell and the value that it would have had.
Change = Callable[[Shell, Any], Any]


class Wiring:
    """A material's overrides, as more are wrapped round them."""

    def __init__(self, overrides: Overrides) -> None:
        self.overrides = dict(overrides)

    def add(self, name: str, source: Callable[[Shell], Any]) -> None:
        self.overrides[name] = source

    def change(self, name: str, change: Change) -> None:
        inner = source_of(self.overrides, name)
        self.overrides[name] = lambda shell: change(shell, inner(shell))

    def in_season(self, name: str, change: Change) -> None:
        """Change an input only while seasons are on, as an edited material is not drawn again."""
        self.change(name, lambda shell, usual: mix(usual, change(shell, usual), shell["year"].z))

    def shrink(self, offset: Callable[[Shell], Vector], blown: Callable[[Shell], Float]) -> None:
        """Move what shrinks by `offset`, and scale its other motion by `blown`."""
        self.add("rest_offset", lambda shell: offset(shell) * shell["year"].z)
        self.in_season("offset", lambda shell, usual: usual * blown(shell))

    def show_in_mirror(self) -> None:
        """Have a pond mirror the shape that the month gives."""
        names = Mirrored._fields
        self.add("in_mirror", lambda shell: also_in_mirror(*(shell[f"usual_{n}"] for n in names)))
        for name in names:
            self.add(name, lambda shell, name=name: getattr(shell["in_mirror"], name))


def through_the_year(key: str, shading: Shading, overrides: Overrides) -> Overrides | None:
    """A material's overrides with seasons on, or None if the month does nothing to it."""
    wiring = Wiring(overrides)
    family, _, kind = key.partition("_")
    if family == "leaves":
        _deciduous(wiring, FOLIAGE[kind]) if kind in FOLIAGE else _evergreen(wiring)
    elif family == "bark":
        _bark(wiring, kind)
    elif family == "grass":
        _grass(wiring)
    elif key in _BY_KEY:
        _BY_KEY[key](wiring)
    elif shading.vertex is grass_vertex:
        _plant(wiring)
    else:
        return None
    wiring.add("month", lambda shell: month_of(shell["year"]))
    wiring.add("rime", lambda shell: shell.call(meadow.rime_share))
    wiring.add("own_month", lambda shell: shell.call(crowns.tree_month))
    return wiring.overrides


def _deciduous(wiring: Wiring, foliage: Deciduous) -> None:
    for end in ("low", "high"):
        wiring.add(f"own_{end}", source_of(wiring.overrides, end))

    def crown(shell: Shell) -> crowns.Crown:
        own = shell["own_low"], shell["own_high"]
        green = (shell["palette"].leaf_low, shell["palette"].leaf_high) if foliage.blossoms else own
        colours = map(rgb, (*foliage.early, *foliage.autumn))
        turned = shell.call(crowns.turning_crown, *green, *colours, foliage.turns, foliage.keeps)
        if not foliage.blossoms:
            return turned
        share = shell.call(crowns.blossom_share)
        return crowns.Crown(*(mix(a, b, share) for a, b in zip(turned, own, strict=True)))

    def alpha(shell: Shell, usual: Float) -> Float:
        kept = maximum(foliage.keeps, 0.72 * shell["haze"])
        return shell.call(crowns.leaves_left, usual, mix(kept, 1.0, shell["share"]))

    def colour(end: str, shell: Shell, _: Vector) -> Vector:
        turned = getattr(shell["crown"], end)
        if foliage.keeps:
            return meadow.frosted(turned, shell["rime"])
        return shell.call(crowns.hazy_colour, turned, float(end == "high"))

    wiring.show_in_mirror()
    wiring.add("crown", crown)
    wiring.add("share", lambda shell: crowns.leaf_share(shell["own_month"]))
    wiring.add("haze", lambda shell: shell.call(crowns.twig_haze))
    wiring.add("uv", lambda _: node("ShaderNodeTexCoord").vector("UV"))
    for end in ("low", "high"):
        wiring.in_season(end, partial(colour, end))
    wiring.in_season("texel_alpha", alpha)


def _evergreen(wiring: Wiring) -> None:
    for end, exposure in (("low", 0.3), ("high", 1.0)):
        wiring.in_season(
            end,
            lambda shell, usual, exposure=exposure: crowns.evergreen_colour(
                usual, shell["month"], shell["lit_normal"], exposure
            ),
        )


def _in_leaf(shell: Shell) -> Float:
    return maximum(crowns.leaf_share(shell["own_month"]), shell["evergreen"])


def _bark(wiring: Wiring, kind: str) -> None:
    def tint(shell: Shell, usual: Vector) -> Vector:
        summer = shell["palette"].leaf_low if kind == "blossom" else usual
        return shell.call(crowns.crown_tint, usual, summer)

    def rimed(shell: Shell, usual: Vector) -> Vector:
        bare = 0.75 * shell["twig"] * (1 - shell["evergreen"])
        return crowns.rimed_wood(usual, shell["month"], bare, shell["lit_normal"])

    wiring.in_season("leaves", tint)
    wiring.in_season("shelter", lambda shell, usual: usual * smoothstep(0.1, 0.9, _in_leaf(shell)))
    wiring.in_season("wood", rimed)
    wiring.in_season("moss", lambda shell, usual: meadow.frosted(usual, shell["rime"]))


def _anchor(shell: Shell) -> Vector:
    spaces = {"convert_from": "OBJECT", "convert_to": "WORLD", "vector_type": "POINT"}
    world = node("ShaderNodeVectorTransform", {0: shell["usual_anchor"]}, **spaces).vector()
    return shell.call(to_glade_space, world - shell["root_origin"])


def _crown_shadow(wiring: Wiring) -> None:
    wiring.add("anchor", _anchor)
    wiring.add("size", lambda shell: smoothstep(0.1, 1.0, _in_leaf(shell)))
    wiring.shrink(
        lambda shell: (shell["anchor"] - shell["position"]) * (1 - shell["size"]),
        lambda shell: shell["size"],
    )


def _foreground(wiring: Wiring) -> None:
    """The cool tone near the eye deepens a green, but would turn gold to olive."""
    wiring.in_season(
        "foreground",
        lambda shell, usual: usual * (1 - 0.65 * in_season(shell["month"], 9.3, 12.3, 1.4)),
    )


def _grass(wiring: Wiring) -> None:
    def colour(shell: Shell, usual: Vector) -> Vector:
        fallen = shell.call(meadow.fallen_colour, shell["palette"].litter)
        return shell.call(meadow.leaves_in_grass, shell.call(meadow.meadow_colour, usual), fallen)

    wiring.in_season("colour", colour)
    _foreground(wiring)
    wiring.in_season("tips", lambda shell, usual: shell.call(meadow.grass_tips, usual))


def _ground(wiring: Wiring) -> None:
    def colour(shell: Shell, usual: Vector) -> Vector:
        turf = meadow.meadow_colour(usual, shell["month"], shell["position"], 0.3)
        return shell.call(meadow.far_forest, usual, turf)

    def litter(shell: Shell, usual: Float) -> Float:
        return maximum(usual, shell["ground_broadleaf"] * shell.call(meadow.fallen_share))

    wiring.in_season("colour", colour)
    _foreground(wiring)
    wiring.in_season("ground_litter", litter)
    wiring.in_season("leaf", lambda shell, usual: shell.call(meadow.fallen_colour, usual))
    for name in ("earth", "pale", "stone", "green"):
        wiring.in_season(name, lambda shell, usual: meadow.frosted(usual, shell["rime"]))


def _plant(wiring: Wiring) -> None:
    wiring.add("anchor", _anchor)
    wiring.show_in_mirror()
    wiring.add("grown", lambda shell: shell.call(plants.grown_share))
    wiring.shrink(
        lambda shell: (shell["anchor"] - shell["position"]) * (1 - shell["grown"]),
        lambda shell: shell.call(plants.blown_share),
    )
    wiring.in_season("colour", lambda shell, usual: shell.call(plants.plant_colour, usual))


def _prop(wiring: Wiring) -> None:
    wiring.in_season("colour", lambda shell, usual: shell.call(crowns.hedge_body, usual))
    for name in ("colour", "green"):
        wiring.in_season(name, lambda shell, usual: meadow.frosted(usual, shell["rime"]))


def _water(wiring: Wiring) -> None:
    def surface(shell: Shell, water: Mirror) -> Mirror:
        return shell.call(ice.iced_surface, *water)

    wiring.add("ice", lambda shell: shell.call(ice.ice_share) * shell["year"].z)
    for name in ("ripples", "rain"):
        wiring.change(name, lambda shell, usual: usual * smoothstep(0.3, 0, shell["ice"]))
    wiring.change("surface", surface)


def _surf(wiring: Wiring) -> None:
    wiring.in_season(
        "foam", lambda shell, usual: usual * smoothstep(0.2, -0.2, shell.call(ice.frozen_depth))
    )


def _petals(wiring: Wiring) -> None:
    def radius(shell: Shell, usual: Float) -> Float:
        return usual * airborne.falling_size(shell["month"], shell["usual_colour"], shell["corner"])

    wiring.in_season("radius", radius)
    wiring.in_season("colour", lambda shell, usual: shell.call(airborne.falling_colour, usual))


def _only_in(months: tuple[float, float, float], wiring: Wiring) -> None:
    """Shrinks a thing to its origin outside some months, which are as `in_season` takes them."""
    wiring.show_in_mirror()
    wiring.add("size", lambda shell: in_season(shell["month"], *months))
    wiring.shrink(
        lambda shell: (shell["origin"] - shell["position"]) * (1 - shell["size"]),
        lambda shell: shell["size"],
    )


def _small_life(months: tuple[float, float, float], wiring: Wiring) -> None:
    wiring.in_season("radius", lambda shell, usual: usual * in_season(shell["month"], *months))


def _firefly(wiring: Wiring) -> None:
    wiring.in_season(
        "tint_alpha", lambda shell, usual: usual * in_season(shell["month"], *airborne.FIREFLIES)
    )


_BY_KEY: dict[str, Callable[[Wiring], None]] = {
    **dict.fromkeys(("ground", "draped_ground", "draped_materials", "bank"), _ground),
    **dict.fromkeys(("props", "paving", "stone"), _prop),
    "crown_shadow": _crown_shadow,
    "water": _water,
    "surf": _surf,
    "petals": _petals,
    "butterfly": partial(_only_in, airborne.BUTTERFLIES),
    "fungi": partial(_only_in, plants.TOADSTOOLS),
    "spark": _firefly,
    "flutterers": partial(_small_life, airborne.BUTTERFLIES),
    "dragonflies": partial(_small_life, airborne.BUTTERFLIES),
    "fish": partial(_small_life, airborne.FISH),
}
