"""The uniforms and the lamps' colours, as curves by time or by live settings."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import pi
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, DriverTarget, FCurve, Light, Object, Scene

from ....node_groups.shell import PAIRS, ROOT_INPUTS, pair_name, scene_property
from ...blender.compat import light_power
from ...blender.typed import light_data, present
from ...geometry.maths import Array
from ...rebuild.animation_digests import drivers_of
from ...rebuild.drivers import Driver, write_drivers
from ...rebuild.root import live_property
from ...recipe import SETTINGS, Setting
from ...systems.look.places import holder_of, places_of
from ..scratch import Scratch, evaluate
from .curves import Control, Curve
from .models import numeric_properties

HOUR = live_property("sky.hour")
_WRAPPING_UNITS = ("h", "degrees")
_STEPS, _WRAPPING_STEPS = 21, 193
# How far a channel by controls may be from what was sampled through time, as a share of its size.
_MISMATCH = 0.03


class Values:
    """Samples signals, which are the names of scene properties, and lamps.

    `record` takes them all on one frame.
    """

    def __init__(
        self, scene: Scene, root: Object, scratch: Scratch, lamps: Sequence[Object]
    ) -> None:
        """Put the lamps in `scene`, which is the scratch scene that is going to be played."""
        self._scene, self._root, self._scratch = scene, root, scratch
        self._settings = {live_property(key): s for key, s in SETTINGS.items() if s.live}
        self._settings = {name: s for name, s in self._settings.items() if name in root}
        self._lamps = {lamp: light_data(lamp) for lamp in lamps}
        for lamp in lamps:
            holder = scratch.add(bpy.data.objects.new("Glade Export", lamp.data))
            scene.collection.objects.link(holder)
        self._names = shared_properties(scene)
        self._follow_the_hour()
        self._rows: dict[Hashable, list[Any]] = {}
        self._control_rows: dict[str, list[float]] = {name: [] for name in self._settings}

    def record(self, depsgraph: Depsgraph) -> None:
        for signal, value in _signals(depsgraph, self._names, self._lamps).items():
            self._rows.setdefault(signal, []).append(value)
        live = self._root.evaluated_get(depsgraph)
        for name, rows in self._control_rows.items():
            rows.append(present(depsgraph.scene_eval).get(name, live[name]))

    def controls(self) -> dict[str, Control]:
        found = {}
        for name, setting in self._settings.items():
            (low, high), wraps = setting.limits, _wraps(setting)
            rows = np.array(self._control_rows[name], float)
            rows = np.unwrap(rows, period=high - low) if wraps else rows
            found[name] = Control(setting.label, low, high, wraps, rows[:, None])
        return found

    def channels(self) -> dict[Hashable, list[Curve]]:
        """Each signal's curves: by controls where that gives what was recorded, or else by time.

        A signal that goes by controls follows them when a player takes them over.
        """
        controls, tables = self.controls(), self._tables()
        channels = {}
        for signal, rows in self._rows.items():
            recorded = np.array(rows, float).reshape(len(rows), -1)[:, :3]
            if signal == scene_property("time"):
                # The shaders loop by themselves, and a wrap would be interpolated as a rewind.
                recorded = np.unwrap(recorded, axis=0, period=self._rows[scene_property("loop")][0])
            curves = tables.get(signal, [])
            played = [controls[curve.by].looked_up(curve.values) for curve in curves]
            # The key light jumps from the sun to the moon, so a few moments may be off.
            miss = (
                np.quantile(np.abs(np.max(played, axis=0) - recorded), 0.95) if curves else np.inf
            )
            fits = miss <= _MISMATCH * np.abs(recorded).max() + 1e-4
            channels[signal] = curves if fits else [Curve("time", recorded)]
        return channels

    def _follow_the_hour(self) -> None:
        """Give the scene the hour that the sky shows, which a day cycle runs on from the root's."""
        for curve in _drivers(self._scene, scene_property("sun_direction"))[:1]:
            variables = {
                v.name: (present(v.targets[0].id), v.targets[0].data_path)
                for v in present(curve.driver).variables
            }
            if self._read_by([curve]) == [HOUR]:
                self._scene[HOUR] = 0.0
                write_drivers(
                    self._scene,
                    {f'["{HOUR}"]': Driver(present(curve.driver).expression, variables)},
                )

    def _read_by(self, curves: Iterable[FCurve]) -> list[str]:
        paths = {target.data_path for target in _targets(curves) if target.id == self._root}
        return [name for name in self._settings if f'["{name}"]' in paths]

    def _tables(self) -> dict[Hashable, list[Curve]]:
        """Sweeps each control on a stand-in for the root, with the others at their lowest."""
        scratch = self._scratch
        reads: dict[Hashable, list[str]] = {
            n: self._read_by(_drivers(self._scene, n)) for n in self._names
        }
        reads |= {lamp: self._read_by(_drivers(light)) for lamp, light in self._lamps.items()}
        bench, proxy = (
            scratch.empty_copy(self._scene),
            scratch.add(bpy.data.objects.new("Glade", None)),
        )
        lamps = {
            lamp: scratch.add(light.copy()) for lamp, light in self._lamps.items() if reads[lamp]
        }
        for light in lamps.values():
            bench.collection.objects.link(scratch.add(bpy.data.objects.new("Glade Export", light)))
        for curve in _drivers(bench):
            if not self._read_by([curve]):
                present(bench.animation_data).drivers.remove(curve)
        for target in _targets(c for owner in (bench, *lamps.values()) for c in _drivers(owner)):
            if target.id == self._root:
                target.id = proxy
        for name, setting in self._settings.items():
            proxy[name] = float(setting.limits[0])

        tables: dict[Hashable, list[Curve]] = {}
        for name, setting in self._settings.items():
            readers = [signal for signal, names in reads.items() if name in names]
            steps = _WRAPPING_STEPS if _wraps(setting) else _STEPS
            names, rows = [r for r in readers if isinstance(r, str)], []
            for value in np.linspace(*setting.limits, steps).tolist() if readers else ():
                proxy[name] = value
                proxy.update_tag()
                rows.append(_signals(evaluate(bench, 1), names, lamps))
            proxy[name] = float(setting.limits[0])
            for signal in readers:
                table = np.array([row[signal] for row in rows], float).reshape(steps, -1)[:, :3]
                tables.setdefault(signal, []).append(Curve(name, table))
        return tables


def shared_properties(scene: Scene) -> dict[str, int]:
    """The width of each scene property that Glade drives or that a material reads."""
    trees = [*bpy.data.node_groups, *(m.node_tree for m in (*bpy.data.materials, *bpy.data.worlds))]
    read = {
        node.attribute_name
        for tree in filter(None, trees)
        for node in tree.nodes
        if node.type == "ATTRIBUTE" and node.attribute_type == "VIEW_LAYER"
    }
    left_out = [scene_property(name) for name in (*ROOT_INPUTS, *map(pair_name, PAIRS))]
    placed = numeric_properties(places) if (places := places_of(scene)) else {}
    return {
        name: min(row.size, 3)
        for name, row in (placed | numeric_properties(scene)).items()
        if (name in read or name.startswith(scene_property(""))) and name not in left_out
        if row.size != 2 and (name in read or _drivers(holder_of(scene, name), name))
    }


def _wraps(setting: Setting) -> bool:
    return setting.wraps or setting.unit in _WRAPPING_UNITS


def _signals(
    depsgraph: Depsgraph, names: Iterable[str], lamps: Mapping[Object, Light]
) -> dict[Hashable, Array]:
    scene = present(depsgraph.scene_eval)
    shared: dict[Hashable, Array] = {
        name: np.array(holder_of(scene, name)[name], float) for name in names
    }
    return shared | {
        lamp: _on_white(light.evaluated_get(depsgraph)) for lamp, light in lamps.items()
    }


def _on_white(light: Light) -> Array:
    """What a white surface shows that faces the lamp, from one metre if it is not a sun."""
    spread = pi if light.type == "SUN" else 4 * pi * pi
    return np.array(light_power(light)) * (light.diffuse_factor / spread)


def _drivers(owner: ID, name: str = "") -> list[FCurve]:
    return [curve for curve in drivers_of(owner) if not name or curve.data_path == f'["{name}"]']


def _targets(curves: Iterable[FCurve]) -> list[DriverTarget]:
    return [
        t
        for curve in curves
        for variable in present(curve.driver).variables
        for t in variable.targets
    ]
