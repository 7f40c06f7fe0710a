"""What an export could not keep as it is in Blender, with the objects concerned."""

from collections.abc import Iterable, Mapping

from bpy.types import ID

# In one printed line.
_MOST_NAMED = 200


class Report:
    def __init__(self) -> None:
        # By material, the objects that show it. A note on a material names those.
        self.users: Mapping[ID, Iterable[ID]] = {}
        self._names: dict[str, dict[str, None]] = {}

    def add(self, text: str, *subjects: ID) -> None:
        """Notes with the same text become one. A note on the whole export has no subject."""
        named = (user for subject in subjects for user in self.users.get(subject, [subject]))
        self._names.setdefault(text, {}).update(dict.fromkeys(each.name for each in named))

    def entries(self) -> list[dict[str, object]]:
        """As the index lists them."""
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
