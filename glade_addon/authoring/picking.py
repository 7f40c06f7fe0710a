"""Pick: finds one of a layer's copies, and makes it an object of the artist's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from bpy.types import Collection, Depsgraph, Object
from mathutils import Matrix, Vector

from ..blender.meshes import read_points, remove_vertex
from ..blender.typed import mesh_data
from ..geometry.maths import Array, transformed, unit
from ..rebuild import tags
from ..rebuild.edits.mesh_parts import edited_parts
from ..rebuild.placement import attach, glade_matrix
from ..systems.build import Build
from ..systems.layers.asset import Asset
from ..systems.layers.listing import MOST_ASSETS, mix_for
from ..systems.layers.lone_copies import model_of, new_copy, show_model
from ..systems.layers.mix import Mix
from ..systems.layers.picked import COPY_ID
from ..systems.layers.posing import ASSET, ON_LEVEL
from ..systems.layers.settings import Layer
from ..systems.terrain.ground import ground_of

# The copies nearest to a ray whose faces are tried.
_MOST_TRIED = 300
# Metres by which the ground may come before a copy, and still not hide it.
_SLACK = 0.05


class Model(NamedTuple):
    asset: Asset
    source: Object | Collection

    def parts(self, depsgraph: Depsgraph) -> list[tuple[Object, Matrix]]:
        """The evaluated meshes that a camera sees, each with its matrix within the model."""
        source = self.source
        objects = [*source.all_objects] if isinstance(source, Collection) else [source]
        seen = (obj.evaluated_get(depsgraph) for obj in objects if obj.visible_camera)
        meshes = (obj for obj in seen if obj.type == "MESH" and mesh_data(obj).polygons)
        return [(obj, obj.matrix_world.copy()) for obj in meshes]


@dataclass(frozen=True)
class Scatter:
    """A layer, and the object whose points are its copies."""

    build: Build
    layer: Layer
    obj: Object

    @cached_property
    def attributes(self) -> dict[str, Array]:
        points = read_points(mesh_data(self.obj))
        return {**points.attributes, "position": points.positions}

    @cached_property
    def mix(self) -> Mix:
        return mix_for(self.build, self.layer, f"The layer {self.layer.name!r}")

    @cached_property
    def model_numbers(self) -> Array:
        """For each point, one number that says its asset and its variant."""
        assets = np.minimum(self.attributes[ASSET], len(self.mix.assets) - 1)
        return self.attributes["variant"] * MOST_ASSETS + assets

    @cached_property
    def models(self) -> dict[int, Model]:
        def model(number: int) -> Model:
            asset = self.mix.assets[number % MOST_ASSETS]
            return Model(asset, model_of(self.build, asset, number // MOST_ASSETS))

        return {number: model(number) for number in np.unique(self.model_numbers).tolist()}


class Copy(NamedTuple):
    scatter: Scatter
    row: int

    def value(self, name: str) -> Array:
        return self.scatter.attributes[name][self.row]

    @property
    def id(self) -> int:
        return int(self.value(COPY_ID))

    @property
    def model(self) -> Model:
        return self.scatter.models[int(self.scatter.model_numbers[self.row])]

    @property
    def matrix(self) -> Matrix:
        """From the model to the layer's object, as the node group `layer_copies` has it."""
        up, yaw, matrix = unit(self.value("up")), float(self.value("yaw")), np.eye(4)
        side = unit(np.cross((np.cos(yaw), np.sin(yaw), 0), up))
        matrix[:3, :3] = np.c_[side, np.cross(up, side), up] * self.value("size")
        matrix[:3, 3] = self.value("position")
        return Matrix(matrix.tolist())


def nearest_copy(scatters: Iterable[Scatter], point: Vector) -> Copy | None:
    """The copy whose foot is nearest to a point in the world."""
    found = []
    for scatter in scatters:
        feet = transformed(scatter.obj.matrix_world, scatter.attributes["position"])
        if len(distances := np.linalg.norm(feet - np.array(point), axis=1)):
            found.append((distances.min(), Copy(scatter, int(distances.argmin()))))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def copy_on_ray(
    scatters: Iterable[Scatter], depsgraph: Depsgraph, start: Vector, end: Vector
) -> Copy | None:
    """The first copy that a line in the world meets.

    If it meets none, the one whose middle it passes closest to, since a stem is hard to click.
    """
    near = [each for scatter in scatters for each in _near_ray(scatter, depsgraph, start, end)]
    near = sorted(near, key=lambda each: each[0])[:_MOST_TRIED]
    reach = (end - start).length + _SLACK
    hits = [(_distance_to(copy, depsgraph, start, end), copy) for _, _, copy in near]
    if hits and (first := min(hits, key=lambda hit: hit[0]))[0] < reach:
        return first[1]
    share, copy = min((each[1:] for each in near), key=lambda pair: pair[0], default=(1, None))
    return copy if share < 0.6 else None


def as_object(copy: Copy) -> Object:
    """A new object that looks as the copy does, and stays on the ground as a planted one does."""
    build, (asset, model) = copy.scatter.build, copy.model
    obj = new_copy(f"Picked {copy.scatter.layer.name}", model)
    show_model(obj, asset, model)
    own = (
        model.matrix_basis
        if isinstance(model, Object)
        else Matrix.Translation(model.instance_offset[:])
    )
    attach(obj, build.root, build.root)
    obj.matrix_basis = glade_matrix(build.root, copy.scatter.obj) @ copy.matrix @ own
    obj.color = copy.scatter.obj.color
    if asset.is_woody:  # By this, the layers know not to make room for it.
        obj[tags.LAYER] = copy.scatter.layer.name
    if not copy.value(ON_LEVEL):
        obj[tags.SEAT] = ground_of(build).seat(np.array([obj.location[:2]]))[0].tolist()
    build.folder("Planted").objects.link(obj)
    return obj


def drop_if_edited(copy: Copy) -> None:
    """Delete the copy's point from a layer that the artist has edited, which no build writes."""
    if edited_parts(mesh := mesh_data(copy.scatter.obj)):
        remove_vertex(mesh, copy.row)


def _near_ray(
    scatter: Scatter, depsgraph: Depsgraph, start: Vector, end: Vector
) -> Iterator[tuple[float, float, Copy]]:
    """Each copy whose bounding ball a line enters.

    Before it come how far along the line that is, and by what share of the radius it passes.
    """
    back, values = scatter.obj.matrix_world.inverted_safe(), scatter.attributes
    origin, line = np.array(back @ start), np.array(back @ end - back @ start)
    for number, model in scatter.models.items():
        boxes = [transformed(m, np.array(obj.bound_box)) for obj, m in model.parts(depsgraph)]
        if not boxes:
            continue
        rows, corners = np.flatnonzero(scatter.model_numbers == number), np.vstack(boxes)
        middle, sizes = (corners[:, 2].min() + corners[:, 2].max()) / 2, values["size"][rows]
        radii = sizes * np.linalg.norm(corners - (0, 0, middle), axis=1).max()
        offsets = values["position"][rows] + values["up"][rows] * middle * sizes[:, None] - origin
        along = (offsets @ line / (line @ line)).clip(0, 1)
        shares = np.linalg.norm(offsets - along[:, None] * line, axis=1) / radii
        for at in np.flatnonzero(shares < 1).tolist():
            yield float(along[at]), float(shares[at]), Copy(scatter, int(rows[at]))


def _distance_to(copy: Copy, depsgraph: Depsgraph, start: Vector, end: Vector) -> float:
    """How far along a line it first meets a face of the copy."""
    distances, placed = [np.inf], copy.scatter.obj.matrix_world @ copy.matrix
    for part, within in copy.model.parts(depsgraph):
        back = (placed @ within).inverted_safe()
        is_hit, point, _, _ = part.ray_cast(back @ start, back.to_3x3() @ (end - start))
        distances += [(placed @ within @ point - start).length] * is_hit
    return min(distances)
