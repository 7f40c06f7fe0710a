"""An output folder that knows which of its files Glade wrote, and from what."""

import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import InputError
from ..files import file_digest, kept_name, try_writing, whole_file
from ..files.locks import locked

RECORDS = ".glade"
_PROBE_BYTES = 65_536


@dataclass(frozen=True)
class _Record:
    """The record of one product, such as a frame.

    It lists the latest files, and the digest of each file that the product ever had.
    """

    origin: str = ""
    files: list[str] = field(default_factory=list[str])
    digests: dict[str, str] = field(default_factory=dict[str, str])
    # Digests of the files that the latest ones were to replace.
    replaced: dict[str, str] = field(default_factory=dict[str, str])


@dataclass(frozen=True)
class OutputFolder:
    """A folder in which Glade replaces only what it wrote itself.

    Anything else in the way is renamed, and `say` is told.

    Each product has a record of its own, so that several processes can fill one folder.
    """

    path: Path
    say: Callable[[str], None]

    def check(self, folders: Iterable[str] = (), files: Iterable[str] = ()) -> None:
        """Raise InputError unless these folders and files can be written. Leaves nothing behind."""
        for name in ("", RECORDS, *folders):
            _check_writable(self.path / name)
        for name in files:
            if (self.path / name).is_dir():
                raise InputError(f"{self.path / name}: cannot write this file: it is a folder.")

    def publish(self, product: str, files: Mapping[str, Path], origin: str = "") -> list[Path]:
        """Copy finished `files` in, each under its name, as the product of `origin`."""
        for source in files.values():
            _check_not_cut_short(source)
        return self.copy_in(product, files, origin)

    def copy_in(self, product: str, files: Mapping[str, Path], origin: str = "") -> list[Path]:
        """Like `publish`, for files that Blender has not just written."""
        lock = self._record_path(product).with_suffix(".lock")
        lock.parent.mkdir(parents=True, exist_ok=True)
        # Two processes that finish one frame together would each take the other's for the user's.
        with locked(lock):
            return self._replace(product, files, origin)

    def _replace(self, product: str, files: Mapping[str, Path], origin: str) -> list[Path]:
        last = self._record(product)
        digests = {name: file_digest(source) for name, source in files.items()}
        replaced = {}
        with ExitStack() as moves:
            for name, source in files.items():
                target = self.path / name
                # On Windows, a moved file would keep the temporary folder's private permissions.
                shutil.copyfile(source, moves.enter_context(whole_file(target)))
                if not target.exists():
                    continue
                found = file_digest(target)
                if found in (digests[name], last.digests.get(name), last.replaced.get(name)):
                    replaced[name] = found
                else:
                    self._keep(target)
            # The record goes first, so that a killed run leaves no file that it does not know.
            with whole_file(self._record_path(product)) as temporary:
                record = _Record(origin, list(files), last.digests | digests, replaced)
                temporary.write_text(json.dumps(asdict(record)), "utf-8")
        return [self.path / name for name in files]

    def publish_text(self, name: str, text: str) -> Path:
        with TemporaryDirectory() as scratch:
            source = Path(scratch, "text")
            source.write_text(text, "utf-8")
            return self.publish(name, {name: source})[0]

    def intact_files(self, product: str, origin: str) -> list[Path]:
        """The product's files, if `origin` made them and all are as they were. Otherwise none."""
        record = self._record(product)
        files = {self.path / name: record.digests.get(name) for name in record.files}
        intact = (path.is_file() and file_digest(path) == digest for path, digest in files.items())
        return list(files) if record.origin == origin and all(intact) else []

    def count_from_elsewhere(self, folder: str, origin: str) -> int:
        """How many of the products still in `folder` came from another origin."""
        paths = (self.path / RECORDS / folder).glob("*.json")
        records = (self._record(f"{folder}/{path.stem}") for path in paths)
        return sum(
            record.origin != origin and any((self.path / name).exists() for name in record.files)
            for record in records
        )

    def _keep(self, path: Path) -> None:
        kept = path.rename(kept_name(path))
        self.say(f"{path} is not as Glade wrote it, so it is kept as {kept.name}")

    def _record_path(self, product: str) -> Path:
        return self.path / RECORDS / f"{product}.json"

    def _record(self, product: str) -> _Record:
        try:
            return _Record(**json.loads(self._record_path(product).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return _Record()  # Without a record nothing is reused, and nothing is replaced.


def _check_writable(folder: Path) -> None:
    try:
        existing = next(path for path in (folder, *folder.parents) if _is_taken(path))
        if not existing.is_dir():
            raise InputError(f"{folder}: cannot write there: {existing.name} is not a folder.")
        try_writing(existing)
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}.") from error


def _check_not_cut_short(path: Path) -> None:
    """Raise OSError if the disk is full.

    Blender reports success when that cuts a picture or a video short.
    """
    try:
        try_writing(path.parent, _PROBE_BYTES)
    except OSError as error:
        raise OSError(f"{path} may be incomplete, and was dropped: {error.strerror}.") from error


def _is_taken(path: Path) -> bool:
    """Whether anything has this name, even a broken link. Raises if the name is unusable."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True
