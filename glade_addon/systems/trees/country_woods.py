"""The trees of an open country's woods, beyond the square."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, Array, polar, smoothstep, stream
from ...geometry.mesh import Mesh
from ...geometry.noise import grid_noise
from ...place.country import GROVE
from ...place.far_distances import far_distance
from ...place.ground import Ground
from ...place.horizon import Country
from ...place.kinds import WATER, mask_of
from .settings import Trees
from .sites import FAR_SPECIES
from .species import SPECIES, Species

# Metres from the square's edge. Past this, woods are only the land's colour.
_FURTHEST = 480.0
# The most trees on a square metre, and the share of that which stands alone in the open.
_THICKEST, _STRAYS = 0.03, 0.018
_IN_GROVE = 70
# Metres: about how wide a patch of one species is, and a stand of one age.
_PATCH, _STAND = 120.0, 70.0
# The largest `tree_size` of firs. A fir is tall already, and would tower over those on the square.
_LARGEST_FIR = 1.4


def far_form(species: str) -> Species:
    """The far tree that is most like a species in shape, with that species' leaves."""
    near = SPECIES[species]
    like = {"whorls": "conifer", "column": "slender"}.get(near.form, "thick")
    return replace(SPECIES[like].distant(), leaves=near.leaves)


def country_form(species: str, country: Country) -> Species:
    """The far form. An enlarged fir is one cone, or the sky would show between its skirts."""
    form = far_form(species)
    if form.form != "skirts" or country.tree_size <= 1:
        return form
    # Its cards lie flat on the cone, and still cover it when an export has thinned them.
    return replace(form, form="cone", card_size=1.35, splay=0.5, cover=16.0, open_below=0.9)


def country_woods(
    seed: int,
    trees: Trees,
    country: Country,
    ground: Ground,
    cover: Array,
    ends: Array,
    species: Sequence[str] = FAR_SPECIES,
) -> Mesh:
    """Points with a `yaw` and a `size`, where the map `cover` is wooded.

    Their `design` counts only those of the `species` that the country has.
    They are as thick as a wood at the square's edge, and ever fewer and larger further out.
    A grove stands round each of the 2D points `ends`.
    """
    half = ground.half_size
    wanted = round(trees.far_woods * max(half / 25, 1) ** 0.5)
    draws = stream(seed, "country woods").random((4 * wanted, 6))
    # The depth over which they thin out is what that many trees can fill.
    depth = min(wanted / (country.woods * 8 * (half + 50) * _THICKEST), _FURTHEST) / 2.5
    outside = depth * ((1 + _FURTHEST / depth) ** draws[:, 0] - 1)
    side, along = np.divmod(4 * draws[:, 1], 1)
    turned = (half + outside) * (1 + 1j * (2 * along - 1)) * 1j**side
    points = np.c_[turned.real, turned.imag]
    grove = polar(
        GOLDEN_ANGLE * np.arange(_IN_GROVE), GROVE * np.sqrt(np.linspace(0, 1, _IN_GROVE))
    )
    groves = (ends[:, None] + grove).reshape(-1, 2)[: wanted // 4]
    points[: len(groves)] = groves + 6 * (draws[: len(groves), :2] - 0.5)
    outside = np.abs(points).max(axis=1) - half
    # Snow and rock reach where there are no woods at all.
    is_green = (ground.sample(ground.normals, points)[:, 2] > 0.8) & (
        ground.sample(cover, points) > 0
    )
    thickness = _STRAYS * is_green + smoothstep(0.25, 0.6, ground.sample(cover, points))
    chosen = np.flatnonzero(draws[:, 2] < thickness)[:wanted]
    chosen = chosen[ground.is_free(points[chosen], 2.5)]
    if country.banks:
        waters = [each for each in ground.footprints if mask_of(each) == WATER]
        is_apart = far_distance(waters, points[chosen], country.banks) >= country.banks
        chosen = chosen[is_apart | (chosen < len(groves))]
    draws, shares = draws[chosen], np.cumsum([*filter(None, country.species)])
    # Each species keeps to its own patches. Mixed tree by tree, they would be confetti.
    patches = grid_noise(seed, "far species", ground.axis / _PATCH, 1)
    ranks = np.argsort(np.argsort(ground.sample(patches, points[chosen]) + 0.06 * draws[:, 3]))
    # Old and young stands give the canopy hills and hollows. By the square it meets its own trees.
    ages = ground.sample(grid_noise(seed, "far stands", ground.axis / _STAND, 1), points[chosen])
    growth = 1 + country.stands * np.tanh(3 * ages) * smoothstep(-10, 25, outside[chosen])
    designs = np.searchsorted(shares, (ranks + 0.5) / max(len(ranks), 1) * shares[-1])
    is_fir = np.array(
        [SPECIES[name].form == "whorls" for name in compress(species, country.species)]
    )
    attributes = {
        "design": designs,
        "yaw": TAU * draws[:, 4],
        "size": trees.size
        * np.minimum(country.tree_size, np.where(is_fir[designs], _LARGEST_FIR, np.inf))
        * growth
        * (0.75 + 0.55 * draws[:, 5] + outside[chosen] / 650),
    }
    return Mesh(ground.seat(points[chosen]), attributes=attributes)
