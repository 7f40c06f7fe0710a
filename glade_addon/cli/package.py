"""The `package` command: the zip that Blender installs as an extension."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..files import whole_file

ROOT = Path(__file__).resolve().parents[2]
_MANIFEST = "blender_manifest.toml"
_FOLDERS = ("glade_addon", "glade_player", "node_groups", "assets")
_CONTENTS = (_MANIFEST, "__init__.py", "LICENSE", *_FOLDERS)


def write_package(out: Path) -> Path:
    """Write the extension into the folder `out`, and return the zip's path."""
    manifest = tomllib.loads((ROOT / _MANIFEST).read_text(encoding="utf-8"))
    path = out / f"{manifest['id']}-{manifest['version']}.zip"
    with whole_file(path) as temporary:
        write_sources(temporary, _CONTENTS)
    return path


def write_sources(path: Path, names: Iterable[str]) -> list[Path]:
    """Zip these files of Glade, and all the files in these folders. Return what was zipped."""
    files = [file for name in names for file in _source_files(ROOT / name)]
    # Some installers date their files before 1980, which a zip cannot hold.
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(ROOT))
    return files


def _source_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if not child.name.startswith(".") and child.name != "__pycache__":
            yield from _source_files(child)
