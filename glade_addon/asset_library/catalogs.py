"""The file that lists a library's catalogs."""

import uuid

from ..systems.layers.asset import GROUPS

FILE = "blender_assets.cats.txt"
BIOMES = "biomes"
_HEADER = "VERSION 1"


def catalog_id(group: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"glade/{group}"))


def with_own_catalogs(text: str) -> str:
    """The file's text with each of Glade's catalogs. The artist's lines and names stay."""
    paths = {"": "Glade"} | {group: f"Glade/{group.title()}" for group in (*GROUPS, BIOMES)}
    missing = [
        f"{catalog_id(group)}:{path}:{path.replace('/', '-')}"
        for group, path in paths.items()
        if catalog_id(group) not in text
    ]
    return "\n".join([text.rstrip() or _HEADER, *missing, ""])
