"""On a clearing, a renderer's grass is as thick wherever its eye goes."""

from types import SimpleNamespace

import numpy as np
import player_runs
import pytest
from artist import _registered, stroke, within  # noqa: F401
from glades import change, ground_height, only
from played import Played

from glade.glade_addon.export import export_glade

DENSITY, RADIUS = 40, 2
CORNER, ERASED = (-16.0, 16.0), (16.0, 16.0)


@pytest.fixture(scope="module")
def meadow(tmp_path_factory):
    folder = tmp_path_factory.mktemp("infill")
    values = {"grass__blades": 40_000, "grass__density": float(DENSITY), "terrain__resolution": 33}
    scene = only("terrain", "grass", **values)
    scene.frame_end = 2
    stroke((*ERASED, ground_height(scene, *ERASED)), mode="erase", radius=2)
    export_glade(scene, folder / "full", targets=["player"])
    change(scene, grass__density=200.0)
    export_glade(scene, folder / "sparse", targets=["player"])
    return SimpleNamespace(folder=folder, height=lambda at: ground_height(scene, *at))


def densities(meadow, at, radius=RADIUS):
    """The counted blades and the added ones on each m² round an eye."""
    played, eye = Played(meadow.folder / "full"), (*at, round(meadow.height(at) + 1, 2))
    (grass,) = played.with_role("scatters", "grass")
    added = player_runs.run(player_runs.sown, meadow.folder / "full", eye, (0, 0, 0))["grass"][:, 0]
    feet = played.origins(grass), added
    return [within(each[:, :2], at, radius).sum() / (np.pi * radius**2) for each in feet]


def test_it_makes_up_what_the_counted_meadow_lacks(meadow):
    counted, added = densities(meadow, CORNER)
    assert counted < 0.3 * DENSITY
    assert counted + added == pytest.approx(DENSITY, rel=0.2)
    assert Played(meadow.folder / "full").index["counts"]["blades"] == pytest.approx(
        40_000, rel=0.01
    )


def test_what_is_erased_stays_bare(meadow):
    assert sum(densities(meadow, ERASED, 0.8)) < 0.1 * DENSITY


def test_a_sparse_meadow_is_left_so(meadow):
    assert not Played(meadow.folder / "sparse").index["swards"]
