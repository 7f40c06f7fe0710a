"""An export from start to end: first every check, then the work, then the files."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object

from ..errors import InputError
from ..scene import find_root
from .differences import note_differences, note_model_differences
from .folder import SCENE_FILE, ExportFolder
from .index import describe, plain
from .kits import DEFAULT_TARGETS, files_for, web
from .level.footings import FOOTINGS
from .level.whole import write_level
from .playback.files import RUNTIME_KEYS, write_plant_tables, write_runtime
from .playback.ground import write_ground
from .playback.writer import RuntimeWriter
from .profiles import PROFILES, Profile
from .runtime import Runtime
from .sampling.land import Land
from .sampling.parting import parting_of
from .sampling.shown import rendered_objects, with_dependants
from .sampling.snapshot import Snapshot
from .scratch import Scratch
from .shaders import LIBRARIES, write_libraries
from .summary import Summary
from .targets import Needs, checked_targets
from .terrain import land_of, write_terrain
from .textures import write_textures
from .viewer.assets import selected_assets, standard_assets, write_assets
from .viewer.materials import PlainMaterials
from .viewer.whole import write_whole

SELECTED_INDEX = "glade-selected.json"
_GLTF_KEYS = ("glb", "assets", "packed_textures", "shaders", "terrain")


def export_glade(
    scene: bpy.types.Scene,
    directory: Path,
    profile: str = "desktop",
    targets: Iterable[str] = DEFAULT_TARGETS,
    advance: Callable[[float], object] = lambda _: None,
) -> Summary:
    """Write the scene and its glade, as they render, into `directory`: what `targets` need.

    Now and then, `advance` is told roughly what share of the work is done.
    """
    root, budget = _checked(scene, profile)
    targets, folder = checked_targets(targets), ExportFolder(directory)
    folder.check([SCENE_FILE, *LIBRARIES] if "gltf" in targets else [])
    needs = Needs.of(targets, folder.earlier_parts(), folder.is_outdated())

    files: dict[str, bytes] = {}
    advance(0)
    with Scratch(root) as scratch:
        snapshot = Snapshot(scene, root, scratch, budget, rendered_objects(scene))
        advance(0.3)
        writer = RuntimeWriter(snapshot, played_files := {})
        played = writer.index()
        grown = plain(writer.grown_scatters()) if needs.gltf else []
        advance(0.6)
        note_differences(snapshot)
        land = land_of(snapshot)
        played = plain(played | {"ground": write_ground(land, writer.blocks, writer.cells)})
        played |= dict.fromkeys(RUNTIME_KEYS) | {"footings": FOOTINGS}
        level = write_level(snapshot, land, writer) if needs.is_played else None
        if needs.runtime or needs.page:
            played |= write_runtime(played, writer.blocks, writer.cells, played_files)
        viewed: dict[str, Any] = dict.fromkeys(_GLTF_KEYS)
        if needs.gltf:
            write_plant_tables(
                [*played["scatters"], *grown], writer.blocks, writer.streamed, played_files
            )
            viewed = _write_gltf(snapshot, land, writer, files)
        advance(0.9)
        snapshot.report.keep_to(glb=needs.gltf, played=needs.is_played)
        index = plain(describe(snapshot, profile) | viewed)
        index["report"] = snapshot.report.entries()
        files |= needs.runtime_files(played_files)
        if level:
            shaders, parting = writer.shaders, parting_of(scratch, snapshot.shading.groups)
            drawn_by = writer.blocks, writer.cells, shaders.programs, shaders.sky_program
            runtime = Runtime(index | played, *drawn_by, level, parting, folder.path)
            files |= files_for(needs.kits, runtime)
        if needs.page:
            files |= web.data_files(played, played_files)

    # Only an engine that grows no sward reads these, so they have plain rows and no table.
    played["scatters"] = [*played["scatters"], *(entry | {"table": None} for entry in grown)]
    set_aside = folder.publish(files, index | needs.runtime_keys(played))
    drawn = {f"glb_{key}": index["glb"][key] for key in ("triangles", "draw_calls") if needs.gltf}
    notes = [*snapshot.report.lines(), *needs.notes, *set_aside]
    return Summary.of(played["counts"] | drawn, files, notes)


def _write_gltf(
    snapshot: Snapshot, land: Land | None, writer: RuntimeWriter, files: dict[str, bytes]
) -> dict[str, Any]:
    """Write the files that only the target `gltf` has, and return their part of the index."""
    materials = PlainMaterials(snapshot)
    files[SCENE_FILE], whole = write_whole(snapshot, materials)
    listings = (
        whole,
        write_assets(standard_assets(snapshot), materials, files, "assets/"),
        write_textures(snapshot, writer.shaders.textures.images(), files),
        write_libraries(snapshot.shading, files),
        land and write_terrain(land, snapshot, writer.swards, files),
    )
    return dict(zip(_GLTF_KEYS, listings, strict=True))


def export_selected(
    scene: bpy.types.Scene, objects: Sequence[Object], directory: Path, profile: str = "desktop"
) -> Summary:
    """Write each tree, crown, patch or model as a GLB of its own. Earlier ones stay."""
    root, budget = _checked(scene, profile)
    folder = ExportFolder(directory, SELECTED_INDEX, covers=frozenset())
    folder.check([])
    files: dict[str, bytes] = {}
    with Scratch(root) as scratch:
        chosen = with_dependants(scene, [obj for obj in objects if obj != root])
        snapshot = Snapshot(scene, root, scratch, budget, chosen)
        note_model_differences(snapshot)
        write_assets(selected_assets(snapshot), PlainMaterials(snapshot), files, "")
    if not files:
        raise InputError("Select a tree, a crown, a patch of grass or flowers, or a model first.")
    report = snapshot.report
    notes = [*report.lines(), *folder.publish(files, {"report": report.entries()})]
    return Summary.of({"assets": len(files)}, files, notes)


def _checked(scene: bpy.types.Scene, profile: str) -> tuple[Object, Profile]:
    root = find_root(scene)
    if root is None:
        raise InputError(f"The scene {scene.name!r} has no glade to export. Create one first.")
    if profile not in PROFILES:
        raise InputError(f"The profile is {profile!r}, but must be {' or '.join(PROFILES)}.")
    return root, PROFILES[profile]
