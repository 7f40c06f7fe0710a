"""Room in an array for runs that come and go."""

from bisect import bisect


class Arena:
    """Hands out the lowest free run, so that an array stays as short as what it holds allows."""

    def __init__(self) -> None:
        # Nothing from here on is in use.
        self.end = 0
        self._gaps: list[tuple[int, int]] = []

    def claim(self, count: int) -> slice:
        for number, (start, stop) in enumerate(self._gaps):
            if stop - start >= count:
                self._gaps[number : number + 1] = [(start + count, stop)] * (stop - start > count)
                return slice(start, start + count)
        self.end += count
        return slice(self.end - count, self.end)

    def free(self, run: slice) -> None:
        gaps, start, stop = self._gaps, run.start, run.stop
        at = bisect(gaps, (start, stop))
        if at < len(gaps) and gaps[at][0] == stop:
            stop = gaps.pop(at)[1]
        if at and gaps[at - 1][1] == start:
            start = gaps.pop(at := at - 1)[0]
        if stop == self.end:
            self.end = start
        elif start < stop:
            gaps.insert(at, (start, stop))
