"""Surfaces with their colours worked out, and written as glTF meshes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....node_groups.materials import MATERIALS
from ...geometry.maths import Array, unit
from ...geometry.mesh import Mesh
from ...rebuild import tags
from ..sampling.morphs import offsets
from ..sampling.points import Points
from ..sampling.skins import Skin
from ..sampling.surfaces import Surface, is_ink, joined, unit_or_up
from .channels import has_wind, texture_coordinates
from .gltf import MOST_SHORT_INDEX, Document, y_up
from .materials import PlainMaterial, PlainMaterials
from .own_materials import Finish
from .seasons import in_season

_BORROWED = "envelope_normal"
_TANGENT = "glade_tangent"
_PATCH_NORMALS = ("ground_normal",)


@dataclass(frozen=True)
class Primitive:
    """A coloured surface. If it `borrows_normals` from another, they must not flip on its back."""

    surface: Surface
    material: PlainMaterial | Finish
    colours: Array
    uvs: Array | None
    borrows_normals: bool
    is_plant: bool

    def chosen(self, vertices: Array, triangles: Array) -> "Primitive":
        uvs = None if self.uvs is None else self.uvs[vertices]
        surface = self.surface.chosen(vertices, triangles)
        return replace(self, surface=surface, colours=self.colours[vertices], uvs=uvs)


def coloured(points: Points, materials: PlainMaterials, is_plant: bool) -> Primitive:
    borrowed = _borrowed_normals(points.surface)
    if borrowed is not None:
        points = replace(points, surface=replace(points.surface, normals=unit_or_up(borrowed)))
    if own := materials.own(points.surface.material):
        done = own.on(points, has_wind(points.surface, is_plant))
        surface = done.points.surface
        if (uv_map := done.finish.tangent_map) is not None:
            surface = replace(
                surface, attributes={**surface.attributes, _TANGENT: surface.tangents(uv_map)}
            )
        return Primitive(
            surface, done.finish, done.colours, done.uvs, borrowed is not None, is_plant
        )
    plain = materials.of(points)
    points = in_season(points, materials.snapshot)
    colours, uvs = plain.tints(points), plain.albedo.uvs(points)
    return Primitive(points.surface, plain, colours, uvs, borrowed is not None, is_plant)


def shows_plainly(surface: Surface) -> bool:
    """Whether a surface can be drawn without its shader.

    Rain, motes, ink outlines and contact shadows have no shape but what their materials give them.
    """
    if surface.material and surface.material.get(tags.KEY) == "contact_shadow":
        return False
    has_size = np.ptp(surface.positions[surface.triangles], axis=1).any()
    return bool(has_size) and not is_ink(surface.material)


def drawn_triangles(surfaces: Sequence[Surface]) -> int:
    """The triangles that a GLB draws for a model or a template.

    Borrowed normals double them, and a template may borrow its patch's.
    """
    doubled = (_normal_attribute(s) in (*s.attributes, *_PATCH_NORMALS) for s in surfaces)
    return sum(len(s.triangles) * (1 + twice) for s, twice in zip(surfaces, doubled, strict=True))


def copies(surface: Surface, origins: Array, axes: Array) -> Surface:
    """One surface, with a copy for each origin. `axes` is indexed [copy, axis]."""
    count, size = len(origins), len(surface.positions)
    triangles = surface.triangles + size * np.arange(count)[:, None, None]
    tiled = surface.chosen(np.tile(np.arange(size), count), triangles.reshape(-1, 3))
    across = np.cross(np.roll(axes, -1, axis=1), np.roll(axes, -2, axis=1))
    positions = (surface.positions @ axes + origins[:, None]).reshape(-1, 3)
    normals = unit_or_up(
        (surface.normals @ unit(across.reshape(-1, 9)).reshape(-1, 3, 3)).reshape(-1, 3)
    )
    return replace(tiled, positions=positions.astype(np.float32), normals=normals)


def merged(primitive: Primitive, matrices: Array) -> Primitive:
    """A copy at each matrix, with the same colours."""
    count, axes = len(matrices), matrices[:, :3, :3].swapaxes(1, 2)
    needed = {n: rows for n, rows in primitive.surface.attributes.items() if n == "face_normal"}
    surface = copies(replace(primitive.surface, attributes=needed), matrices[:, :3, 3], axes)
    attributes = dict(surface.attributes)
    # The wind's channel is metres above the foot, which the merged positions no longer say.
    attributes["rise"] = np.ones((len(surface.positions), 1), np.float32)
    heights = primitive.surface.positions[:, 2].clip(0) * np.linalg.norm(axes[:, 2:], axis=2)
    attributes["blade_height"] = heights.reshape(-1, 1)
    if "face_normal" in attributes:
        facing = unit((primitive.surface.attributes["face_normal"][:, :3] * 2 - 1) @ axes)
        attributes["face_normal"] = facing.reshape(-1, 3) * 0.5 + 0.5
    if (tangents := primitive.surface.attributes.get(_TANGENT)) is not None:
        signs = np.tile(tangents[:, 3:], (count, 1))
        attributes[_TANGENT] = np.hstack([(tangents[:, :3] @ axes).reshape(-1, 3), signs])
    uvs = None if primitive.uvs is None else np.tile(primitive.uvs, (count, 1))
    surface, colours = (
        replace(surface, attributes=attributes),
        np.tile(primitive.colours, (count, 1)),
    )
    return replace(primitive, surface=surface, colours=colours, uvs=uvs)


def combined(primitives: Sequence[Primitive]) -> Primitive:
    """Join primitives that have the same material."""
    first, surface = primitives[0], joined([primitive.surface for primitive in primitives])
    uvs = [primitive.uvs for primitive in primitives if primitive.uvs is not None]
    colours = np.vstack([primitive.colours for primitive in primitives])
    return replace(first, surface=surface, colours=colours, uvs=np.vstack(uvs) if uvs else None)


def in_pieces(primitive: Primitive) -> list[Primitive]:
    """A primitive cut into runs of triangles, whose indices take 16 bits and not 32."""
    if len(primitive.surface.positions) <= MOST_SHORT_INDEX:
        return [primitive]
    halves = np.array_split(primitive.surface.triangles, 2)
    found = (np.unique(half, return_inverse=True) for half in halves)
    pieces = (primitive.chosen(vertices, half.reshape(-1, 3)) for vertices, half in found)
    return [part for piece in pieces for part in in_pieces(piece)]


class MeshWriter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._materials: dict[tuple[PlainMaterial | Finish, bool], int] = {}

    def write(
        self,
        name: str,
        primitives: Sequence[Primitive],
        skin: Skin | None = None,
        shapes: Sequence[str] = (),
    ) -> int:
        """Write a mesh and return its index.

        `shapes` names the shape keys that its surfaces hold.
        """
        written = [side for each in primitives for side in self.primitives(each, skin, shapes)]
        extras = {"extras": {"targetNames": list(shapes)}} if shapes else {}
        return self.document.add("meshes", {"name": name, "primitives": written, **extras})

    def primitives(
        self, primitive: Primitive, skin: Skin | None = None, shapes: Sequence[str] = ()
    ) -> list[dict[str, Any]]:
        """Write a primitive's data, and return the glTF primitive of its front, and of any back."""
        shared, triangles = self._shared(primitive, skin, shapes), primitive.surface.triangles
        # A two-sided material would flip borrowed normals. The back is a primitive of its own
        # because importers merge faces that have the same vertices.
        sides = [triangles, triangles[:, ::-1]] if primitive.borrows_normals else [triangles]
        return [shared | {"indices": self.document.indices(side)} for side in sides]

    def write_flat(self, name: str, shape: Mesh, rgba: Sequence[float]) -> int:
        """Write a mesh in one colour that takes no light."""
        document = self.document
        fans = [f[:, [0, at, at + 1]] for f in shape.faces for at in range(1, f.shape[1] - 1)]
        material = {
            "name": name,
            "pbrMetallicRoughness": {"baseColorFactor": np.clip(rgba, 0, 1).astype(float).tolist()},
            "alphaMode": "OPAQUE" if rgba[3] else "MASK",
            "extensions": document.extension("KHR_materials_unlit", {}),
        }
        primitive = {
            "attributes": {"POSITION": document.positions(y_up(shape.positions))},
            "indices": document.indices(np.vstack(fans)),
            "material": document.add("materials", material),
        }
        return document.add("meshes", {"name": name, "primitives": [primitive]})

    def _shared(
        self, primitive: Primitive, skin: Skin | None, shapes: Sequence[str]
    ) -> dict[str, object]:
        document, surface = self.document, primitive.surface
        # Eight linear bits would show as bands on anything smoother than leaves.
        bits = 8 if "face_normal" in surface.attributes else 16
        attributes = {
            "POSITION": document.positions(y_up(surface.positions)),
            "NORMAL": document.vectors(y_up(surface.normals)),
            "COLOR_0": document.colours(primitive.colours, bits),
        }
        if (tangents := surface.attributes.get(_TANGENT)) is not None:
            along = y_up(unit_or_up(tangents[:, :3]))
            attributes["TANGENT"] = document.vectors(np.hstack([along, tangents[:, 3:]]))
        if isinstance(primitive.material, Finish) and not primitive.is_plant:
            painted = (
                surface.attributes[n] for n in surface.colour_maps if n in surface.attributes
            )
            attributes |= {
                f"COLOR_{n}": document.colours(rows) for n, rows in enumerate(painted, 1)
            }
        sets = texture_coordinates(surface, primitive.is_plant, primitive.uvs)
        store = document.coordinates if primitive.is_plant else document.vectors
        accessors = {key: store(rows) for key, rows in {id(s): s for s in sets}.items()}
        attributes |= {f"TEXCOORD_{at}": accessors[id(rows)] for at, rows in enumerate(sets)}
        if skin:
            joints, weights = skin.pulls(surface)
            attributes["JOINTS_0"] = document.joints(joints)
            attributes["WEIGHTS_0"] = document.vectors(weights)
        key = (primitive.material, primitive.borrows_normals)
        if key not in self._materials:
            described = primitive.material.described(document, primitive.borrows_normals)
            self._materials[key] = document.add("materials", described)
        targets = [
            {
                "POSITION": document.positions(y_up(key[:, :3])),
                "NORMAL": document.vectors(y_up(key[:, 3:])),
            }
            for key in (offsets(surface, len(shapes)) if shapes else ())
        ]
        shared: dict[str, object] = {"attributes": attributes, "material": self._materials[key]}
        return shared | ({"targets": targets} if targets else {})


def _normal_attribute(surface: Surface) -> str:
    shading = MATERIALS.get(surface.material.get(tags.KEY)) if surface.material else None
    return (shading and shading.normal_attribute) or _BORROWED


def _borrowed_normals(surface: Surface) -> Array | None:
    found = surface.attributes.get(_normal_attribute(surface))
    return found if found is not None and found.shape[1] == 3 else None
