"""What an export's targets need, given what the folder holds already."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, Self

from ..errors import InputError
from .folder import SCENE_FILE
from .kits import READERS, TARGETS

# The keys of the runtime's index that any export has, and those that go with the plant tables.
_COMMON_KEYS = ("counts", "timeline")
_TABLE_KEYS = (*_COMMON_KEYS, "scatters", "materials", "sky", "controls", "uniforms")
_TABLE_FOLDERS = ("scatter/", "shaders/")


def checked_targets(targets: Iterable[str]) -> list[str]:
    targets = list(dict.fromkeys(targets))
    if unknown := [target for target in targets if target not in TARGETS]:
        raise InputError(f"The target {unknown[0]!r} is not one of {', '.join(TARGETS)}.")
    if not targets:
        raise InputError(f"Choose a target: {', '.join(TARGETS)}.")
    return targets


@dataclass(frozen=True)
class Needs:
    """The parts of an export to write, and a note on each earlier part that is left out."""

    gltf: bool
    kits: list[str]
    # Whether the runtime's files go into the folder, and into the page's. Godot's kit has its own.
    runtime: bool
    page: bool
    notes: list[str]

    @classmethod
    def of(cls, targets: list[str], earlier: Set[str], is_outdated: bool) -> Self:
        """`earlier` has the top files and folders of the last export, which may have an old format.

        A player or a page that is there already plays the folder's files, so those stay current.
        """
        readers = [kit for kit, top in READERS.items() if kit in targets or top in earlier]
        kits = [kit for kit in targets if kit != "gltf"]
        kits += [kit for kit in readers if is_outdated and kit not in kits]
        notes = []
        if "gltf" not in targets and SCENE_FILE in earlier:
            notes.append("gltf is no target this time, so its earlier files are removed.")
        if "godot" not in targets and "godot" in earlier:
            notes.append("godot is no target this time, so godot/ still has the earlier export.")
        return cls("gltf" in targets, kits, "player" in readers, "web" in readers, notes)

    @property
    def is_played(self) -> bool:
        return self.runtime or self.page or bool(self.kits)

    def runtime_files(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Those of the runtime's files that go into the folder."""
        return {
            path: content
            for path, content in files.items()
            if self.runtime or (self.gltf and path.startswith(_TABLE_FOLDERS))
        }

    def runtime_keys(self, index: Mapping[str, Any]) -> dict[str, Any]:
        """The runtime's part of the index, with null for what the folder will not hold."""
        kept = index.keys() if self.runtime else _TABLE_KEYS if self.gltf else _COMMON_KEYS
        return {key: value if key in kept else None for key, value in index.items()}
