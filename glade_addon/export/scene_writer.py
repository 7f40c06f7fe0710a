"""The stage as a glTF scene: a node for each object, with its instances under it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..scene import tags
from ..shapes.maths import Array
from .gltf import Z_UP_TO_Y_UP, Document
from .materials import Materials
from .mesh_writer import MeshWriter
from .optics import describe_camera, describe_light
from .profiles import Profile
from .stage import Stage
from .transforms import is_collapsed, nested_transforms

STILL_FOLIAGE = "Still Foliage"
FOLIAGE_ROLES = ("grass", "tree", "bush", "woods", "flowers")
# The unused entries of an instance's `persistent_id`.
NO_ID = 2**31 - 1
# Cameras and lamps look along their own -Z in both Blender and glTF, so their axes stay.
AIMED_TYPES = ("CAMERA", "LIGHT")


@dataclass(frozen=True)
class Part:
    """One mesh, camera or lamp, placed in the GLB's space. The parts of a plant share `plant`."""

    name: str
    matrix: Array
    content: Mapping[str, object]
    triangles: int
    plant: int


class SceneWriter:
    def __init__(self, stage: Stage, profile: Profile) -> None:
        self.stage = stage
        self.document = Document()
        self.materials = Materials(self.document, stage.scratch)
        self._meshes = MeshWriter(self.document, self.materials, stage)
        self._to_glb = Z_UP_TO_Y_UP @ stage.world_to_glade()
        self._places: dict[Any, Array] = {}
        self._parts: dict[Any, list[Part]] = defaultdict(list)
        self._gather()
        for woods in self._owners("woods"):
            budget = profile.woods_triangles / len(self._owners("woods"))
            self._parts[woods] = _thinned(self._parts[woods], budget)
        self.still_foliage = self._write_nodes()

    def glb(self) -> bytes:
        return self.document.glb()

    def counts(self) -> dict[str, int]:
        triangles: Counter[str] = Counter()
        for owner, parts in self._parts.items():
            triangles[owner.get(tags.ROLE)] += sum(part.triangles for part in parts)
        far = {
            (woods, part.plant) for woods in self._owners("woods") for part in self._parts[woods]
        }
        return {
            "triangles": triangles.total(),
            "grass_triangles": triangles["grass"],
            "trees": len(self._owners("tree")),
            "bushes": len(self._owners("bush")),
            "far_trees": len(far),
            **{kind: len(self.document.json.get(kind, ())) for kind in ("meshes", "cameras")},
        }

    def _owners(self, role: str) -> list[Any]:
        return [owner for owner in self._parts if owner.get(tags.ROLE) == role]

    def _gather(self) -> None:
        for owner, instance in self.stage.shown():
            obj, matrix = instance.object, self._to_glb @ np.array(instance.matrix_world)
            if obj.type not in AIMED_TYPES:
                matrix = matrix @ Z_UP_TO_Y_UP.T
            if is_collapsed(matrix):
                continue
            if not instance.is_instance:
                self._places[owner] = matrix
            name = self.stage.cast.get(obj.original, obj.original).name
            if found := self._content(instance, name):
                ids = [at for at in instance.persistent_id if at != NO_ID]
                self._parts[owner].append(Part(name, matrix, *found, plant=(0, *ids)[-1]))

    def _content(self, instance: Any, name: str) -> tuple[Mapping[str, object], int] | None:
        """What its node holds, and how many triangles that draws."""
        obj = instance.object
        if (
            obj.type == "MESH"
            and instance.show_self
            and (mesh := self._meshes.write(instance, name))
        ):
            return {"mesh": mesh.index}, mesh.triangles
        if obj.type == "CAMERA":
            camera = describe_camera(obj.data, self.stage.scene)
            return {"camera": self.document.add("cameras", camera)}, 0
        if obj.type == "LIGHT" and (light := describe_light(obj.data)):
            return {"extensions": self.document.light(light)}, 0
        return None

    def _write_nodes(self) -> int:
        """Returns the node that holds the still foliage."""
        foliage, others = [], []
        for owner in sorted(self._parts, key=lambda owner: owner.name):
            is_foliage = owner.get(tags.ROLE) in FOLIAGE_ROLES
            (foliage if is_foliage else others).append(self._owner_node(owner))
        still = self._node(STILL_FOLIAGE, np.eye(4), _children(foliage))
        root = self._node(self.stage.root.name, np.eye(4), _children([*others, still]))
        self.document.json |= {"scene": 0, "scenes": [{"nodes": [root]}]}
        return still

    def _owner_node(self, owner: Any) -> int:
        parts = self._parts[owner]
        extras = {"extras": {tags.ROLE: owner[tags.ROLE]}} if tags.ROLE in owner else {}
        if [part.name for part in parts] == [owner.name]:
            return self._node(owner.name, parts[0].matrix, {**parts[0].content, **extras})
        place = self._places.get(owner, np.eye(4))
        inverse = np.linalg.inv(place)
        nodes = [self._node(part.name, inverse @ part.matrix, part.content) for part in parts]
        return self._node(owner.name, place, _children(nodes) | extras)

    def _node(self, name: str, matrix: Array, content: Mapping[str, object]) -> int:
        *outer, inner = nested_transforms(matrix)
        index = self.document.add("nodes", {"name": name, **inner, **content})
        for transform in outer:
            stretch = {"name": f"{name} Stretch", **transform, **_children([index])}
            index = self.document.add("nodes", stretch)
        return index


def _children(nodes: list[int]) -> dict[str, object]:
    return {"children": nodes} if nodes else {}


def _thinned(parts: list[Part], budget: float) -> list[Part]:
    """Whole plants, evenly chosen, that together draw at most `budget` triangles."""
    plants, plant_of = np.unique([part.plant for part in parts], return_inverse=True)
    costs = np.bincount(plant_of, [part.triangles for part in parts])
    order = np.random.default_rng(0).permutation(len(plants))
    kept = set(plants[order[np.cumsum(costs[order]) <= budget]].tolist())
    return [part for part in parts if part.plant in kept]
