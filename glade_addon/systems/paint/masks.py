"""The painted masks, as facts that steps read."""

from ...geometry.painted_masks import PaintedMask
from ...rebuild.reads import Stage, fact
from ...rebuild.stored_masks import load_mask, mask_digest, mask_names
from ..build import Build


@fact(Stage.START, compared_by=lambda build, name: mask_digest(build.root, name))
def painted_mask(build: Build, name: str) -> PaintedMask:
    """The mask "layer/<id>", "ground/<material>" or "biome/<name>", which may be unpainted."""
    return load_mask(build.root, name)


def painted_family(build: Build, family: str) -> dict[str, PaintedMask]:
    """The masks of "ground" or of "biome" that hold any paint, by material or by biome."""
    return {name.partition("/")[2]: painted_mask(build, name) for name in _names(build, family)}


@fact(Stage.START)
def _names(build: Build, family: str) -> list[str]:
    return mask_names(build.root, family)
