"""Makes the open file independent of this machine, by finding every other file that it uses."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

from ...errors import InputError
from ..messages import say
from .job import SCENE_FILE

FILES_FOLDER = "files"
# What differs between the files of one sequence, or of one tiled image.
_COUNTER = re.compile(r"<UDIM>|<UVTILE>|\d+")


def gather_files() -> dict[str, Path]:
    """Point the open file at copies of its files. Returns each original by its name in the job.

    The new paths hold only once the file is saved in the job's folder.
    """
    if bpy.data.libraries:
        bpy.ops.object.make_local(type="ALL")
    for image in bpy.data.images:
        if image.is_dirty:  # Saving would lose its unsaved paint.
            image.pack()
    files = _simulation_caches()
    folders: dict[Path, str] = {}
    moved = set()
    for holder in _holders():
        path = _absolute(holder.filepath)
        folder = folders.setdefault(path.parent, f"{FILES_FOLDER}/{len(folders) + 1}")
        found = _series(path) if _is_series(holder) else list(filter(os.path.isfile, [path]))
        if not found:
            say(f"Warning: {holder.name!r} uses {path}, which is missing")
        files |= {f"{folder}/{file.name}": file for file in found}
        # An image's own `filepath` would look for the file at once, and forget its tiles.
        name = "filepath_raw" if isinstance(holder, bpy.types.Image) else "filepath"
        setattr(holder, name, f"//{folder}/{path.name}")
        moved.add(_absolute(holder.filepath))
    for number, (holder, name, patterns) in enumerate(_bakes(), 1):
        path, folder = _absolute(getattr(holder, name)), f"{FILES_FOLDER}/bake-{number}"
        baked = (file for pattern in patterns for file in path.glob(pattern) if file.is_file())
        files |= {f"{folder}/{file.relative_to(path).as_posix()}": file for file in baked}
        setattr(holder, name, f"//{folder}")
    _refuse_the_rest(moved)
    return files


def _holders() -> Iterator[Any]:
    """Yield all that reads a file through its property `filepath`."""
    data = bpy.data
    trees = [*data.node_groups]
    trees += [owner.node_tree for owner in (*data.materials, *data.lights) if owner.node_tree]
    candidates: list[Any] = [
        *(image for image in data.images if image.source in ("FILE", "SEQUENCE", "MOVIE", "TILED")),
        *(font for font in data.fonts if font.filepath != "<builtin>"),
        *(*data.movieclips, *data.sounds, *data.volumes, *data.cache_files),
        *(each for obj in data.objects for each in obj.modifiers if each.type == "MESH_CACHE"),
        *(node for tree in trees for node in tree.nodes if getattr(node, "mode", "") == "EXTERNAL"),
    ]
    for each in candidates:
        is_read = getattr(each, "filepath", "") and not getattr(each, "packed_file", None)
        if is_read and each.id_data.users:
            yield each


def _bakes() -> Iterator[tuple[Any, str, tuple[str, ...]]]:
    """Yield all that has a folder of baked files, with that property and the files' patterns."""
    modifiers: list[Any] = [each for obj in bpy.data.objects for each in obj.modifiers]
    for each in modifiers:
        if each.type == "NODES":
            if each.bake_directory:
                yield each, "bake_directory", ("*/meta/*", "*/blobs/*")
            for bake in each.bakes:
                if bake.use_custom_path and bake.directory:
                    yield bake, "directory", ("meta/*", "blobs/*")
        elif each.type == "FLUID" and each.fluid_type == "DOMAIN":
            parts = ("config", "data", "guiding", "mesh", "noise", "particles")
            yield each.domain_settings, "cache_directory", tuple(f"{part}/*" for part in parts)
        elif each.type == "OCEAN" and each.is_cached:
            yield each, "filepath", ("*.exr",)


def _is_series(holder: Any) -> bool:
    source = getattr(holder, "source", "")
    return source in ("SEQUENCE", "TILED") or getattr(holder, "is_sequence", False)


def _series(path: Path) -> list[Path]:
    """The files beside `path` whose names differ from it only in their numbers."""
    pattern = r"(?:\d+|u\d+_v\d+)".join(map(re.escape, _COUNTER.split(path.name)))
    return sorted(file for file in path.parent.glob("*") if re.fullmatch(pattern, file.name))


def _simulation_caches() -> dict[str, Path]:
    """Blender looks for cloth and particles that are baked to disk in a folder beside the file."""
    if not bpy.data.filepath:
        return {}
    blend = Path(bpy.data.filepath)
    files = blend.with_name(f"blendcache_{blend.stem}").glob("*.bphys")
    return {f"blendcache_{Path(SCENE_FILE).stem}/{file.name}": file for file in files}


def _refuse_the_rest(moved: set[Path]) -> None:
    """Raise InputError if the scene uses any other file, as it would then render differently."""
    # A text is saved in the file, and a block with no users is not saved at all.
    unused = (image for image in bpy.data.images if not image.users)
    harmless = moved | {_absolute(block.filepath) for block in (*bpy.data.texts, *unused)}
    for path in map(_absolute, filter(None, bpy.utils.blend_paths(local=True))):
        # A .blend is by now only where an asset once came from.
        if path not in harmless and path.suffix != ".blend" and os.path.isfile(path):  # noqa: PTH113
            raise InputError(
                f"The scene uses {path}, which a farm job cannot carry. "
                "Remove what uses it, such as a strip in the sequencer."
            )


def _absolute(path: str) -> Path:
    # A file that was saved on Windows has its separators.
    return Path(os.path.normpath(bpy.path.abspath(path.replace("\\", "/"))))
