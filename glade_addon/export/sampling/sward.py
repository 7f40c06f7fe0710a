"""Which of a scene's grass and flowers a renderer can grow for itself, and from what."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...rebuild import tags
from ...rebuild.disposal import holds_work
from ...rebuild.reads import Stage
from ...systems.build import Build
from ...systems.grass.tiles import held_counted
from ...systems.sward.crops import Crop, crops_of
from ...systems.sward.extent import is_sward, needs_sward
from ...systems.sward.growing import Bed
from ...systems.sward.infill import Infill, infill_of
from ...systems.sward.reading import Sward, key_of, read_sward
from .patches import Patch
from .snapshot import Snapshot

# The keys of the node groups that stand between a tile's points and its plants, by role.
_GROUPS = {"grass": ("painted_blades", "blades"), "flowers": ("painted_flowers", "flowers")}
_COUNTED_GROUPS = ("blade_points", *_GROUPS["grass"])
_ONLY_THERE = "The player and the kits have these plants only where Blender has grown them, since"


@dataclass(frozen=True)
class Sown:
    """`patches` has, by a crop's name, those that Blender has grown of it and nobody has edited.

    With an `infill` they are a counted meadow's, to which the renderer only adds.
    """

    sward: Sward
    crops: list[Crop]
    patches: dict[str, list[Patch]]
    infill: Infill | None = None

    def beds(self) -> Iterator[list[Bed]]:
        """For each cell in which anything grows, a bed of each crop."""
        for maps in map(self.sward.soil.maps, self.sward.soil.cells()):
            maps = self.infill.within(maps) if self.infill else maps
            beds = [self.sward.bed(crop, maps) for crop in self.crops]
            if any(bed.counts.any() for bed in beds):
                yield beds


def read_sown(snapshot: Snapshot) -> Sown | None:
    if not needs_sward(snapshot.recipe):
        return _read_infill(snapshot)
    grown = [patch for patch in snapshot.inventory.patches if is_sward(patch.owner)]
    if not grown:
        return None
    if snapshot.root.library or snapshot.root.override_library:
        snapshot.note(f"{_ONLY_THERE} the glade is linked from another file.", grown[0].owner)
        return None
    build = Build(snapshot.scene, snapshot.root, snapshot.recipe)
    build.reads.enter(Stage.SHADING)
    sward, patches = read_sward(build, crops := crops_of(build.recipe)), {}
    for crop in crops:
        keys = ((patch, patch.owner[tags.KEY].rpartition("/")) for patch in grown)
        held = sward.held[crop.name]
        own = [p for p, (key, _, place) in keys if key == key_of(crop) and place not in held]
        own = [patch for patch in own if build.is_in_use(patch.owner)]
        groups = (build.ledger.blocks.get(("node_groups", key)) for key in _GROUPS[crop.role])
        if own and any(group and holds_work(build.ledger, group) for group in groups):
            snapshot.note(f"{_ONLY_THERE} you have edited their node group.", own[0].owner)
        elif own:
            patches[crop.name] = own
    crops = [crop for crop in crops if crop.name in patches]
    return Sown(sward, crops, patches) if crops else None


def _read_infill(snapshot: Snapshot) -> Sown | None:
    """A headset has no time for more blades, and only Glade's own can be grown in a shader."""
    root = snapshot.root
    keyed = ((patch, patch.owner.get(tags.KEY, "")) for patch in snapshot.inventory.patches)
    tiles = [
        (patch, key.removeprefix("grass/")) for patch, key in keyed if key.startswith("grass/")
    ]
    if not tiles or snapshot.profile.frame or root.library or root.override_library:
        return None
    build = Build(snapshot.scene, root, snapshot.recipe)
    build.reads.enter(Stage.SHADING)
    if not (infill := infill_of(build)):
        return None
    groups = (build.ledger.blocks.get(("node_groups", key)) for key in _COUNTED_GROUPS)
    held = held_counted(build, "grass")
    own = [patch for patch, place in tiles if place not in held and build.is_in_use(patch.owner)]
    if not own or any(group and holds_work(build.ledger, group) for group in groups):
        return None
    return Sown(read_sward(build, [infill.crop]), [infill.crop], {"grass": own}, infill)
