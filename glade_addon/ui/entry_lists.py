"""`scene.glade.features` and `scene.glade.layers`.

They store nothing, so they are right after an undo, a load, an append or a scene copy. That is why
they are Python objects: a collection property would keep items of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import bpy

from ..errors import InputError
from ..rebuild.handles import (
    delete_handle,
    feature_id,
    handles,
    read_settings,
    settle_handles,
    write_settings,
)
from ..rebuild.root import editable_root
from ..recipe import LayerEntry, Setting, settings_of
from ..recipe.entries import free_id, layer_class
from ..recipe.lists import checked_layer, layer_table
from ..recipe.model import suggestion
from . import rebuilds, values
from .roots import root_if_editable


class _Ends(tuple[float, ...]):
    """A range that passes on a change of one end, as in `layer.slope[0] = 25`."""

    entry: "Entry"
    key: str

    def __setitem__(self, index: int | slice, value: Any) -> None:
        ends = [*self]
        ends[index] = value
        setattr(self.entry, self.key, ends)


class Entry(ABC):
    """A feature or a layer, whose attributes are the keys that it has in a recipe."""

    id: int
    _scene: bpy.types.Scene

    def __init__(self, scene: bpy.types.Scene, number: int) -> None:
        vars(self).update(_scene=scene, id=number)

    @abstractmethod
    def _settings(self) -> Any: ...

    @abstractmethod
    def update(self, changes: Mapping[str, object]) -> None:
        """Set several keys, all or none."""

    @abstractmethod
    def delete(self) -> None: ...

    def __getattr__(self, key: str) -> Any:
        declared, value = self._declared(key), getattr(self._settings(), key)
        if declared.kind == "range":
            value = _Ends(value)
            value.entry, value.key = self, key
        return value

    def __setattr__(self, key: str, value: object) -> None:
        self.update({key: _clamped(value, self._declared(key))})

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *settings_of(type(self._settings()))]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"<{self.name!r}: {self._settings()}>"

    def _declared(self, key: str) -> Setting:
        declared = {} if key.startswith("_") else settings_of(type(self._settings()))
        if key not in declared:
            raise AttributeError(f"There is no setting {key!r}.{suggestion(key, declared)}")
        return declared[key]


class FeatureView(Entry):
    @property
    def handle(self) -> bpy.types.Object:
        for obj in handles(self._scene):
            if feature_id(obj) == self.id:
                return obj
        raise ReferenceError("This feature has been deleted.")

    @property
    def name(self) -> str:
        return self.handle.name

    @property
    def kind(self) -> str:
        return read_settings(self.handle)[0]

    def _settings(self) -> Any:
        return read_settings(self.handle)[1]

    def __setattr__(self, key: str, value: object) -> None:
        if key == "name":
            self.handle.name = str(value)
        else:
            super().__setattr__(key, value)

    def update(self, changes: Mapping[str, object]) -> None:
        change_feature(self._scene, self.handle, changes)

    def delete(self) -> None:
        delete_handle(self.handle)
        rebuilds.rebuild_soon(self._scene)


class LayerView(Entry):
    def _settings(self) -> LayerEntry:
        for layer in values.read_layers(self._scene):
            if layer.id == self.id:
                return layer
        raise ReferenceError("This layer has been removed.")

    def update(self, changes: Mapping[str, object]) -> None:
        old = self._settings()
        new = checked_layer(f"The layer {old.name!r}", {**layer_table(old), **changes})
        layers = values.read_layers(self._scene)
        values.write_layers(self._scene, [new if each == old else each for each in layers])

    def delete(self) -> None:
        layers = values.read_layers(self._scene)
        values.write_layers(self._scene, [each for each in layers if each.id != self.id])


class EntryList(ABC):
    """A list of entries that, like Blender's own collections, takes an index or a name."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        self._scene = scene

    @abstractmethod
    def items(self) -> list[tuple[str, Entry]]: ...

    def keys(self) -> list[str]:
        return [name for name, _ in self.items()]

    def values(self) -> list[Entry]:
        return [entry for _, entry in self.items()]

    def get(self, name: str, default: object = None) -> object:
        return dict(self.items()).get(name, default)

    def find(self, name: str) -> int:
        names = self.keys()
        return names.index(name) if name in names else -1

    def remove(self, which: int | str | Entry) -> None:
        (which if isinstance(which, Entry) else self[which]).delete()

    def clear(self) -> None:
        for entry in self.values():
            entry.delete()

    def __getitem__(self, key: int | slice | str) -> Any:
        return dict(self.items())[key] if isinstance(key, str) else self.values()[key]

    def __contains__(self, which: object) -> bool:
        return any(which in item for item in self.items())

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.values())

    def __len__(self) -> int:
        return len(self.items())

    def __repr__(self) -> str:
        return repr(self.values())


class FeatureList(EntryList):
    """The features that the artist has drawn, in the order of their names."""

    def items(self) -> list[tuple[str, Entry]]:
        found = sorted(handles(self._scene), key=lambda obj: obj.name)
        is_shared = len({feature_id(obj) for obj in found} - {0}) < len(found)
        if is_shared and (root := root_if_editable(self._scene)):
            settle_handles(self._scene, root)
        return [(obj.name, FeatureView(self._scene, feature_id(obj))) for obj in found]


class LayerList(EntryList):
    def items(self) -> list[tuple[str, Entry]]:
        layers = values.read_layers(self._scene)
        return [(layer.name, LayerView(self._scene, layer.id)) for layer in layers]

    def add(self, asset: str = "") -> LayerView:
        layers = values.read_layers(self._scene)
        layer = checked_layer("The new layer", {"asset": asset or layer_class()().asset})
        layer = replace(layer, id=free_id(layer.asset, {each.id for each in layers}))
        values.write_layers(self._scene, [*layers, layer])
        return LayerView(self._scene, layer.id)


def change_feature(
    scene: bpy.types.Scene, handle: bpy.types.Object | None, changes: Mapping[str, object]
) -> None:
    editable_root(scene)
    if handle is None:
        raise InputError("Select a feature of this kind first.")
    write_settings(handle, changes)
    rebuilds.rebuild_soon(scene)


def _clamped(value: object, declared: Setting) -> object:
    """A value within a setting's limits. As everywhere in `scene.glade`, a number is clamped."""
    low, high = declared.limits
    if declared.kind == "range" and isinstance(value, Iterable):
        return [_clamped(end, replace(declared, default=0.0)) for end in value]
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if declared.kind in ("number", "integer") and is_number:
        return min(max(float(value), low), high)  # pyright: ignore[reportArgumentType]
    return value
