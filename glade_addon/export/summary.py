"""What an export holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Summary:
    """An export's counts, bytes by file or folder, and notes on what was changed or set aside."""

    counts: Mapping[str, int]
    sizes: Mapping[str, int]
    notes: Sequence[str]

    @classmethod
    def of(cls, counts: Mapping[str, int], files: Mapping[str, bytes], notes: list[str]) -> Self:
        sizes = Counter[str]()
        for path, content in sorted(files.items()):
            sizes["".join(path.partition("/")[:2])] += len(content)
        return cls(counts, sizes, notes)

    def __str__(self) -> str:
        counts = ", ".join(
            f"{count:,} {key.replace('_', ' ').replace('glb', 'GLB')}"
            for key, count in self.counts.items()
            if count
        )
        sizes = ", ".join(f"{name} {_size_text(size)}" for name, size in self.sizes.items())
        return "\n".join([counts or "Nothing to draw", sizes, *self.notes])


def _size_text(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{-(-size // 1000)} kB"
