"""Hands memory that is no longer used back to the system."""

import ctypes
import gc
import sys
from contextlib import suppress

# From TBB's scalable_allocator.h.
_SET_SOFT_HEAP_LIMIT = 1


def release_memory() -> None:
    """Free what is unused, and from now on let Blender's allocator keep nothing in reserve.

    TBB's allocator keeps large freed blocks for later requests of the same size. Each seed asks for
    other sizes, so they pile up. Above its soft limit, it gives them back before it takes more.
    """
    gc.collect()
    with suppress(OSError, AttributeError):  # This Blender has another allocator.
        library = ctypes.CDLL("tbbmalloc" if sys.platform == "win32" else None)
        library.scalable_allocation_mode(_SET_SOFT_HEAP_LIMIT, ctypes.c_ssize_t(1))
