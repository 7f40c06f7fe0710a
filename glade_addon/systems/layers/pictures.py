"""Where the pictures of the built-in assets are."""

from pathlib import Path

PICTURE_FOLDER = Path(__file__).parents[3] / "assets" / "pictures"


def picture_of(asset: str) -> Path:
    return PICTURE_FOLDER / f"{asset}.jpg"
