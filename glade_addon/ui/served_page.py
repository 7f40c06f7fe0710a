"""The web page that Open in Browser serves. It lasts until it is stopped, or Blender quits."""

import atexit
from pathlib import Path
from tempfile import TemporaryDirectory

from ..files.page_server import PageServer

# Not in Blender's own temporary folder, which it empties when it loads its settings again.
_folder: TemporaryDirectory[str] | None = None
_server: PageServer | None = None


def address() -> str:
    """Where the page is served, or nothing if it is not."""
    return _server.address if _server else ""


def export_folder() -> Path:
    """Where to export the page."""
    global _folder
    if _folder is None:
        _folder = TemporaryDirectory(prefix="glade-page-", ignore_cleanup_errors=True)
        atexit.register(stop)
    # An export works beside its folder too, and all of that must be cleared away.
    return Path(_folder.name, "export")


def serve() -> None:
    """Serve what has just been exported, at the same address as before."""
    global _server
    _server = _server or PageServer()
    _server.show(export_folder() / "web")


def stop() -> None:
    global _folder, _server
    atexit.unregister(stop)
    if _server:
        _server.stop()
    if _folder:
        _folder.cleanup()
    _folder = _server = None
