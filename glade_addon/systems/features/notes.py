"""Notes each feature's crossings on the root, so that a panel need not work out the ground."""

from collections.abc import Iterable, Mapping

from bpy.types import Object

from ...place.crossings import Crossing
from ...rebuild import tags


def note_crossings(
    root: Object, keys: Iterable[str], rebuilt: Mapping[str, list[Crossing]]
) -> None:
    """Record the crossings that each rebuilt feature owns.

    `keys` are those of all features. The ones that were not `rebuilt` keep their notes.
    """
    notes = root[tags.CROSSINGS].to_dict() if tags.CROSSINGS in root else {}
    notes |= {key: "\n".join(each.name for each in found) for key, found in rebuilt.items()}
    if notes := {key: notes[key] for key in sorted(keys) if notes.get(key)}:
        root[tags.CROSSINGS] = notes
    else:
        root.pop(tags.CROSSINGS, None)


def noted_crossings(root: Object, handle: Object) -> list[str]:
    """The names of the crossings that a feature owned at the last rebuild."""
    key = f"{handle.get(tags.ROLE)}/{handle.get(tags.FEATURE)}"
    return root.get(tags.CROSSINGS, {}).get(key, "").splitlines()
