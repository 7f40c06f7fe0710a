"""A hedge: a lumpy body that casts its shadow, in a coat of leaf cards."""

import numpy as np

from ...geometry.maths import UP, Array, blend, lifted, linear_rgb, smoothstep, unit
from ...geometry.mesh import Mesh, capped, rgba
from ...geometry.modelling import mirrored_uvs, painted
from ...geometry.tracks import Track, left_of, waves
from ...place.cells import draws, hashed
from ..look.settings import Look
from .legs import Leg
from .settings import FenceFeature

# Its section, from the left foot over the top: shares of its half width and of its height.
_SIDE = np.array([(0.72, -0.3), (0.86, 0.12), (1, 0.45), (0.92, 0.78), (0.52, 0.97)])
_SECTION = np.vstack([_SIDE, _SIDE[::-1] * (-1, 1)])
# Metres across a card, and cards to a square metre.
_CARD, _DENSITY = 0.36, 24
_SPREAD = (0.7549, 0.5698)
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def hedge_rings(fence: FenceFeature, leg: Leg) -> Array:
    """Sections along a leg, indexed [ring, side]. Its ends are rounded."""
    track = leg.track
    along = track.steps(0.35)
    rows, headings = track.at(along), track.heading(along, 0.3)
    # It swells past an end of its own, which also fills a corner, and stops short of a gate.
    past = [0.75 * rows[-end, 2] if leg.owns_ends[end] else 0.0 for end in (0, 1)]
    ends = [rows[-end] + np.r_[headings[-end] * past[end] * (2 * end - 1), 0, 0] for end in (0, 1)]
    rows, headings = np.vstack([ends[0], rows, ends[1]]), headings[np.r_[0, : len(along), -1]]
    girth = np.r_[0.6, np.ones(len(along)), 0.6][:, None]
    unkempt = 0.3 + fence.crookedness
    tall = fence.height * (0.95 + 0.1 * unkempt * waves(leg.key, rows[:, :2], 2.6))
    flat = (
        rows[:, None, :2]
        + left_of(headings)[:, None] * (_SECTION[:, 0] * rows[:, 2:3] * girth)[..., None]
    )
    rises = np.where(_SECTION[:, 1] < 0, -0.5, _SECTION[:, 1] * tall[:, None] * (0.75 + girth / 4))
    rings = lifted(flat, rows[:, 3:] + rises)
    outward = unit(rings - rings.mean(axis=1, keepdims=True))
    return rings + outward * (0.09 * unkempt * waves(leg.key + 1, rings, 1.2))[..., None]


def leafy(rings: Array, shares: Array, look: Look, key: int) -> tuple[Mesh, Mesh]:
    """The body through some rings, and its leaves. `shares` says how high up each point is."""
    middles = rings.mean(axis=1)
    body = capped(rings, middles[0], middles[-1])
    rises = np.r_[np.broadcast_to(shares, rings.shape[:2]).ravel(), 0.4, 0.4]
    # As dark as the shadows between a card's leaves, or its bare parts would be blotches.
    tones = 0.12 + 0.5 * rises.clip(0) ** 1.5
    greens = blend(linear_rgb(look.leaf_low), linear_rgb(look.leaf_high), tones)
    quads, fans = body.faces
    faces = np.vstack([quads, fans[:, [0, 1, 2, 0]]])
    # Nothing grows on the buried side.
    faces = faces[rises[faces].max(axis=1) > 0]
    # Between the cards, small cells pass for inner leaves.
    body = painted(body, 0.8 * greens, "stones", mirrored_uvs(*rings.shape[:2]))
    return body, _leaves(body.positions[faces], rises[faces], key)


def hedge(fence: FenceFeature, leg: Leg, look: Look) -> tuple[Mesh, Mesh]:
    return leafy(hedge_rings(fence, leg), _SECTION[:, 1], look, leg.key)


def arch_rings(spine: Track, across: Array, thickness: float, half: float, key: int) -> Array:
    """Rings round a 3D `spine` in an upright plane, whose normal is `across`."""
    along = unit(np.gradient(spine.rows, axis=0))
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)[:, None]
    outward = (
        np.cos(angles) * half * across
        + np.sin(angles) * thickness * np.cross(along, across)[:, None]
    )
    rings = spine.rows[:, None] + outward
    return rings + unit(outward) * 0.05 * waves(key, rings, 1.0)[..., None]


def _leaves(quads: Array, rises: Array, key: int) -> Mesh:
    """Cards that lie on some quads at a slight tilt, and shade as the surface does."""
    areas = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1]) / 2
    totals = np.cumsum(np.linalg.norm(areas, axis=1)) * _DENSITY
    face = np.searchsorted(totals, np.arange(0.5, totals[-1]))
    shares = draws(hashed(key + 2, np.arange(len(face))), 7)
    # Evenly spread, the same cards leave far fewer bare patches than random ones do.
    u, v = (np.arange(len(face))[:, None] * _SPREAD % 1).T
    weights = np.stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v], axis=1)
    centres, normals = np.einsum("nk,nkd->nd", weights, quads[face]), unit(areas[face])
    facing = unit(normals + 1.1 * (shares[:, :3] - 0.5))
    right = unit(np.cross(shares[:, 3:6] - 0.5, facing))
    axes = np.stack([right, np.cross(facing, right)], axis=1)
    sizes = _CARD * (0.9 + 0.3 * shares[:, 6, None, None])
    points = (centres + 0.09 * normals)[:, None] + (_CORNERS - 0.5) @ axes * sizes
    tufts = np.stack([waves(key + n, centres, 0.9) for n in (3, 4, 5)], axis=1)
    rise = 0.85 * smoothstep(-0.4, 1.1, (weights * rises[face]).sum(axis=1)) + 0.2 * tufts[:, 2]
    attributes = {
        # Solid shading shows the first colour attribute.
        "solid_colour": rgba(np.tile(linear_rgb(Look.leaf_high), (len(face), 1))),
        "envelope_normal": unit(normals + 0.45 * tufts),
        "crown_normal": unit(normals + 0.2 * UP),
        "crown_rise": rise,
        "face_normal": rgba(0.5 * facing + 0.5),
    }
    return Mesh(
        points.reshape(-1, 3),
        [np.arange(4 * len(face)).reshape(-1, 4)],
        {name: np.repeat(values, 4, axis=0) for name, values in attributes.items()},
        np.tile(_CORNERS, (len(face), 1)).astype(float),
    )
