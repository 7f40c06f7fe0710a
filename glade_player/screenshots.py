"""PNG files, written whole or not at all."""

import itertools
from contextlib import suppress
from pathlib import Path

from PIL import Image

from .errors import InputError


def save_png(image: Image.Image, path: Path) -> None:
    # Not `tempfile`: on Windows it retries a protected folder for hours, and its files are private.
    unfinished = path.with_name(f".glade-{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(unfinished, "PNG", compress_level=3)
        unfinished.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot write this file: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            unfinished.unlink()


def free_name() -> Path:
    """A name in the working folder that no file has."""
    names = (Path(f"glade-{number:04}.png") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
