"""Small array helpers that all shapes share."""

import zlib
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
TAU = 2 * np.pi
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
UP = np.array([0.0, 0.0, 1.0])
_NEXT, _LAST = np.array([(1, 2, 0), (2, 0, 1)])


class _Rows(Protocol):
    """A matrix that can only be indexed, as Blender's is typed."""

    def __getitem__(self, row: int, /) -> object: ...


MatrixLike = ArrayLike | _Rows


def stream(seed: int, name: str) -> np.random.Generator:
    """The random numbers of one named use, so that no use disturbs another."""
    return np.random.default_rng([seed, zlib.crc32(name.encode())])


def smoothstep(start: float | Array, end: float | Array, x: float | Array) -> Array:
    t = np.minimum(np.maximum((x - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def blend(a: ArrayLike, b: ArrayLike, share: Array) -> Array:
    """Mix two colours or vectors, whose components lie along the last axis."""
    start = np.asarray(a)
    return start + (b - start) * share[..., None]


def _lengths(vectors: ArrayLike) -> Array:
    """The same as `np.linalg.norm` along the last axis, which is slow where that axis is short."""
    vectors = np.asarray(vectors)
    if vectors.size < 200 or vectors.shape[-1] not in (2, 3) or vectors.dtype.kind != "f":
        return np.linalg.norm(vectors, axis=-1)
    squares = vectors * vectors
    flat = squares[..., 0] + squares[..., 1]
    return np.sqrt(flat + squares[..., 2] if vectors.shape[-1] == 3 else flat)


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(_lengths(vectors)[..., None], 1e-12)


def cross(a: ArrayLike, b: ArrayLike) -> Array:
    """The same as `np.cross`, which is slow for a few vectors."""
    a, b = np.asarray(a), np.asarray(b)
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def polar(angle: float | Array, radius: float | Array = 1.0) -> Array:
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)


def turns(sides: int) -> Array:
    return np.linspace(0, TAU, sides, endpoint=False)


def lifted(points: Array, z: float | Array) -> Array:
    """Points with one more coordinate, such as 2D points given a height."""
    z = np.asarray(z)
    higher = np.empty(
        (*points.shape[:-1], points.shape[-1] + 1), np.result_type(points.dtype, z.dtype)
    )
    higher[..., :-1], higher[..., -1] = points, z
    return higher


def transformed(matrix: MatrixLike, points: Array) -> Array:
    rows = np.asarray(matrix)
    return points @ rows[:3, :3].T + rows[:3, 3]


def transformed_normals(matrix: MatrixLike, normals: Array) -> Array:
    return unit(normals @ np.linalg.pinv(np.asarray(matrix)[:3, :3]))


def distance(points: Array, to: ArrayLike) -> Array:
    return _lengths(points - to)


def distance_to_segment(points: Array, start: Array, end: Array) -> Array:
    span = end - start
    along = np.clip((points - start) @ span / (span @ span), 0, 1)
    return distance(points, start + along[..., None] * span)


def linear(encoded: Array) -> Array:
    """Decode sRGB values to linear ones."""
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def srgb(colours: Array) -> Array:
    """Encode linear values as sRGB, from 0 to 1."""
    colours = colours.clip(0, 1)
    return np.where(colours < 0.0031308, colours * 12.92, 1.055 * colours ** (1 / 2.4) - 0.055)


def linear_rgb(swatch: str) -> Array:
    """The linear colour of an sRGB swatch such as "#9fd05a"."""
    return linear(np.frombuffer(bytes.fromhex(swatch[1:]), np.uint8) / 255)


def runs(starts: Array, counts: Array) -> tuple[Array, Array]:
    """Ranges laid end to end: for each entry, the index of its range and its value."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) + (starts - np.cumsum(counts) + counts)[run]


def counted_off(counts: Array) -> tuple[Array, Array]:
    """For rows of so many items each: every item's row, and its number within that row."""
    return runs(np.zeros_like(counts), counts)


def batches(counts: Array, most: int) -> list[Array]:
    """The indices of `counts`, split in order so that each part's counts add up to about `most`."""
    breaks = np.flatnonzero(np.diff(np.cumsum(counts) // most)) + 1
    return np.split(np.arange(len(counts)), breaks)


def interpolated(at: Array, along: Array, rows: Array) -> Array:
    """`np.interp` for each column of `rows`, which has a row for each value of `along`."""
    return np.stack([np.interp(at, along, column) for column in rows.T], axis=-1)


def rows_inside(points: Array, box: Array) -> Array:
    """The indices of the 2D points that are inside a box, which is its two corners."""
    (west, south), (east, north), (x, y) = *box, points.T
    return np.flatnonzero((x > west) & (x < east) & (y > south) & (y < north))
