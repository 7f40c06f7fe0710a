"""Writes drivers path by path, and leaves alone each that the artist has changed or deleted."""

from collections.abc import Sequence

import numpy as np
from bpy.types import ID, FCurve

from ...blender.compat import lasting_path
from ...blender.meshes import read_values
from ...blender.typed import animation_of, present
from ...geometry.digests import digest
from .. import tags
from ..animation_digests import driver_description, drivers_of
from ..digests import plain
from ..drivers import Drivers, write_drivers
from .differences import differences_in
from .records import load, store

# A record under this name makes all of a block's drivers the artist's, and their absence too.
EVERY = "*"


def curves_by_path(block: ID) -> dict[str, list[FCurve]]:
    curves: dict[str, list[FCurve]] = {}
    for curve in drivers_of(block):
        curves.setdefault(lasting_path(curve.data_path), []).append(curve)
    return curves


def drive(block: ID, drivers: Drivers) -> None:
    """Write a block's drivers, except those that are the artist's.

    The record of each path holds a digest of the drivers' source, and then those of
    `driver_digests`.
    """
    records = load(block, tags.DRIVERS)
    sources = {path: digest(described) for path, described in drivers.items()}
    stale = [p for p in drivers if records.get(lasting_path(p), [""])[0] != sources[p]]
    if not stale or EVERY in records:
        return
    curves = curves_by_path(block)
    due = [path for path in stale if not _is_artists(lasting_path(path), curves, records)]
    write_drivers(block, {path: drivers[path] for path in due})
    curves = curves_by_path(block)
    for path in due:
        left = driver_digests(curves.get(lasting_path(path), ()))
        records[lasting_path(path)] = [sources[path], *left]
    store(block, tags.DRIVERS, records)


def drive_only(block: ID, drivers: Drivers) -> list[tuple[str, int]]:
    """As `drive`, and remove all other drivers that are still Glade's.

    Return the path and the index of each that was removed.
    """
    removed = []
    records, curves = load(block, tags.DRIVERS), curves_by_path(block)
    spare = () if EVERY in records else records.keys() - map(lasting_path, drivers)
    for path in [path for path in spare if not _is_artists(path, curves, records)]:
        for curve in curves.get(path, ()):
            removed.append((curve.data_path, curve.array_index))
            present(animation_of(block)).drivers.remove(curve)
        del records[path]
    if spare:
        store(block, tags.DRIVERS, records)
    drive(block, drivers)
    return removed


def edited_drivers(block: ID) -> list[str]:
    """The paths whose drivers the artist has added, changed or deleted."""
    curves, records = curves_by_path(block), load(block, tags.DRIVERS)
    return [path for path in curves | records if _is_artists(path, curves, records)]


def driver_digests(curves: Sequence[FCurve]) -> list[str]:
    """Two digests: of the drivers, and of the blocks that they read."""
    sides = ("handle_left_type", "handle_right_type")
    handles = (read_values(c.keyframe_points, side, 1, np.int32) for c in curves for side in sides)
    return [digest(*map(driver_description, curves), *handles), digest(plain(_targets(curves)))]


def _is_artists(path: str, curves: dict[str, list[FCurve]], records: dict[str, list[str]]) -> bool:
    found = curves.get(path, [])
    if path not in records:
        return bool(found)
    (_, left, left_targets), (now, targets) = records[path], driver_digests(found)
    # Deleting an object empties the targets that named it, which is no edit of the driver.
    is_retargeted = targets != left_targets and None not in _targets(found)
    return now != left or is_retargeted or any(map(differences_in, found))


def _targets(curves: Sequence[FCurve]) -> list[ID | None]:
    return [
        variable.targets[0].id for curve in curves for variable in present(curve.driver).variables
    ]
