"""Refuses what would exhaust memory. docs/reference/limits.md has the figures."""

from ..errors import InputError

# Simplifying takes about 1.4 kB a triangle, and all meshes together about a third of that.
MOST_TRIANGLES_IN_A_MESH = 4_000_000
MOST_TRIANGLES = 12_000_000
# A pose takes about 400 bytes on its way to the files.
MOST_POSES = 10_000_000
# Half an hour at 60 frames a second.
MOST_FRAMES = 108_000
# Samples of all that might move, taken before it is known what does. Each takes 80 bytes.
MOST_SAMPLES = 20_000_000


def check_triangles(name: str, triangles: int, total: int) -> None:
    """Refuse a mesh with too many triangles. `total` counts all so far, this one included."""
    if triangles > MOST_TRIANGLES_IN_A_MESH:
        raise InputError(
            f"{name!r} has {triangles:,} triangles, and an export takes"
            f" {MOST_TRIANGLES_IN_A_MESH:,} in one mesh. Give it fewer, or hide it from renders."
        )
    if total > MOST_TRIANGLES:
        raise InputError(
            f"With {name!r} the scene's meshes have over {MOST_TRIANGLES:,} triangles, which is all"
            " that an export takes. Give them fewer, use instances, or hide some from renders."
        )


def check_frames(frames: int, movers: int) -> None:
    """Refuse too long a frame range. `movers` counts the animated objects and bones."""
    most = min(MOST_FRAMES, MOST_SAMPLES // max(movers, 1))
    if frames > most:
        raise InputError(
            f"The frame range has {frames:,} frames, and with {movers:,} animated objects and bones"
            f" an export takes {most:,}. Shorten the frame range."
        )


def check_poses(name: str, parts: int, samples: int) -> None:
    """Refuse too many poses. Of all the `parts` that move, the object `name` has the most."""
    if parts * samples > MOST_POSES:
        raise InputError(
            f"{parts:,} meshes and instances move through {samples:,} frames, and an export takes"
            f" {MOST_POSES:,} poses. Stop {name!r} from moving, or shorten the frame range."
        )
