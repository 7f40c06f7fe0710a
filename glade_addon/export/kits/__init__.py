"""The targets. A kit's `kit_files(runtime)` gives the files that it adds, by path in the export."""

from collections.abc import Iterable

from ..runtime import Runtime
from . import godot, player, web

_KITS = {"player": player, "godot": godot, "web": web}
# The kits that play the export's own files, each with the file or folder that shows it is there.
READERS = {"player": "play.py", "web": "web"}
TARGETS = ("gltf", *_KITS)
DEFAULT_TARGETS = ("gltf", "player")


def files_for(names: Iterable[str], runtime: Runtime) -> dict[str, bytes]:
    kits = (_KITS[name] for name in names)
    return {path: content for kit in kits for path, content in kit.kit_files(runtime).items()}
