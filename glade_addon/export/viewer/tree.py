"""A tree of glTF nodes, and their motion as looping clips."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array
from ...rebuild import tags
from ..sampling.curves import is_constant
from ..sampling.snapshot import Snapshot
from .gltf import Document
from .transforms import is_sheared, nested_transforms, node_transform, tracks

IDENTITY = np.eye(4)[None]


@dataclass(frozen=True)
class Node:
    """A glTF node. `path` is its matrix in the GLB's space, through time or once for all."""

    index: int
    path: Array
    clip: str
    # The object that it is, or is part of.
    owner: Object | None = None


class Tree:
    def __init__(self, name: str, snapshot: Snapshot) -> None:
        self.document, self._snapshot = Document(), snapshot
        self._tops: list[int] = []
        self._clips: dict[str, list[tuple[int, str, Array]]] = defaultdict(list)
        self._switches: set[int] = set()
        self.root = self.add_top(name)

    def add_top(self, name: str, clip: str = "") -> Node:
        self._tops.append(self.document.add("nodes", {"name": name}))
        return Node(self._tops[-1], IDENTITY, clip)

    def add(
        self, name: str, parent: Node, path: Array | None = None, clip: str = "", **content: object
    ) -> Node:
        path = parent.path if path is None else path
        local, clip = np.linalg.pinv(parent.path) @ path, parent.clip or clip
        now = local[min(self._snapshot.motion.timeline.current, len(local) - 1)]
        moving = {} if is_constant(local) else tracks(local)
        if moving and is_sheared(local) and parent.owner and tags.ROLE not in parent.owner:
            self._snapshot.note("The GLB loses the shear of what moves.", parent.owner)
        *outer, inner = [node_transform(now)] if moving else nested_transforms(now)
        index = top = self.document.add("nodes", {"name": name, **inner, **content})
        for transform in outer:
            stretch = {"name": f"{name} Stretch", **transform, "children": [top]}
            top = self.document.add("nodes", stretch)
        self._attach(top, parent)
        self._clips[clip] += [
            (index, key, rows) for key, rows in moving.items() if not is_constant(rows)
        ]
        return Node(index, path, clip, parent.owner)

    def add_switch(self, name: str, parent: Node, shown: Array) -> Node:
        """A child that is scaled to nothing while hidden, since glTF itself has no visibility."""
        node = replace(parent, index=self.document.add("nodes", {"name": name}))
        self._attach(node.index, parent)
        self._switches.add(node.index)
        self.animate(node, "scale", np.outer(shown, np.ones(3)))
        return node

    def fill(self, node: Node, **content: object) -> None:
        self.document.json["nodes"][node.index].update(content)

    def animate(self, node: Node, key: str, rows: Array) -> None:
        """Give a property a row for each moment."""
        self.fill(node, **{key: rows[self._snapshot.motion.timeline.current].tolist()})
        if not is_constant(rows):
            self._clips[node.clip].append(
                (node.index, key, rows.reshape(-1, 1) if key == "weights" else rows)
            )

    def finish(self) -> None:
        """Write the clips and the scene."""
        if clips := {name: channels for name, channels in self._clips.items() if channels}:
            times = self.document.times(self._snapshot.motion.timeline.seconds)
            for name, channels in clips.items():
                self.document.clip(name, times, channels, self._switches)
        self.document.json |= {"scene": 0, "scenes": [{"nodes": self._tops}]}

    def _attach(self, index: int, parent: Node) -> None:
        self.document.json["nodes"][parent.index].setdefault("children", []).append(index)
