"""From glade space to Godot's axes, whose Y is up."""

import numpy as np

from ....geometry.maths import Array

_Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], float)


def y_up(points: Array) -> Array:
    return points @ _Y_UP[:3, :3].T


def y_up_matrices(matrices: Array) -> Array:
    """For nodes whose own Y is up too. What faced +Y faces -Z, which is Godot's forward."""
    return _Y_UP @ matrices @ _Y_UP.T
