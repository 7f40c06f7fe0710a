"""Turns the tables of a recipe's lists into entries and back, and keeps their limits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from ..errors import InputError
from ..geometry.curves import Spline
from ..geometry.maths import TAU
from . import routes, splines, spots
from .biomes import MOST_BIOMES, Biome, biome_key, joined_biomes
from .checks import check_keys, checked_settings, checked_value, refusal
from .declaration import setting, settings_of
from .entries import FEATURE_KINDS, LAST_ID, Feature, LayerEntry, layer_class
from .mixes import as_mix_text
from .model import Recipe, suggestion

E = TypeVar("E", Feature, LayerEntry)
Table = Mapping[str, object]

LISTS = ("feature", "layer", "biome", "route")
MOST_FEATURES = 500
MOST_LAYERS = 100
# In metres, of all the features' curves together.
LONGEST = 25_000
# In bytes. A biome's name is a part of a custom property's, of which Blender keeps 63.
_LONGEST_BIOME = 56


@dataclass(frozen=True)
class Identity:
    id: int = setting(
        0,
        "Id",
        "Seeds its random numbers. With 0, it follows from the rest of the entry",
        (0, LAST_ID),
    )
    name: str = setting("", "Name", "What it is called in Blender", text=True)


@dataclass(frozen=True)
class Ring:
    radius: float = setting(
        4.0, "Radius", "With `at`: the mean radius of the outline", (0.2, 2000), unit="m"
    )


@dataclass(frozen=True)
class Rerouting:
    composed: bool = setting(
        False, "Composed", "Add nothing, but give this curve to the one that the seed placed"
    )


def checked_features(given: object, source: str) -> tuple[Feature, ...]:
    tables = _tables(given, source, "feature", MOST_FEATURES)
    features = tuple(checked_feature(where, table) for where, table in tables.items())
    _check_ids(features, source, "feature")
    check_totals(features, source)
    return features


def checked_layers(given: object, source: str) -> tuple[LayerEntry, ...]:
    tables = _tables(given, source, "layer", MOST_LAYERS)
    layers = tuple(checked_layer(where, table) for where, table in tables.items())
    _check_ids(layers, source, "layer")
    return layers


def checked_biomes(given: object, source: str, known: Mapping[str, Biome]) -> tuple[Biome, ...]:
    biomes: dict[str, Biome] = {}
    for where, table in _tables(given, source, "biome", MOST_BIOMES).items():
        biome = checked_biome(where, table, known)
        if biome.name in biomes:
            raise InputError(f"{where}, name: another biome is called {biome.name!r} too.")
        if biome.everywhere and any(other.everywhere for other in biomes.values()):
            raise InputError(f"{where}, everywhere: only one biome can be everywhere.")
        biomes[biome.name] = biome
    return tuple(biomes.values())


def checked_routes(given: object, source: str) -> tuple[routes.Route, ...]:
    most = routes.MOST_CREATURES * len(routes.ACTIONS)
    return routes.checked_routes(_tables(given, source, "route", most))


def checked_kind(where: str, given: object) -> str:
    known = ", ".join(FEATURE_KINDS)
    if given is None:
        raise InputError(f"{where}, kind: this key is missing. The kinds are {known}.")
    if not isinstance(given, str) or given.lower() not in FEATURE_KINDS:
        hint = suggestion(str(given), FEATURE_KINDS)
        raise refusal(where, "kind", given, f"one of {known}", hint)
    return given.lower()


def checked_feature(where: str, table: Table) -> Feature:
    for key in table if "kind" not in table else ():
        if hint := suggestion(key, ["kind"]):
            raise InputError(f"{where}, {key}: unknown key.{hint}")
    name = checked_kind(where, table.get("kind"))
    kind = FEATURE_KINDS[name]
    ring = ("at", "radius") if kind.closed else ()
    own = (*settings_of(Identity), *settings_of(kind.settings))
    rerouting = settings_of(Rerouting) if kind.can_be_rerouted else ()
    shape = spots.KEYS if kind.form == "spot" else (*ring, *splines.KEYS, "spline")
    check_keys(where, table, ("kind", *own, *rerouting, *shape), name)
    is_composed = checked_settings(where, Rerouting, table).composed
    if is_composed and (key := next((key for key in own if key in table), None)):
        raise _composed_refusal(where, key, name)
    identity, settings = (
        checked_settings(where, each, table) for each in (Identity, kind.settings)
    )
    feature = Feature(name, settings, composed=is_composed, **asdict(identity))
    if kind.form == "spot":
        return spots.placed(where, table, feature)

    # Each way to give a curve, by a key of it that the table has.
    ways = [[key for key in way if key in table] for way in (splines.KEYS, ring, ("spline",))]
    if len(used := [way[0] for way in ways if way]) > 1:
        raise InputError(f"{where}, {used[1]}: cannot go with {used[0]}. Give one or the other.")
    if "at" in table and kind.closed:
        at = splines.checked_point(where, "at", table["at"])
        return replace(feature, at=at, radius=checked_settings(where, Ring, table).radius)
    parts = {where: table} if "points" in table else _spline_tables(where, table.get("spline", []))
    if not parts:
        wanted = "at = [x, y], or points" if kind.closed else "points"
        raise InputError(f"{where}: a {name} needs {wanted} = [[x, y], …].")
    found = (splines.checked_spline(place, part, kind.closed) for place, part in parts.items())
    return replace(feature, splines=tuple(found))


def checked_layer(where: str, table: Table) -> LayerEntry:
    check_keys(where, table, (*settings_of(layer_class()), "id"), "layer")
    if "asset" in table:
        table = {**table, "asset": as_mix_text(table["asset"])}
    number = checked_value(where, "id", table.get("id", 0), settings_of(Identity)["id"])
    return replace(checked_settings(where, layer_class(), table), id=number)


def checked_biome(where: str, table: Mapping[str, object], known: Mapping[str, Biome]) -> Biome:
    """A biome from its table. If it is named after a `known` one, it starts from that."""
    declared = settings_of(Biome)
    check_keys(where, table, declared, "biome")
    name = biome_key(str(checked_value(where, "name", table.get("name", ""), declared["name"])))
    if not name:
        raise InputError(f'{where}, name: this key is missing. Write, say, name = "meadow".')
    if len(name.encode()) > _LONGEST_BIOME:
        raise InputError(f"{where}, name: {name!r} is too long. Use a shorter one.")
    start = asdict(known[name]) if name in known else {}
    return checked_settings(where, Biome, {**start, **table, "name": name})


def feature_table(feature: Feature) -> dict[str, Any]:
    """A feature as a table, with all that `checked_feature` needs to give it back."""
    identity = {"kind": feature.kind, "id": feature.id, "name": feature.name}
    table = {key: value for key, value in identity.items() if value} | asdict(feature.settings)
    if feature.composed:
        table = {"kind": feature.kind, "composed": True}
    if FEATURE_KINDS[feature.kind].form == "spot":
        return table | spots.spot_table(feature)
    if feature.at:
        return table | {"at": feature.at, "radius": feature.radius}
    is_outline = FEATURE_KINDS[feature.kind].closed
    parts = [splines.spline_table(spline, is_outline) for spline in feature.splines]
    return table | (parts[0] if len(parts) == 1 else {"spline": parts})


def layer_table(layer: LayerEntry) -> dict[str, object]:
    """A layer as a table, without the many keys that are at their defaults."""
    usual = vars(type(layer)())
    return {k: v for k, v in vars(layer).items() if v != usual[k] or k in ("asset", "density")}


def check_totals(features: Sequence[Feature], source: str) -> None:
    """Refuse more than a glade can hold."""
    if len(features) > MOST_FEATURES:
        raise InputError(
            f"{source}: {len(features):,} features are too many. The most is {MOST_FEATURES}."
        )
    rings = sum(TAU * feature.radius for feature in features)
    check_splines([spline for feature in features for spline in feature.splines], source, rings)


def check_splines(found: Sequence[Spline], source: str, other_length: float = 0) -> None:
    if (count := sum(len(spline.points) for spline in found)) > splines.MOST_POINTS:
        raise InputError(
            f"{source}: the curves have {count:,} points, and the most is {splines.MOST_POINTS:,}."
        )
    if (length := other_length + sum(spline.rough_length() for spline in found)) > LONGEST:
        raise InputError(
            f"{source}: the curves are {length:,.0f} m long, and the most is {LONGEST:,} m."
        )


def with_entry_changed(recipe: Recipe, key: str, given: object, source: str) -> Recipe:
    """Set a key such as "feature.2.width", "layer.Scree.density" or "biome.marsh.moss"."""
    noun, _, rest = key.partition(".")
    label, _, name = rest.rpartition(".")
    if noun == "route":
        tables = [*map(routes.route_table, recipe.routes)]
        names = [route.flier for route in recipe.routes]
        tables[_find(names, label, f"{source} {key}", noun)][name] = given
        return replace(recipe, routes=checked_routes(tables, source))
    entries = {"feature": recipe.features, "layer": recipe.layers, "biome": recipe.biomes}[noun]
    index = _find([entry.name for entry in entries], label, f"{source} {key}", noun)
    where = f"{source}: {noun} {index + 1}"
    if noun == "biome":
        biome = checked_biome(where, asdict(recipe.biomes[index]) | {name: given}, {})
        return replace(recipe, biomes=joined_biomes(recipe.biomes, [biome]))
    if noun == "layer":
        given = as_mix_text(given) if name == "asset" else given
        layer = _changed(where, recipe.layers[index], name, given, noun)
        return replace(recipe, layers=(*recipe.layers[:index], layer, *recipe.layers[index + 1 :]))
    old = recipe.features[index]
    if old.composed:
        raise _composed_refusal(where, name, old.kind)
    new = replace(old, settings=_changed(where, old.settings, name, given, old.kind))
    return replace(recipe, features=(*recipe.features[:index], new, *recipe.features[index + 1 :]))


def joined(inherited: Iterable[E], own: Sequence[E]) -> tuple[E, ...]:
    """A preset's entries and a recipe's, which take the place of any that they repeat."""
    taken = {entry.id for entry in own} - {0}
    return (*(entry for entry in inherited if entry.id not in taken and entry not in own), *own)


def _composed_refusal(where: str, key: str, kind: str) -> InputError:
    governing = ", ".join(FEATURE_KINDS[kind].composed_by)
    return InputError(f"{where}, {key}: a composed {kind} takes only a curve. Set {governing}.")


def _changed(where: str, settings: Any, key: str, given: object, noun: str) -> Any:
    declared = settings_of(type(settings))
    check_keys(where, [key], declared, noun)
    return replace(settings, **{key: checked_value(where, key, given, declared[key])})


def _find(names: Sequence[str], label: str, source: str, noun: str) -> int:
    if label and label in names:
        return names.index(label)
    if label in (numbers := [str(number + 1) for number in range(len(names))]):
        return numbers.index(label)
    if not names:
        raise InputError(f"{source}: this glade has no {noun}s.")
    raise InputError(
        f"{source}: write {noun}.NAME.key, or {noun}.NUMBER.key with a number from 1 to "
        f"{len(names)}.{suggestion(label, names)}"
    )


def _tables(given: object, source: str, noun: str, most: int) -> dict[str, Table]:
    """A list's tables, by what a message calls each. A lone [feature] serves for [[feature]]."""
    tables = [given] if isinstance(given, dict) else given
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"{source}: start each {noun} with a line [[{noun}]], above its keys.")
    if len(tables) > most:
        raise InputError(f"{source}: {len(tables):,} {noun}s are too many. The most is {most}.")
    return {f"{source}: {noun} {number}": table for number, table in enumerate(tables, 1)}


def _spline_tables(where: str, given: object) -> dict[str, Table]:
    tables = [given] if isinstance(given, dict) else given
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"{where}, spline: start each with a line [[feature.spline]].")
    found: dict[str, Table] = {f"{where}, spline {at}": each for at, each in enumerate(tables, 1)}
    for place, table in found.items():
        check_keys(place, table, splines.KEYS, "spline")
    return found


def _check_ids(entries: Sequence[Feature | LayerEntry], source: str, noun: str) -> None:
    first: dict[int, int] = {}
    for number, entry in enumerate(entries, 1):
        if entry.id and first.setdefault(entry.id, number) != number:
            raise InputError(
                f"{source}: {noun} {number}, id: {noun} {first[entry.id]} has {entry.id} too. "
                "Change it, or leave it out."
            )
