"""Models of small life. Each faces +Y, and is 1 across its wings or from nose to tail."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ....geometry.maths import Array, blend, lifted, linear_rgb, polar, smoothstep
from ....geometry.mesh import Mesh, joined, rgba
from ....geometry.modelling import both_sides, loft, sheet
from ..butterflies.shapes import INK


@dataclass(frozen=True)
class Plumage:
    """A bird's swatches, the width of its wings, and how far their tips sweep back."""

    body: str
    wing: str
    tip: str
    beak: str
    chord: float
    sweep: float
    # How far the middle of the tail's end lies before its corners. A fan's is below zero.
    fork: float


PLUMAGES = {
    "gulls": Plumage("#ffffff", "#eef2f8", "#30323e", "#ffbe3c", 0.135, 0.13, -0.02),
    "swallows": Plumage("#44507c", "#2b3560", "#1f2546", "#c8603c", 0.15, 0.24, 0.14),
    "crows": Plumage("#2a2a3a", "#2c2e44", "#20202e", "#3c3c48", 0.21, 0.05, -0.04),
    "doves": Plumage("#fffaf2", "#ffffff", "#dfe0ee", "#e8a498", 0.2, 0.11, -0.04),
}


def bird(plumage: Plumage) -> Mesh:
    sections = [(-0.15, 0.014), (-0.03, 0.043), (0.07, 0.042), (0.13, 0.03), (0.175, 0.022)]
    body = loft([(0, y, -0.012, radius) for y, radius in sections], 5, 1)
    beak = loft([(0, 0.17, -0.012, 0.012), (0, 0.225, -0.02, 0.002)], 3, 1)
    span = np.array([0, 0.1, 0.2, 0.31, 0.39, 0.42, 0.5])
    front = 0.065 + 0.17 * np.minimum(span, 0.2) - plumage.sweep * smoothstep(0.15, 0.75, span) * 2
    back = front - plumage.chord * np.array([1, 1, 0.98, 0.8, 0.62, 0.52, 0.05])
    wing = sheet(lifted(np.stack([np.c_[span, front], np.c_[span, back]]), 0.0))
    feathers = blend(linear_rgb(plumage.wing), linear_rgb(plumage.tip), wing.positions[:, 0] > 0.4)
    end = -0.25 - max(plumage.fork, 0) / 2
    tail = [[(0, -0.1), (0.025, -0.1)], [(0, end + plumage.fork), (0.06, end)]]
    half = [_coloured(wing, feathers), _coloured(sheet(lifted(np.array(tail), 0.0)), plumage.body)]
    return joined([_coloured(body, plumage.body), _coloured(beak, plumage.beak), both_sides(half)])


def fish(scales: str, is_patched: bool) -> Mesh:
    """A flat fish as it is seen from above, after its shadow, whose z is below zero."""
    along = np.array([0.5, 0.46, 0.36, 0.2, 0.02, -0.14, -0.27])
    half = np.array([0.015, 0.055, 0.095, 0.11, 0.088, 0.052, 0.02])
    body = sheet(lifted(np.stack([np.c_[0 * half, along], np.c_[half, along]]), 0.0))
    x, y = body.positions[:, :2].T
    own, pale = linear_rgb(scales), linear_rgb("#fff4e4")
    marks = blend(own, pale, is_patched * (np.cos(15 * y) > 0.1) + 0.0)
    tail = [[(0, -0.24), (0.02, -0.25)], [(0, -0.4), (0.13, -0.52)]]
    fin = [[(0.08, 0.3), (0.19, 0.22)], [(0.08, 0.2), (0.17, 0.12)]]
    fins = [_coloured(sheet(lifted(np.array(each), 0.0)), (own + pale) / 2) for each in (tail, fin)]
    whole = both_sides([*fins, _coloured(body, marks * np.where(x > 0, 0.75, 1.1)[:, None])])
    return joined([_coloured(Mesh(whole.positions - (0, 0, 1), whole.faces), "#06303c"), whole])


def dragonfly(colour: str) -> Mesh:
    sections = [(-0.62, 0.014), (-0.05, 0.024), (0.08, 0.05), (0.17, 0.03), (0.23, 0.055)]
    body = loft([(0, y, 0, radius) for y, radius in (*sections, (0.28, 0.02))], 4, 1)
    span, half = np.array([0.02, 0.2, 0.42, 0.5]), np.array([0.012, 0.045, 0.05, 0.015])
    wings = [
        sheet(lifted(np.stack([np.c_[span, y + sweep * span + s * half] for s in (1, -1)]), 0.0))
        for y, sweep in ((0.12, 0.2), (0.04, -0.2))
    ]
    return joined([_coloured(body, colour), both_sides([_coloured(w, "#e4f6ff") for w in wings])])


def butterfly(colour: str) -> Mesh:
    """Wings that are pale at the root and dark at the rim."""
    body = loft([(0, -0.24, 0, 0.008), (0, 0.04, 0, 0.036), (0, 0.17, 0, 0.02)], 4, 1)
    out, around = np.meshgrid((0, 0.45, 0.82, 0.86, 1), np.linspace(0, 1, 6))
    hues = [linear_rgb(each) for each in ("#fff6e6", colour, colour, INK, INK)]
    lobes = []
    for first, last, reach in ((-0.1, 1.15, 0.56), (-1.4, -0.1, 0.42)):
        outline = 0.6 + 0.4 * np.abs(np.sin(np.pi * around)) ** 0.5
        fan = polar(first + (last - first) * around, out * reach * outline)
        lobes.append(_coloured(sheet(lifted(fan, 0.0)), np.tile(hues, (6, 1))))
    return joined([_coloured(body, INK), both_sides(lobes)])


def _coloured(mesh: Mesh, colour: str | ArrayLike) -> Mesh:
    values: Array = linear_rgb(colour) if isinstance(colour, str) else np.asarray(colour)
    return mesh.given(colour=rgba(np.broadcast_to(values, (len(mesh.positions), 3))))
