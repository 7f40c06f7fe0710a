"""The names that the last export gave its nodes, and whether the developer's files use them.

Godot follows a renamed node by its `unique_id` only in part. A script's path breaks, and a node
that was overridden loses the children that were added to it.
"""

import re
from functools import cached_property
from pathlib import Path

_NODE = re.compile(r'^\[node name="((?:[^"\\]|\\.)*)".* unique_id=(\d+)', re.MULTILINE)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")
_SUFFIXES = (".tscn", ".gd", ".cs")


class EarlierNames:
    """`scene` is the glade's, in the Godot `project`. Neither need exist."""

    def __init__(self, project: Path, scene: Path) -> None:
        self._project, self._addon = project, scene.parent
        self._names = {int(n): _unescaped(name) for name, n in _NODE.findall(_text_of(scene))}

    def kept(self, unique_id: int, name: str) -> str | None:
        """The other name that a node must keep, as the developer uses it."""
        earlier = self._names.get(unique_id, name)
        in_use = rf'(?:/|node name="){re.escape(earlier)}(?!\w)'
        return earlier if earlier != name and re.search(in_use, self._developers_text) else None

    @cached_property
    def _developers_text(self) -> str:
        files = (path for path in self._project.rglob("*") if path.suffix in _SUFFIXES)
        own = (path for path in files if not path.is_relative_to(self._addon))
        return _unescaped("\n".join(map(_text_of, own)))


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8", errors="replace")
    except OSError:
        return ""


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), text)
