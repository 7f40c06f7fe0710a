"""Where the library is, whether it is up to date, and its entry in Blender's preferences."""

import json
import subprocess
from functools import cache
from pathlib import Path

import bpy
from bpy.types import UserAssetLibrary

from ..blender.compat import APPEND_METHOD
from ..blender.typed import present
from ..errors import InputError
from ..files import file_digest, kept_name, whole_file
from ..geometry.digests import digest
from ..rebuild.ledger import code_digest
from . import catalogs

BLEND_FILE = "glade.blend"
_RECORD = "glade.json"
_FOLDER = ("glade", "asset_library")
_PACKAGE = Path(__file__).parents[2]


def library_folder() -> Path:
    """It is with Blender's user data, so files that link to it outlast an uninstall."""
    return Path(bpy.utils.user_resource("DATAFILES"), *_FOLDER)


def is_current(folder: Path) -> bool:
    """Whether the folder holds the library as this Glade and this Blender would make it."""
    is_whole = all((folder / name).is_file() for name in (BLEND_FILE, catalogs.FILE))
    return is_whole and _record(folder).get("source") == _source_digest()


def start_making(folder: Path) -> subprocess.Popen[bytes]:
    """Start another Blender that writes the library, so that the open file is left alone."""
    script = Path(__file__).with_name("make.py")
    options = ("--background", "--factory-startup", "--python-exit-code", "1")
    return subprocess.Popen(
        [bpy.app.binary_path, *options, "--python", script, "--", folder],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )


def finish_making(process: subprocess.Popen[bytes], folder: Path) -> None:
    if process.wait() or not is_current(folder):
        raise InputError(
            f"The asset library could not be written to {folder}. The system console says why."
        )


def publish(folder: Path, assets: set[bpy.types.ID]) -> None:
    """Write the library. Each file is whole, and the record that calls it current comes last."""
    listing, blend = folder / catalogs.FILE, folder / BLEND_FILE
    with whole_file(blend) as temporary:
        bpy.data.libraries.write(str(temporary), assets, fake_user=True, compress=True)
        record = {"source": _source_digest(), "file": file_digest(temporary)}
        before = listing.read_text("utf-8") if listing.exists() else ""
        _write_text(listing, catalogs.with_own_catalogs(before))
        if blend.exists() and file_digest(blend) != _record(folder).get("file"):
            blend.rename(kept_name(blend))  # The artist has saved changes into it.
    _write_text(folder / _RECORD, json.dumps(record))


def registered() -> UserAssetLibrary | None:
    """Glade's entry in the preferences. One that an earlier Blender passed on counts."""
    entries = present(bpy.context.preferences).filepaths.asset_libraries
    return next((entry for entry in entries if Path(entry.path).parts[-2:] == _FOLDER), None)


def is_registered() -> bool:
    entry = registered()
    return entry is not None and Path(entry.path) == library_folder()


def register() -> None:
    preferences, folder = present(bpy.context.preferences), str(library_folder())
    entry = registered() or preferences.filepaths.asset_libraries.new(
        name="Glade", directory=folder
    )
    # An asset must be the file's own to be moved, or to join its glade.
    entry.path, entry.import_method, preferences.is_dirty = folder, APPEND_METHOD, True


def unregister() -> None:
    if entry := registered():
        preferences = present(bpy.context.preferences)
        preferences.filepaths.asset_libraries.remove(entry)
        preferences.is_dirty = True


@cache
def _source_digest() -> str:
    files = [*Path(__file__).parent.glob("*.py")]
    files += [*_PACKAGE.glob("assets/pictures/**/*.jpg"), *_PACKAGE.glob("assets/biomes/*")]
    return digest(code_digest(), [file_digest(path) for path in sorted(files)])


def _record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _write_text(path: Path, text: str) -> None:
    with whole_file(path) as temporary:
        temporary.write_text(text, "utf-8", newline="\n")
