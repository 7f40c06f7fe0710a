"""The uniforms of the index: all that changes with the time or the controls, but for poses."""

from ...geometry.maths import Array
from ..sampling.curves import Curve
from ..sampling.snapshot import Snapshot


class Uniforms:
    def __init__(self, snapshot: Snapshot) -> None:
        self._names = snapshot.shading.names
        self._by_rows: dict[tuple[str, bytes], str] = {}
        self.channels: dict[str, list[Curve]] = {
            uniform.detail: snapshot.channels[signal]
            for signal, uniform in snapshot.shading.uniforms.items()
        }

    def add(self, kind: str, rows: Array) -> str:
        """The name of a uniform that has a row for each moment."""
        key = (kind, rows.tobytes())
        if key not in self._by_rows:
            self._by_rows[key] = name = self._names.claim(f"{kind} {len(self._by_rows) + 1}")
            self.channels[name] = [Curve("time", rows.reshape(len(rows), -1))]
        return self._by_rows[key]

    def shown(self, rows: Array) -> str | None:
        """The uniform for an entry's `shown`, or None if it is always shown."""
        return None if rows.all() else self.add("shown", rows)
