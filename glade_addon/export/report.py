"""What an export could not keep as it is in Blender, with the objects concerned."""

from collections.abc import Mapping, Sequence
from typing import Any

from bpy.types import ID, Object

from ..blender.typed import present

# The most objects that one printed line names.
_MOST_NAMED = 200
# How a note starts that concerns only some targets.
_GLB = "The GLB"
_PLAYED = ("The player and the kits", "A headset")


class Report:
    def __init__(self) -> None:
        # By material, the objects that show it. A note on a material names those.
        self.users: Mapping[Any, Sequence[Object]] = {}
        self._names: dict[str, dict[str, None]] = {}

    def add(self, text: str, *subjects: ID | None) -> None:
        """Add a note on its subjects, or with none on the whole export. Equal texts become one."""
        named = (user for subject in subjects for user in self.users.get(subject, [subject]))
        self._names.setdefault(text, {}).update(dict.fromkeys(present(each).name for each in named))

    def keep_to(self, glb: bool, played: bool) -> None:
        """Drop the notes that are only about the GLB, or the player and the kits, if not wanted."""
        unwanted = (_GLB,) * (not glb) + _PLAYED * (not played)
        self._names = {t: names for t, names in self._names.items() if not t.startswith(unwanted)}

    def entries(self) -> list[dict[str, object]]:
        """The notes as the index lists them."""
        return [{"objects": sorted(names), "text": text} for text, names in self._names.items()]

    def lines(self) -> list[str]:
        return [
            f"{_listed(sorted(names))}: {text}" if names else text
            for text, names in self._names.items()
        ]


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    rest = f" and {more:,} more that the export's JSON file lists" if more > 0 else ""
    return ", ".join(map(repr, names[:_MOST_NAMED])) + rest
