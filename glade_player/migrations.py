"""Brings the index of an older export up to the format that the player reads."""

from typing import Any

FORMAT = 2


def migrate(index: dict[str, Any]) -> None:
    """Bring an index up to date in place.

    Format 1 has one mirror, and nothing that hides, morphs or zooms.
    """
    if index["format"] != 1:
        return
    for entry in index["objects"]:
        entry |= {"shown": None, "shapes": []}
    for entry in index["scatters"]:
        entry["shown"] = None
    for camera in index["cameras"]:
        camera["lens"] = None
    for lod in (lod for model in index["models"] for lod in model["lods"]):
        for part in lod["parts"]:
            part["shape_offset"] = None
    for material in index["materials"]:
        material["has_sky"] = False
    pond = index.pop("mirror")
    mirrors = [pond | {"tiles": [pond]}] if pond else []
    index |= {"format": FORMAT, "report": [], "mirrors": mirrors}
