"""The creatures' meshes."""

import numpy as np
import pytest

from glade.glade_addon.geometry.fillets import blade, triangles_of
from glade.glade_addon.geometry.modelling import Model
from glade.glade_addon.systems.creatures.dragon.model import dragon_model
from glade.glade_addon.systems.creatures.dragon.settings import Dragon
from glade.glade_addon.systems.creatures.fairy.model import fairy_model
from glade.glade_addon.systems.creatures.fairy.settings import Fairy
from glade.glade_addon.systems.creatures.snake.settings import Snake
from glade.glade_addon.systems.creatures.snake.shapes import snake_model

MODELS = {
    "dragon": lambda: dragon_model(Dragon()),
    "fairy": lambda: fairy_model(Fairy()),
    "snake": lambda: Model({"master": snake_model(Snake())}),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_creature_is_light_and_every_vertex_follows_its_bones(name):
    model = MODELS[name]()
    assert sum(len(triangles_of(skin)) for skin in model.skins.values()) < 20_000
    for skin in model.skins.values() if model.bones else []:
        weights = np.array(list(skin.weights.values()))
        assert set(skin.weights) <= {bone.name for bone in model.bones}
        assert weights.min() > -1e-9
        assert np.allclose(weights.sum(axis=0), 1)
        # glTF carries four bones to a vertex.
        assert (weights > 1e-6).sum(axis=0).max() <= 4


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("axis", range(3))
def test_a_creature_shows_the_fronts_of_its_faces_from_every_side(name, axis):
    skin = MODELS[name]().skins["master"]
    corners = np.roll(skin.positions, 2 - axis, axis=1)[triangles_of(skin)]
    fronts = []
    for through in np.random.default_rng(0).choice(corners.mean(axis=1), 40):
        x, y, _ = (corners - through).T
        areas = np.roll(x, 1, 0) * np.roll(y, -1, 0) - np.roll(y, 1, 0) * np.roll(x, -1, 0)
        hit = (areas > 0).all(axis=0) | (areas < 0).all(axis=0)
        total = areas[:, hit].sum(axis=0)
        depths = (areas[:, hit] * corners[hit, :, 2].T).sum(axis=0) / total
        if hit.any():
            fronts += [total[depths.argmax()] < 0, total[depths.argmin()] > 0]
    assert np.mean(fronts) > 0.95


def test_a_blade_is_closed_and_keeps_a_scalloped_edge():
    out, across = np.mgrid[0:1:5j, 0:1:9j]
    points = np.stack([out * (1 - across * (1 - across)), across, 0 * out], axis=-1)
    form = blade(points, 0.05)
    edges = [(a, b) for face in form.faces[0] for a, b in zip(face, np.roll(face, 1), strict=True)]
    assert sorted(edges) == sorted((b, a) for a, b in edges)
    x, y, _ = form.positions[form.faces[0]].mean(axis=1).T
    assert (x < 1.005 - y * (1 - y)).all()
