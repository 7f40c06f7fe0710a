"""Each of Glade's shading groups as a function, whether or not the glade uses it."""

from collections.abc import Iterator, Mapping

from ....node_groups.translate import Reader, shading_groups
from ....node_groups.translate.expressions import Function
from ..scratch import Scratch


class GroupFunctions(Mapping[str, Function]):
    """By key. A group that the glade lacks is slow to make, so it waits until it is asked for."""

    def __init__(self, scratch: Scratch, reader: Reader) -> None:
        self._scratch, self._reader = scratch, reader
        self._groups = {group.key: group for group in shading_groups()}
        # The glade's own are read at once, so that a fault in one is found before any work.
        for group in filter(scratch.has, self._groups.values()):
            reader.function(scratch.group(group))

    def __getitem__(self, key: str) -> Function:
        return self._reader.function(self._scratch.group(self._groups[key]))

    def __contains__(self, key: object) -> bool:
        return key in self._groups

    def __iter__(self) -> Iterator[str]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)
