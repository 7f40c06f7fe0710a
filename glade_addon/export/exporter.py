"""An export from start to end: first every check, then the work, then the files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import bpy
from bpy.types import Object

from ..errors import InputError
from ..scene import find_root
from .differences import note_differences, note_model_differences
from .folder import ExportFolder
from .index import SCENE_FILE, describe, plain
from .kits import DEFAULT_TARGETS, TARGETS, files_for
from .playback.writer import RuntimeWriter
from .profiles import PROFILES, Profile
from .runtime import Runtime
from .sampling.shown import rendered_objects, with_dependants
from .sampling.snapshot import Snapshot
from .scratch import Scratch
from .shaders import LIBRARIES, write_libraries
from .summary import Summary
from .terrain import write_terrain
from .textures import write_textures
from .viewer.assets import selected_assets, standard_assets, write_assets
from .viewer.materials import PlainMaterials
from .viewer.whole import write_whole

SELECTED_INDEX = "glade-selected.json"


def export_glade(
    scene: bpy.types.Scene,
    directory: Path,
    profile: str = "desktop",
    targets: Iterable[str] = DEFAULT_TARGETS,
) -> Summary:
    """Write the scene and its glade, as they render, into `directory`."""
    root, budget = _checked(scene, profile)
    targets = list(dict.fromkeys(targets))
    if unknown := [target for target in targets if target not in TARGETS]:
        raise InputError(f"The target {unknown[0]!r} is not one of {', '.join(TARGETS)}.")
    folder = ExportFolder(directory)
    folder.check([SCENE_FILE, *LIBRARIES])

    files: dict[str, bytes] = {}
    with Scratch(root) as scratch:
        snapshot = Snapshot(scene, root, scratch, budget, rendered_objects(scene))
        writer, materials = RuntimeWriter(snapshot, files), PlainMaterials(snapshot)
        played = writer.index()
        note_differences(snapshot)
        files[SCENE_FILE], whole = write_whole(snapshot, materials)
        index = plain(
            {
                **describe(snapshot, profile),
                "glb": whole,
                "assets": write_assets(standard_assets(snapshot), materials, files, "assets/"),
                "packed_textures": write_textures(
                    snapshot, writer.shaders.textures.images(), files
                ),
                "shaders": write_libraries(snapshot.shading, files),
                **write_terrain(snapshot, files),
                **played,
                "report": snapshot.report.entries(),
            }
        )
        runtime = Runtime(index, dict(files), writer.shaders.programs, writer.shaders.sky_program)
        files |= files_for(targets, runtime)

    notes = [*snapshot.report.lines(), *folder.publish(files, index)]
    counts = index["counts"] | {f"glb_{key}": whole[key] for key in ("triangles", "draw_calls")}
    return Summary.of(counts, files, notes)


def export_selected(
    scene: bpy.types.Scene, objects: Sequence[Object], directory: Path, profile: str = "desktop"
) -> Summary:
    """Write each tree, crown, patch or model as a GLB of its own. Earlier ones stay."""
    root, budget = _checked(scene, profile)
    folder = ExportFolder(directory, SELECTED_INDEX)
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
