"""How much an export may hold, and how soon detail falls away."""

from collections.abc import Mapping
from dataclasses import dataclass

# Rows of distance and the share of the plants that show there.
Zones = tuple[tuple[float, float], ...]
PLANTS_IN_A_TILE = 400


@dataclass(frozen=True)
class Foliage:
    """How one kind of plant is drawn. `lods` has the distance at which each level starts."""

    tile: float
    lods: Mapping[int, float]
    zones: Zones | None = None
    # In glade.glb, counting both sides of a card and every instance.
    still_triangles: int = 1_000_000
    # In a scatter, where it is less than the profile's.
    mesh_triangles: int | None = None
    smallest_tile: float | None = None
    # From how many times its own size away a plant is an impostor.
    impostors: float | None = None
    # Whether a far copy that is no impostor keeps only a few triangles.
    dwindles: bool = False

    def tile_for(self, count: int, area: float) -> float:
        """The size of a tile for plants of this density.

        Dense plants get smaller tiles, of which culling leaves less outside the picture.
        """
        fitted = (area * PLANTS_IN_A_TILE / count) ** 0.5
        return min(max(fitted, self.smallest_tile or self.tile), self.tile)


@dataclass(frozen=True)
class FrameBudget:
    """The most that one frame may draw, for both eyes of a headset and over all passes."""

    draw_calls: int
    triangles: int
    # With more kinds of still instance than this, the designs of a species become one.
    models: int


@dataclass(frozen=True)
class Streaming:
    """On land over `widest_whole` metres across, things are in cells, and have a range."""

    widest_whole: float
    # A plant shows from so many times its size, but from `nearest` to `furthest` metres.
    sizes_away: float
    nearest: float
    furthest: float
    # Of one layer, about the most copies that are near enough for all of them to show.
    most_in_range: int
    # The metres by which paths, streams and buildings have sunk from sight.
    features: float
    # The level of detail of their stones, reeds and steps.
    loose_level: int = 0


@dataclass(frozen=True)
class LandDetail:
    """How the land is cut into patches of `side` × `side` cells, and how soon those give way."""

    side: int
    # In radians: the most by which the coarser land may miss the finer one.
    angle: float
    # For its colours and its shade, a grid is kept for at most so many of its steps from the eye.
    most_steps: float
    # The same for the edge of a path.
    path_steps: float


@dataclass(frozen=True)
class Profile:
    description: str
    grass: Foliage
    flowers: Foliage
    trees: Foliage
    woods: Foliage
    # The props that layers scatter.
    layers: Foliage
    # Those that are small plants, which are many and soon too far off to make out.
    small_plants: Foliage
    land: LandDetail
    # Any one mesh with more triangles is simplified.
    mesh_triangles: int
    texture_size: int
    lit_grass: bool
    trims_cards: bool
    # Whether glade.glb joins all trees and props into a few meshes.
    merges_trees: bool
    # The most batches of merged plants in glade.glb. More are smaller, but cost draw calls.
    batches: int
    # The value of the index's `quality`.
    quality: Mapping[str, float | None]
    streaming: Streaming
    frame: FrameBudget | None = None
    # Scales the distances at which the grass and flowers of a large land thin out.
    sward_reach: float = 1


def _zones(*bands: tuple[float, float]) -> Zones:
    """Zones from bands that each hold a share up to about a distance, then blend into the next."""
    following = [*(share for _, share in bands[1:]), 0]
    edges = (
        ((round(0.85 * far, 2), share), (far if after == 0 else round(1.15 * far, 2), after))
        for (far, share), after in zip(bands, following, strict=True)
    )
    return ((0, 1), *(row for edge in edges for row in edge))


PROFILES = {
    "desktop": Profile(
        "Full detail, for a desktop GPU",
        grass=Foliage(
            4,
            {0: 0, 1: 2.5, 2: 6},
            _zones((8, 1), (15, 0.5), (35, 0.25), (60, 0.1)),
            smallest_tile=2,
        ),
        flowers=Foliage(8, {0: 0, 1: 5, 2: 13}, _zones((35, 1), (60, 0.5)), 400_000),
        trees=Foliage(
            25, {0: 0, 1: 35, 2: 70}, still_triangles=2_000_000, impostors=7, dwindles=True
        ),
        woods=Foliage(200, {1: 0, 2: 60}, still_triangles=500_000, impostors=7),
        layers=Foliage(25, {0: 0, 1: 35, 2: 70}, still_triangles=1_000_000, dwindles=True),
        small_plants=Foliage(25, {0: 0, 1: 14, 2: 28}, dwindles=True),
        land=LandDetail(32, 2**-9, 80, 160),
        mesh_triangles=600_000,
        texture_size=4096,
        lit_grass=True,
        trims_cards=False,
        merges_trees=False,
        batches=16,
        quality={
            "shadow_size": 2048,
            "shadow_distance": 60,
            "caster_distance": 400,
            "mirror_scale": 0.5,
            "bloom": True,
            "fine_crowns": 7,
        },
        streaming=Streaming(
            320, sizes_away=250, nearest=100, furthest=2000, most_in_range=10_000, features=1200
        ),
    ),
    "quest": Profile(
        "Under 200 draw calls and 1.5 million triangles, for a Quest 3",
        grass=Foliage(5, {1: 0, 2: 4}, _zones((5, 0.55), (12, 0.24), (30, 0.1))[1:], 240_000),
        flowers=Foliage(5, {1: 0, 2: 4}, _zones((9, 1), (16, 0.6), (28, 0.3)), 150_000),
        trees=Foliage(1000, {1: 0, 2: 24}, still_triangles=600_000, impostors=4, dwindles=True),
        woods=Foliage(4000, {2: 0}, still_triangles=300_000, mesh_triangles=84, impostors=4),
        layers=Foliage(25, {1: 0, 2: 12}, still_triangles=200_000, dwindles=True),
        small_plants=Foliage(25, {0: 0, 1: 3, 2: 8}, dwindles=True),
        land=LandDetail(16, 2**-7, 32, 64),
        mesh_triangles=32_000,
        texture_size=128,
        lit_grass=False,
        trims_cards=True,
        merges_trees=True,
        batches=4,
        quality={
            "shadow_size": 1024,
            "shadow_distance": 30,
            "caster_distance": 50,
            "mirror_scale": 0,
            "bloom": False,
            "fine_crowns": None,
        },
        streaming=Streaming(
            120,
            sizes_away=100,
            nearest=40,
            furthest=1000,
            most_in_range=2500,
            features=180,
            loose_level=1,
        ),
        frame=FrameBudget(170, 1_450_000, models=16),
        sward_reach=0.5,
    ),
}
