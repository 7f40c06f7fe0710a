"""Lists the very blocks that Glade made, so that a copy is never taken for one.

Copying a block copies its tags, so only a pointer can tell the two apart. The roster's pointers are
the targets of drivers on a hidden texture. Unlike a custom property, such a pointer is not counted
as a user: it keeps nothing alive, and makes no mesh "multi-user". Nothing refers to the texture, so
Blender never evaluates its drivers.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import bpy
from bpy.types import ID, Driver, DriverTarget

# On the texture: the id of the glade that it lists.
_GLADE = "glade_roster"
# Kept small, as Blender compares each new variable's name with all the others in its driver.
_VARIABLES_IN_A_DRIVER = 32


def is_roster(block: bpy.types.ID) -> bool:
    return block.id_type == "TEXTURE" and _GLADE in block


class Roster:
    def __init__(self, glade_id: str) -> None:
        self._glade_id = glade_id
        found = (t for t in bpy.data.textures if t.get(_GLADE) == glade_id and not t.library)
        self._holder: Any = next(found, None)

    @cached_property
    def blocks(self) -> set[ID | None]:
        return {target.id for target in self._targets} - {None}

    def add(self, block: bpy.types.ID) -> None:
        self.blocks.add(block)
        target = self._vacant.pop() if self._vacant else self._new_target()
        target.id_type = block.id_type
        target.id = block

    def replace(self, blocks: Iterable[ID]) -> None:
        """List these blocks and no others."""
        wanted = dict.fromkeys(blocks)
        if dropped := self.blocks - wanted.keys():
            self.blocks -= dropped
            for target in (target for target in self._targets if target.id in dropped):
                target.id = None
        for block in wanted:
            if block not in self.blocks:
                self.add(block)

    def delete(self) -> None:
        if self._holder:
            bpy.data.textures.remove(self._holder)

    @property
    def _drivers(self) -> list[Driver]:
        animation = self._holder and self._holder.animation_data
        return [curve.driver for curve in animation.drivers] if animation else []

    @property
    def _targets(self) -> list[DriverTarget]:
        return [variable.targets[0] for driver in self._drivers for variable in driver.variables]

    @cached_property
    def _vacant(self) -> list[DriverTarget]:
        return [target for target in self._targets if not target.id]

    def _new_target(self) -> DriverTarget:
        if not self._holder:
            # Blender's menus leave out a name that starts with a dot.
            self._holder = bpy.data.textures.new(".Glade Roster", "NONE")
            self._holder[_GLADE], self._holder.use_fake_user = self._glade_id, True
        curves = self._holder.animation_data_create().drivers
        if not curves or len(curves[-1].driver.variables) >= _VARIABLES_IN_A_DRIVER:
            page = str(len(curves))
            self._holder[page] = 0.0
            self._holder.driver_add(f'["{page}"]')
        return curves[-1].driver.variables.new().targets[0]
