"""Evaluated meshes as glTF meshes, each written once however often it is shown."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...node_groups.shading.materials import MATERIALS
from ..scene import tags
from .channels import texture_coordinates
from .gltf import Document, y_up
from .materials import Materials
from .stage import Stage
from .surface_points import SurfacePoints
from .vertices import Vertices, split_by_material


@dataclass(frozen=True)
class WrittenMesh:
    index: int
    triangles: int


class MeshWriter:
    def __init__(self, document: Document, materials: Materials, stage: Stage) -> None:
        self.document = document
        self.materials = materials
        self.scene = stage.depsgraph.scene_eval
        self.to_glade = stage.world_to_glade()
        self._written: dict[object, WrittenMesh | None] = {}

    def write(self, instance: Any, name: str) -> WrittenMesh | None:
        """None if it has no faces. A shared mesh takes its colours from its first instance."""
        obj = instance.object
        materials = [slot.material and slot.material.original for slot in obj.material_slots]
        key = (obj.data.as_pointer(), *materials)
        if key not in self._written:
            self._written[key] = self._write(instance, name, materials or [None])
        return self._written[key]

    def _write(self, instance: Any, name: str, materials: list[Any]) -> WrittenMesh | None:
        # In Edit mode, `data` looks empty.
        mesh, primitives, drawn = instance.object.to_mesh(), [], 0
        normal_attributes = [_normal_attribute(material) for material in materials]
        for slot, vertices, triangles in split_by_material(mesh, normal_attributes):
            shared = self._primitive(instance, vertices, materials[slot])
            # A two-sided material would flip borrowed normals. The back is a primitive of its own
            # because importers merge faces that have the same vertices.
            sides = (
                [triangles, triangles[:, ::-1]] if vertices.has_borrowed_normals else [triangles]
            )
            primitives += [shared | {"indices": self.document.indices(side)} for side in sides]
            drawn += len(triangles) * len(sides)
        instance.object.to_mesh_clear()
        if not primitives:
            return None
        index = self.document.add("meshes", {"name": name, "primitives": primitives})
        return WrittenMesh(index, drawn)

    def _primitive(self, instance: Any, vertices: Vertices, material: Any) -> dict[str, object]:
        obj, matrix, document = instance.object, np.array(instance.matrix_world), self.document
        instancer = instance.parent or obj
        points = SurfacePoints(vertices, matrix, self.to_glade, obj, instancer, self.scene)
        plain = self.materials.plain(material, points)
        textured = plain.texture is not None and vertices.uvs() is not None
        attributes = {
            "POSITION": document.positions(y_up(vertices.positions())),
            "NORMAL": document.vectors(y_up(vertices.normals)),
            "COLOR_0": document.colours(plain.tints(points)),
        }
        sets = texture_coordinates(vertices, obj.get(tags.ROLE, ""), textured)
        accessors = {key: document.vectors(rows) for key, rows in {id(s): s for s in sets}.items()}
        attributes |= {f"TEXCOORD_{at}": accessors[id(rows)] for at, rows in enumerate(sets)}
        index = self.materials.index(material, vertices.has_borrowed_normals, textured)
        return {"attributes": attributes, "material": index}


def _normal_attribute(material: Any) -> str:
    """The attribute that holds another surface's normals, if a mesh of this material has one."""
    shading = MATERIALS.get(material.get(tags.KEY)) if material else None
    return (shading and shading.normal_attribute) or "envelope_normal"
