"""Finds what a render shows and an export does not, and names it in the report."""

from ..sampling.snapshot import Snapshot
from .borrowed import note_borrowed
from .deformations import note_deformations
from .materials import note_materials, note_played_materials
from .objects import note_objects, note_unseen
from .optics import note_optics
from .scene import note_scene


def note_model_differences(snapshot: Snapshot) -> None:
    """Note the differences that any GLB has, even that of a single model."""
    note_objects(snapshot)
    note_deformations(snapshot)
    note_borrowed(snapshot)
    note_materials(snapshot)


def note_differences(snapshot: Snapshot) -> None:
    """Note all the differences of a whole export."""
    note_model_differences(snapshot)
    note_unseen(snapshot)
    note_played_materials(snapshot)
    note_optics(snapshot)
    note_scene(snapshot)
