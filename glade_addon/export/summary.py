"""What an export holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Summary:
    """`counts` is as in the index, `sizes` has bytes by file, and `notes` says what was changed."""

    counts: Mapping[str, int]
    sizes: Mapping[str, int]
    notes: Sequence[str]

    def __str__(self) -> str:
        counts = (
            "{triangles:,} triangles: {trees:,} trees, {bushes:,} bushes, {far_trees:,} far trees, "
            "{blades:,} of {blades_in_scene:,} blades"
        ).format_map(self.counts)
        sizes = ", ".join(f"{name} {_size_text(size)}" for name, size in self.sizes.items())
        return "\n".join([counts, sizes, *self.notes])


def _size_text(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
