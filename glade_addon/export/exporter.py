"""An export from start to end: first every check, then the work, then the files."""

from pathlib import Path

import bpy

from ..errors import InputError
from ..scene import find_root, read_recipe
from .folder import ExportFolder
from .grass import thin_grass
from .index import SCENE_FILE, SHADER_FILE, describe
from .profiles import PROFILES
from .scene_writer import SceneWriter
from .scratch import Scratch
from .shaders import translate_shading
from .stage import Stage
from .summary import Summary


def export_glade(scene: bpy.types.Scene, directory: Path, profile: str = "desktop") -> Summary:
    """Write the scene's glade, as it renders on the current frame, into `directory`."""
    root = find_root(scene)
    if root is None:
        raise InputError(f"The scene {scene.name!r} has no glade to export. Create one first.")
    if profile not in PROFILES:
        raise InputError(f"The profile is {profile!r}, but must be {' or '.join(PROFILES)}.")
    recipe, budget = read_recipe(root), PROFILES[profile]
    folder = ExportFolder(directory)
    folder.check([SCENE_FILE, SHADER_FILE])

    with Scratch(root) as scratch:
        shaders = translate_shading(scratch)
        stage = Stage(scene, root, scratch)
        blades = thin_grass(stage, budget.grass_triangles)
        writer = SceneWriter(stage, budget)
        files = {SCENE_FILE: writer.glb(), SHADER_FILE: shaders.glsl.encode()}
        counts = writer.counts() | {"blades": blades.kept, "blades_in_scene": blades.total}
        index = describe(recipe, profile, stage, shaders, counts, writer.still_foliage)

    kept = folder.publish(files, index)
    sizes = {name: len(content) for name, content in files.items()}
    return Summary(counts, sizes, [*writer.materials.notes, *kept])
