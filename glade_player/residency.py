"""Which of the export's cells are in memory: those near the eye. No OpenGL."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter

import numpy as np

from .errors import InputError
from .folder import Entry, Folder
from .maths import Array, lengths
from .packs import Block, read_cell

# In metres beyond its reach: a cell is read from LEAD on, and dropped from LAG on.
LEAD, LAG = 48.0, 64.0
# The cells are looked through again once the eye has moved so many metres.
STEP = 8.0
# Early pieces may take this share of a frame, but from the least to the most seconds.
SLICE_SHARE, LEAST_SLICE, MOST_SLICE = 0.05, 0.001, 0.004

# Takes a piece in, and returns what lets go of it. It reads the piece's tables from the folder.
Host = Callable[[Entry], Callable[[], object]]


@dataclass
class _Visit:
    """A cell on its way in, or in. `pieces` are those that no host has taken yet."""

    file: str
    reading: Future[tuple[dict[int, Block], list[Entry]]] | None
    pieces: deque[Entry] = field(default_factory=deque)
    numbers: list[int] = field(default_factory=list)
    releases: list[Callable[[], object]] = field(default_factory=list)


class Residency:
    """Cells are read ahead of the eye in another thread, and taken in a few pieces a frame.

    A frame waits only for a cell that it may show, as after a cut, so it is the same every time.
    `scale` is how many times further than usual things are drawn.
    """

    def __init__(self, folder: Folder, scale: float = 1) -> None:
        self._folder, cells = folder, folder.index["cells"]
        self.hosts: dict[str, Host] = {}
        # A message for each cell that could not be read. The window takes them out.
        self.problems: deque[str] = deque(maxlen=4)
        self._files: list[str] = [cell["file"] for cell in cells]
        self._lows, self._highs = (
            np.array([cell[end] for cell in cells], float).reshape(-1, 2) for end in ("low", "high")
        )
        self._reaches = np.array([cell["reach"] or np.inf for cell in cells]) * max(scale, 1)
        self._pool = ThreadPoolExecutor(1)
        self._visits: dict[int, _Visit] = {}
        self._early: deque[_Visit] = deque()
        self._surveyed, self._last_frame = np.full(2, np.inf), perf_counter()

    @property
    def files(self) -> list[str]:
        """The cells that are in memory, or on their way."""
        return sorted(visit.file for visit in self._visits.values())

    @property
    def is_idle(self) -> bool:
        """Whether all the cells that lie ahead are in."""
        return not self._early

    def follow(self, eye: Array) -> None:
        """Call it before each frame. All that the frame may show is then resident."""
        start = perf_counter()
        until = start + min(max(SLICE_SHARE * (start - self._last_frame), LEAST_SLICE), MOST_SLICE)
        if lengths(eye[:2] - self._surveyed) >= STEP:
            self._survey(eye[:2].copy())
        while self._early and perf_counter() < until:
            visit = self._early[0]
            if visit.reading and not visit.reading.done():
                break
            if not self._advance(visit):
                self._early.popleft()
        self._last_frame = perf_counter()

    def _survey(self, eye: Array) -> None:
        self._surveyed = eye
        beyond = lengths(eye - eye.clip(self._lows, self._highs)) - self._reaches
        for number in [number for number in self._visits if beyond[number] > LAG]:
            self._release(self._visits.pop(number))
        near = np.flatnonzero(beyond <= LEAD)
        near = near[beyond[near].argsort(kind="stable")].tolist()
        for number in near:
            if number not in self._visits:
                file = self._files[number]
                self._visits[number] = _Visit(file, self._pool.submit(self._read, file))
        for number in near:
            while beyond[number] <= STEP and self._advance(self._visits[number]):
                pass
        visits = (self._visits[number] for number in near)
        self._early = deque(visit for visit in visits if visit.reading or visit.pieces)

    def _read(self, file: str) -> tuple[dict[int, Block], list[Entry]]:
        return read_cell(self._folder.read(file))

    def _advance(self, visit: _Visit) -> bool:
        """Hand a cell's next piece to its host, and tell whether there are more."""
        try:
            with self._folder.reading(visit.file):
                if visit.reading:
                    blocks, pieces = visit.reading.result()
                    self._folder.cell_blocks |= blocks
                    visit.reading, visit.pieces, visit.numbers = None, deque(pieces), list(blocks)
                if visit.pieces and (
                    host := self.hosts.get((piece := visit.pieces.popleft())["kind"])
                ):
                    visit.releases.append(host(piece))
        except InputError as error:
            self._release(visit)
            self.problems.append(str(error))
            logging.getLogger("glade-play").warning("A part of the land is left out. %s", error)
        if not visit.pieces:
            self._forget_blocks(visit)
        return bool(visit.pieces)

    def _release(self, visit: _Visit) -> None:
        if visit.reading:
            visit.reading.cancel()
        self._forget_blocks(visit)
        visit.reading, visit.pieces = None, deque()
        while visit.releases:
            visit.releases.pop()()

    def _forget_blocks(self, visit: _Visit) -> None:
        while visit.numbers:
            self._folder.cell_blocks.pop(visit.numbers.pop(), None)
