"""Puts a level together."""

from ..playback.writer import RuntimeWriter
from ..runtime import Level
from ..sampling.land import Land
from ..sampling.snapshot import Snapshot
from .lines import lines_of
from .maps import write_maps
from .solids import Solids
from .start import start_of
from .things import things_of


def write_level(snapshot: Snapshot, land: Land | None, writer: RuntimeWriter) -> Level:
    """Add the solids and the maps to the cells, and return what only a game engine needs."""
    solids = Solids(snapshot, land)
    solids.write(writer.blocks, writer.cells)
    is_dry = write_maps(snapshot, land, writer.blocks, writer.cells)
    things, lines = things_of(snapshot, solids, writer.slot_owners), lines_of(snapshot, solids)
    return Level(things, lines, start_of(things, lines, solids, is_dry))
