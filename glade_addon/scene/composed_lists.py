"""Brings a glade's layers and biomes into line with its composer's plan."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any, cast

from bpy.types import Object

from ..place.coarse_model import CoarseModel
from ..rebuild.composed import PLANNED_LISTS, artists_parts
from ..rebuild.layer_links import handle_named
from ..rebuild.stored_biomes import read_biomes
from ..rebuild.stored_layers import read_layers, with_own_names
from ..rebuild.stored_masks import BIOME, layer_mask, mask_names
from ..recipe import FEATURE_KINDS, Feature, LayerEntry
from ..recipe.biomes import Biome, biome_key, joined_biomes
from ..recipe.merging import parts_of, with_parts
from ..systems.build import Build
from ..systems.layers.settings import Layer
from .biomes import COPIED, Lists, biome_of, mere_copies, store_lists, with_biomes

# By a layer's id or a biome's name: its "name", its "landform" and its parts as they were "left".
Records = dict[str, dict[str, Any]]
# Metres. A wider land than this gets no more small plants than one of this width.
_WIDEST_WHOLE = 400.0
# Layers of fewer copies per m² than this, such as trees, keep their density up to so many copies.
_SPARSE, _MOST_SPARSE = 0.04, 150_000


class PlannedLists:
    """The `lists` that a glade would have. `standing` are the features that it would have."""

    def __init__(
        self,
        build: Build,
        model: CoarseModel | None,
        landform: str,
        left_out: set[str],
        standing: Sequence[Feature],
    ) -> None:
        self._root, self._landform, self._masks = build.root, landform, mask_names(build.root)
        self._held = held = Lists(build.recipe.biomes, build.recipe.layers)
        self._biomes, self._layers = _records(build.root)
        planned = _with_library_layers(model)
        self._adopt(mere_copies(build.root, held) & {biome.name for biome in planned.biomes})
        self._edited = {
            key: _edited(each, self._record(each)) for key, each in _keyed(held).items()
        }
        artists = {biome.name for biome in held.biomes} - self._biomes.keys()
        own = {layer.id for layer in model.layers} if model else set()
        layers = [
            layer
            for layer in planned.layers
            if left_out.isdisjoint((layer.name, biome_key(layer.biome)))
            and (layer.id in own or layer.biome not in artists)
        ]
        wanted = self._wanted([biome for biome in planned.biomes if biome.name not in left_out])
        layers = self._with_what_they_name(self._wanted(layers), standing)
        used = {
            *map(biome_of, standing),
            *(n.partition("/")[2] for n in mask_names(self._root, BIOME)),
        }
        layers = self._joined_layers(layers, used, left_out)
        used |= {biome_key(layer.biome) for layer in layers}
        self.lists = Lists(self._joined_biomes(wanted, used), with_own_names(layers, held.layers))

    def apply(self) -> None:
        root = self._root
        for name in self._biomes.keys() & root.get(COPIED, {}).keys():
            del root[COPIED][name]
        store_lists(root, self.lists, self.lists)
        for key, entry in _keyed(Lists(read_biomes(root), read_layers(root))).items():
            if record := self._record(entry):
                kept = {part: record["left"][part] for part in self._edited.get(key, ())}
                record["left"] = parts_of(entry) | kept
        root[PLANNED_LISTS] = {"biomes": self._biomes, "layers": self._layers}

    def _table(self, entry: Biome | LayerEntry) -> Records:
        return self._biomes if isinstance(entry, Biome) else self._layers

    def _record(self, entry: Biome | LayerEntry) -> dict[str, Any]:
        return self._table(entry).get(_key(entry), {})

    def _note(self, entry: Biome | LayerEntry) -> None:
        record = {"name": entry.name, "landform": self._landform, "left": parts_of(entry)}
        self._table(entry)[_key(entry)] = record

    def _adopt(self, names: Container[str]) -> None:
        """Take over biomes that were copied in for an area, and that hold no work."""
        for entry in (*self._held.biomes, *self._held.layers):
            if (entry.name if isinstance(entry, Biome) else biome_key(entry.biome)) in names:
                self._note(entry)

    def _wanted(self, planned: Sequence[Any]) -> list[Any]:
        """The planned entries with the artist's changes, less those deleted or replaced."""
        held, found = _keyed(self._held), []
        for entry in planned:
            mine, record = held.get(key := _key(entry)), self._record(entry)
            if record:
                record["landform"] = self._landform
            if mine and record:
                free = parts_of(entry).keys() - self._edited[key] - {"name"}
                found.append(with_parts(mine, entry, free))
            elif not (mine or record):
                self._note(entry)
                found.append(entry)
        return found

    def _with_what_they_name(self, layers: list[Layer], standing: Sequence[Feature]) -> list[Layer]:
        """The layers, less the unedited ones that name a feature or a layer which is gone."""
        features = {each.name for each in standing}
        others = [each for each in self._held.layers if not self._record(each)]
        while True:
            names = {"", *(each.name for each in (*layers, *others))}
            lost = [
                layer
                for layer in layers
                if not self._holds_work(layer)
                and not (layer.near in names and _are_known((layer.feature, layer.area), features))
            ]
            if not lost:
                return layers
            for layer in (each for each in lost if _key(each) not in self._edited):
                del self._layers[_key(layer)]
            layers = [layer for layer in layers if layer not in lost]

    def _holds_work(self, layer: LayerEntry) -> bool:
        return bool(self._edited.get(_key(layer))) or layer_mask(layer.id) in self._masks

    def _joined_layers(
        self, wanted: list[Layer], used: set[str], left_out: Container[str]
    ) -> list[LayerEntry]:
        """The wanted layers, and then those that are the artist's or that their work needs."""
        held, ids = cast(Sequence[Layer], self._held.layers), {layer.id for layer in wanted}
        others = [layer for layer in held if layer.id not in ids]
        kept = {each.id for each in others if not self._record(each) or self._holds_work(each)}
        planned = {biome_key(layer.biome) for layer in wanted}
        used = used | {biome_key(each.biome) for each in others if each.id in kept}
        used |= {biome.name for biome in self._held.biomes if self._edited[biome.name]}
        used -= planned | {""}
        kept |= {e.id for e in others if biome_key(e.biome) in used and e.name not in left_out}
        for _ in others:
            nears = {each.near for each in held if each.id in kept | ids}
            kept |= {each.id for each in others if each.name in nears}
        layers = [*wanted]
        for layer in others:
            if layer.id not in kept:
                del self._layers[_key(layer)]
                continue
            record = self._record(layer)
            is_off = record and (record["landform"] != self._landform or layer.name in left_out)
            is_parked = is_off and (not layer.biome or layer.name in left_out)
            # The plan shows it again when it is wanted, as it does with any part that it set.
            layers.append(replace(layer, hidden=True) if is_parked else layer)
        if {layer.id for layer in layers} == {layer.id for layer in held}:
            layers.sort(key=lambda layer: [each.id for each in held].index(layer.id))
        return [*layers]

    def _joined_biomes(self, wanted: list[Biome], used: Container[str]) -> tuple[Biome, ...]:
        names, others = {biome.name for biome in wanted}, []
        for biome in (each for each in self._held.biomes if each.name not in names):
            if not self._record(biome):
                others.append(biome)
            elif self._edited[biome.name] or biome.name in used:
                is_everywhere = biome.everywhere and "everywhere" in self._edited[biome.name]
                others.append(replace(biome, everywhere=is_everywhere))
            else:
                del self._biomes[biome.name]
        # Of those that are everywhere, the last counts, and so the artist's.
        wanted = sorted(wanted, key=lambda biome: "everywhere" in self._edited.get(biome.name, ()))
        return joined_biomes(wanted, others)


def artists_lists(root: Object, named: set[str]) -> Lists:
    """The layers that are not just as the composer left them, and each such biome whole.

    So too each biome that those layers name, or that is `named`.
    """
    (of_biomes, of_layers), biomes, layers = _records(root), read_biomes(root), read_layers(root)

    def is_artists(entry: Biome | LayerEntry, records: Records) -> bool:
        return _key(entry) not in records or bool(_edited(entry, records[_key(entry)]))

    own = [layer for layer in layers if is_artists(layer, of_layers)]
    named = named | {biome_key(layer.biome) for layer in own}
    biomes = tuple(each for each in biomes if each.name in named or is_artists(each, of_biomes))
    named = {biome.name for biome in biomes}
    return Lists(biomes, tuple(e for e in layers if e in own or biome_key(e.biome) in named))


def _with_library_layers(model: CoarseModel | None) -> Lists:
    if not model:
        return Lists((), ())
    named = [*map(biome_of, model.features), *(biome_key(each.biome) for each in model.layers)]
    biomes, layers = with_biomes(Lists((), model.layers), [*model.biomes, *named])
    size = 2 * model.survey.half
    return Lists(biomes, tuple(_thinned(layer, size) for layer in cast(Sequence[Layer], layers)))


def _thinned(layer: Layer, size: float) -> Layer:
    """A layer that would not pass the limits on copies, even if it covered a wide land."""
    if size <= _WIDEST_WHOLE:
        return layer
    is_sparse = layer.density < _SPARSE
    most = _MOST_SPARSE / size**2 if is_sparse else layer.density * (_WIDEST_WHOLE / size) ** 2
    return replace(layer, density=float(f"{min(layer.density, most):.3g}"))


def _records(root: Object) -> tuple[Records, Records]:
    stored = root[PLANNED_LISTS].to_dict() if PLANNED_LISTS in root else {}
    return stored.get("biomes", {}), stored.get("layers", {})


def _key(entry: Biome | LayerEntry) -> str:
    return entry.name if isinstance(entry, Biome) else str(entry.id)


def _keyed(lists: Lists) -> dict[str, Any]:
    return {_key(entry): entry for entry in (*lists.biomes, *lists.layers)}


def _edited(entry: Biome | LayerEntry, record: dict[str, Any]) -> set[str]:
    # Solo changes only the viewport.
    return artists_parts(parts_of(entry), record.get("left", {})) - {"solo"}


def _are_known(names: Sequence[str], features: set[str]) -> bool:
    return all(not n or n in FEATURE_KINDS or handle_named(features, n) for n in names)
