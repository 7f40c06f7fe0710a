"""A stroke on a layer, on a material of the ground or on a biome, each of which has a mask."""

from dataclasses import replace
from typing import cast

import numpy as np
from bpy.types import Depsgraph, Object

from ...errors import InputError
from ...geometry.maths import Array
from ...geometry.painted_masks import ADDED, SIZE
from ...place.settings import Terrain
from ...rebuild.edits.mesh_parts import edited_parts
from ...rebuild.stored_masks import GROUND, LAYER, layer_mask, load_mask, mask_names, save_mask
from ...recipe.brush import Brush
from ...systems.authored import link
from ...systems.build import Build
from ...systems.layers.settings import Layer
from ...systems.paint.brush import Dab
from ...systems.paint.mask_brush import dabbed, displaced
from .floors import TopFloor
from .subjects import Subject
from .targets import is_land

# By the brush's mode: what it does to a mask, and what it does with Ctrl held.
_EFFECTS = {
    "add": ("add", "erase"),
    "erase": ("erase", "add"),
    "density": ("restore", "thin"),
    "height": ("enlarge", "shrink"),
    "width": ("enlarge", "shrink"),
}


def modes_for(family: str) -> tuple[str, ...]:
    """The brush's modes that work on the masks of this family."""
    return (*_EFFECTS,) if family == LAYER else ("add", "erase", "density")


class MaskStroke:
    """A stroke that changes nothing in the file until it is finished."""

    def __init__(self, build: Build, brush: Brush, subject: Subject, inverted: bool) -> None:
        if brush.mode not in (modes := modes_for(subject.family)):
            raise InputError(
                f"The mode {brush.mode.title()} does not work on {subject.label}. "
                f"Choose one of {', '.join(mode.title() for mode in modes)}."
            )
        self.build, self.subject, self.effect = build, subject, _EFFECTS[brush.mode][inverted]
        layers = cast(tuple[Layer, ...], build.recipe.layers)
        self.layer = next((each for each in layers if layer_mask(each.id) == subject.mask), None)
        self._check()
        self.before = self.mask = load_mask(build.root, subject.mask)
        self.floor = TopFloor(build)
        # The lowest and the highest corner of what each dab has touched.
        self.touched: list[Array] = []
        self._is_off_ground = False

    def dab(self, dab: Dab, target: Object, depsgraph: Depsgraph) -> None:
        if not self.can_paint(target):
            self._is_off_ground = True
            return
        # A brush that is finer than the mask would fall between its cells.
        dab = replace(dab, radius=max(dab.radius, self.mask.cell))
        cells = self.mask.cells_near(dab.centre, dab.radius)
        self.change(cells, dab.weights(cells * self.mask.cell))

    def can_paint(self, target: Object) -> bool:
        """Whether what is painted can show on a mesh."""
        level = self.subject.family != GROUND and link(self.build, "level")
        is_level = bool(level) and target in [*level.all_objects]
        return is_land(target) or target == link(self.build, "ground") or is_level

    def change(self, cells: Array, weights: Array) -> None:
        cells, weights = cells[weights > 0], weights[weights > 0]
        if len(cells):
            paint = dabbed(self.mask.cells.read(cells), weights, self.effect)
            self.mask = self.mask.written(cells, paint)
            self.touched += [cells.min(axis=0) - 1, cells.max(axis=0) + 1]

    @property
    def bounds(self) -> tuple[Array, Array]:
        corners = np.array(self.touched) * self.mask.cell
        return corners.min(axis=0), corners.max(axis=0)

    def changes(self, points: Array) -> Array:
        """How much more there is at each 2D point than before the stroke, from about -1 to 1."""
        if self.effect in ("enlarge", "shrink"):
            return (self.mask.read(points) - self.before.read(points))[:, SIZE]
        return self.mask.over(1, points) - self.before.over(1, points)

    @property
    def warning(self) -> str:
        if self._is_off_ground and not self.touched:
            own = "Ground" if self.subject.family == GROUND else "Ground, or add it to Grow On"
            return f"{self.subject.label} cannot be painted on that mesh. Choose it as {own}"
        if not (self.layer and self.touched and self.effect == "add"):
            return ""
        area = float(self.mask.cells.values[:, ADDED].sum()) * self.mask.cell**2
        if area * self.layer.density >= 1:
            return ""
        return (
            f"At {self.layer.density:g} per m², so little paint may hold no copy of "
            f"{self.layer.name!r}. Paint more, or raise its density"
        )

    def finish(self) -> None:
        if not self.touched:
            return
        root, family = self.build.root, self.subject.family
        save_mask(root, self.subject.mask, self.mask)
        names = [name for name in mask_names(root, family) if name != self.subject.mask]
        if family == LAYER or not names:
            return
        others, cells = [load_mask(root, name) for name in names], self.mask.cells.cells
        paints = [other.cells.read(cells) for other in others]
        thinned = displaced(paints, self.mask.cells.values)
        for name, other, before, after in zip(names, others, paints, thinned, strict=True):
            if len(rows := np.flatnonzero((before != after).any(axis=1))):
                save_mask(root, name, other.written(cells[rows], after[rows]))

    def cancel(self) -> None:
        self.touched = []

    def _check(self) -> None:
        if self.subject.family == GROUND and not self.build.recipe[Terrain].enabled:
            raise InputError("The brush paints a glade's ground, and this scene has none.")
        if not self.layer:
            return
        if self.layer.hidden:
            raise InputError(f"The layer {self.layer.name!r} is hidden. Show it first.")
        points = self.build.ledger.blocks.get(("meshes", f"layer/{self.layer.id}"))
        if points and edited_parts(points):
            raise InputError(
                f"The layer {self.layer.name!r} keeps the copies that you edited in Edit mode. "
                "To paint it, select it and press Reset Selected."
            )
