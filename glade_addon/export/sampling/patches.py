"""Where the grass and the flowers stand, read from the artist's own node groups.

In place of its template, each group is given a probe: a point at the origin and one on each axis.
What comes out is every plant's matrix, with the attributes that its material would read.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, Material, Object

from ....node_groups.group import title
from ...blender.compat import modifier_input, set_modifier_input
from ...blender.meshes import read_attribute, write_mesh
from ...blender.typed import mesh_data
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...rebuild import tags
from ...rebuild.modifiers import input_identifiers
from ...systems.grass.settings import Grass
from .keys import has_keyed_visibility
from .models import Model
from .stage import Stage, to_glade
from .surfaces import read_attributes
from .templates import SCALED, TINT_SHARE, template_levels

# The keys of the groups that grow them, which are also what the index counts them as.
GROWERS = ("blades", "flowers")
_PROBE = Mesh(np.vstack([np.zeros(3), np.eye(3)]), attributes={TINT_SHARE: np.ones(4)})


@dataclass(frozen=True)
class Patch:
    """Plants of one template, in glade space. `axes` is indexed [plant, axis], with scale."""

    owner: Object
    counted_as: str
    model: Model
    origins: Array
    axes: Array
    values: Mapping[str, Array]

    def __len__(self) -> int:
        return len(self.origins)

    def chosen(self, rows: Array) -> "Patch":
        values = {name: column[rows] for name, column in self.values.items()}
        return replace(self, origins=self.origins[rows], axes=self.axes[rows], values=values)


def kindred(patches: Iterable[Patch]) -> list[Patch]:
    """Join the patches that differ only in where their plants are."""
    groups: dict[object, list[Patch]] = defaultdict(list)
    for patch in patches:
        owner = patch.owner
        seen = (owner.visible_shadow, owner.hide_probe_plane, has_keyed_visibility(owner) and owner)
        groups[
            patch.model, *seen, *sorted((n, v.shape[1]) for n, v in patch.values.items())
        ].append(patch)
    return list(map(_joined, groups.values()))


def _joined(patches: Sequence[Patch]) -> Patch:
    first = patches[0]
    arrays = {n: np.concatenate([getattr(p, n) for p in patches]) for n in ("origins", "axes")}
    values = {name: np.concatenate([p.values[name] for p in patches]) for name in first.values}
    return replace(first, **arrays, values=values)


class Probes:
    """Swaps templates for probes. Make it before the stage is evaluated, and read it after."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        mesh = stage.scratch.add(bpy.data.meshes.new("Glade Probe"))
        write_mesh(mesh, _PROBE)
        probe = stage.scratch.add(bpy.data.objects.new("Glade Probe", mesh))
        self._templates: dict[Object, Object] = {}
        self._growers: dict[Object, tuple[str, Object, Material | None]] = {}
        for actor in list(stage.cast):
            last: Any = next((m for m in reversed(actor.modifiers) if m.show_viewport), None)
            key: Any = (getattr(last, "node_group", None) or {}).get(tags.KEY)
            template = key in GROWERS and _input(last, "template")
            if template and template.type == "MESH":
                self._growers[actor] = (key, template, _input(last, "material"))
                set_modifier_input(last, input_identifiers(last.node_group)["Template"], probe)
                if template not in self._templates:
                    self._templates[template] = stage.enter(template)

    def read(self, depsgraph: Depsgraph, grass: Grass) -> list[Patch]:
        models: dict[tuple[Object, Material | None], Model] = {}
        patches, from_world = [], to_glade(self.stage.root, depsgraph)
        for actor, (counted_as, template, material) in self._growers.items():
            if (template, material) not in models:
                shape = self._templates[template].evaluated_get(depsgraph)
                model = models[template, material] = Model(
                    template.name, shape, self.stage.scratch, material
                )
                model.levels = template_levels(model, grass, self.stage.scratch)
            grown, model = actor.evaluated_get(depsgraph), models[template, material]
            if model.surfaces and len(mesh_data(grown).vertices) >= len(_PROBE.positions):
                found = _measured(mesh_data(grown), from_world @ np.array(grown.matrix_world))
                patches.append(Patch(self.stage.cast[actor], counted_as, model, *found))
        return patches


def _measured(mesh: bpy.types.Mesh, matrix: Array) -> tuple[Array, Array, dict[str, Array]]:
    count = len(mesh.vertices) // 4
    points = read_attribute(mesh.attributes["position"])[: 4 * count].reshape(count, 4, 3)
    origins, axes = points[:, 0], points[:, 1:] - points[:, :1]
    values = {name: rows[: 4 * count : 4] for name, rows in read_attributes(mesh, "POINT").items()}
    values = {name: rows for name, rows in values.items() if name not in (TINT_SHARE, SCALED)}
    if not np.allclose(matrix, np.eye(4), atol=1e-6):
        turn = matrix[:3, :3].T.astype(np.float32)
        origins, axes = origins @ turn + matrix[:3, 3].astype(np.float32), axes @ turn
        turn /= np.linalg.norm(turn, axis=1, keepdims=True).clip(1e-12)
        values = {n: rows @ turn if rows.shape[1] == 3 else rows for n, rows in values.items()}
    return origins, axes, values


def _input(modifier: Any, name: str) -> Any:
    identifier = input_identifiers(modifier.node_group).get(title(name))
    return identifier and modifier_input(modifier, identifier)
