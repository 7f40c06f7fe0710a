"""The index, and the files that it names."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from bpy.types import Object

from ....node_groups.functions import LUMA
from ....node_groups.group import title
from ....node_groups.systems.look.bloom import HALOS
from ....node_groups.systems.weather import daylight
from ....node_groups.translate.expressions import Expression, zero_like
from ...blender.compat import compositor
from ...geometry.maths import UP, Array, unit
from ...rebuild import tags
from ...systems.look.bloom import bloom_nodes
from ...systems.look.settings import Look
from ..packing.blocks import Blocks
from ..packing.cells import Cells
from ..sampling.curves import Curve
from ..sampling.snapshot import SKY_LAMPS, Snapshot
from .actors import Actors
from .budget import fit_frame
from .canopy import Canopy, bring_woods_nearer
from .features import culled_as
from .land import land_parts, write_land
from .meshes import Meshes
from .ranges import HORIZON, is_large
from .scatters import Scatters
from .shaders import Shaders
from .streamed import Streamed
from .swards import Swards
from .uniforms import Uniforms
from .water_levels import water_levels

_STOPS = 16
_LIGHT_DIRECTION = Expression("uniform", "vector", detail="light_direction")
_LIGHT_COLOUR = Expression("uniform", "vector", detail="light_colour")


class RuntimeWriter:
    def __init__(self, snapshot: Snapshot, files: dict[str, bytes]) -> None:
        self._snapshot, self.blocks, self.cells = snapshot, Blocks(), Cells()
        self.uniforms = Uniforms(snapshot)
        self.streamed: dict[int, Streamed] = {}
        self.slot_owners: dict[int, Object] = {}
        if "grass_lit" in self.uniforms.channels and not snapshot.profile.lit_grass:
            self.uniforms.channels["grass_lit"] = [Curve("time", np.zeros((1, 1)))]
        self._lamps = snapshot.inventory.of_type("LIGHT")
        sun = (_LIGHT_DIRECTION, self._take_key_light())
        self.shaders = Shaders(snapshot, files, self.blocks, sun)
        self._meshes = Meshes(self.shaders, self.blocks)
        self.swards = Swards(snapshot, self.blocks, self.cells)

    def index(self) -> dict[str, Any]:
        """Write the shaders, gather the blocks, and return the runtime's part of the index."""
        snapshot, blocks, shaders = self._snapshot, self.blocks, self.shaders
        inventory, meshes = snapshot.inventory, self._meshes
        scatters = Scatters(snapshot, meshes, self.uniforms, blocks)
        actors = Actors(snapshot, meshes, self.uniforms)
        scatters.add_patches(self.swards.others())
        scatters.add_instances(p for p in inventory.placed if snapshot.is_scattered(p))
        parts = land_parts(snapshot)
        trees = [s for n, s in scatters.streamed.items() if _is_wood(scatters.listed[n])]
        land = write_land(snapshot, parts, Canopy.of(trees), shaders, blocks, self.cells)
        posed = (p for p in inventory.placed if not (land and any(p is part for part in parts)))
        actors.add_objects(p for p in posed if not snapshot.is_scattered(p))
        cameras, active = inventory.of_type("CAMERA"), snapshot.scene.camera
        for camera in cameras:
            actors.add_camera(camera)
        for lamp in self._lamps:
            actors.add_lamp(lamp)
        index = {
            "counts": self.swards.counted(scatters.counts()),
            "timeline": asdict(snapshot.motion.timeline),
            "quality": {**snapshot.profile.quality, "reach": 1.0},
            "controls": snapshot.controls | actors.controls,
            "uniforms": self.uniforms.channels,
            **actors.finish(blocks),
            "camera": cameras.index(active) if active in cameras else 0 if cameras else None,
            "models": meshes.models,
            "scatters": scatters.listed,
            "swards": self.swards.write(meshes, self.uniforms),
            "land": land,
            "materials": shaders.materials,
            "sky": shaders.sky,
            "textures": shaders.textures.listed,
            "mirrors": water_levels(snapshot),
            "bloom": _bloom(snapshot),
        }
        self.slot_owners = actors.owners()
        self.streamed, horizon = scatters.streamed, 1.0
        if budget := snapshot.profile.frame:
            casting = [p for p in actors.pieces if index["objects"][p.owner]["casts_shadow"]]
            culled = [*scatters.boxes, culled_as(actors.pieces), culled_as(casting)]
            eyes = _eyes(snapshot, cameras)
            horizon, misses = fit_frame(index, budget, shaders.inks(), culled, eyes)
            for miss in misses:
                snapshot.note(miss)
        if is_large(snapshot):
            self.uniforms.channels[HORIZON.detail] = [Curve("time", np.full((1, 1), horizon))]
        bring_woods_nearer(land, horizon)
        # Cells stay resident this far, so that no shadow comes and goes with its caster's cell.
        least = 2 * index["quality"]["shadow_distance"]
        for number, plants in self.streamed.items():
            plants.write(number, horizon, least, blocks, self.cells)
        for piece in actors.pieces:
            piece.write(horizon, least, self.cells)
        return index

    def grown_scatters(self) -> list[dict[str, Any]]:
        """What Blender has grown of the swards, as scatters. Call it after `index`."""
        scatters = Scatters(
            self._snapshot, self._meshes, self.uniforms, self.blocks, may_stream=False
        )
        scatters.add_patches(self.swards.patches)
        return scatters.listed

    def _take_key_light(self) -> Expression:
        """Turns the sun and the moon, or else the artist's sun, into uniforms. Gives its colour."""
        snapshot, uniforms = self._snapshot, self.uniforms.channels
        others = [lamp for lamp in self._lamps if lamp.get(tags.ROLE) not in SKY_LAMPS]
        if others != self._lamps:
            self._lamps = others
            uniforms["light_direction"] = uniforms["key_direction"]
            uniforms["light_colour"] = uniforms["clear_key_colour"]
            dimmed = snapshot.shading.functions[daylight.key]
            known = {title(u.detail): u for u in snapshot.shading.uniforms.values()}
            known[title("clear_key_colour")] = _LIGHT_COLOUR
            return dimmed.call(*(known.get(p.label, zero_like(p)) for p in dimmed.parameters))[0]
        sun = snapshot.key_light
        self._lamps = [lamp for lamp in others if lamp != sun]
        toward = unit(snapshot.path_of(sun)[:, :3, 2]) if sun else UP[None]
        uniforms["light_direction"] = [Curve("time", toward)]
        uniforms["light_colour"] = snapshot.channels[sun] if sun else [Curve("time", 0 * UP[None])]
        return _LIGHT_COLOUR


def _is_wood(scatter: dict[str, Any]) -> bool:
    return (scatter["role"], scatter["counted_as"]) == ("layer", "trees")


def _eyes(snapshot: Snapshot, cameras: Sequence[Object]) -> Array:
    """The glade's middle, and a few places on each camera's way. Seen from above."""
    paths = (snapshot.path_of(camera)[:, :2, 3] for camera in cameras)
    return np.vstack([np.zeros(2), *(path[:: len(path) // _STOPS + 1] for path in paths)])


def _bloom(snapshot: Snapshot) -> dict[str, object] | None:
    if all(node.mute for node in bloom_nodes(compositor(snapshot.scene))):
        return None
    look = snapshot.recipe[Look]
    return {"threshold": look.bloom_threshold, "strength": look.bloom, "luma": LUMA, "halos": HALOS}
