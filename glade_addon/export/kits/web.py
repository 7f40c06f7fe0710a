"""A three.js page. It reads the export as it is, so nothing in it depends on the glade."""

import re
from pathlib import Path

from ..runtime import Runtime

_ROOT = Path(__file__).resolve().parents[3]
_PAGE = _ROOT / "assets/kits/web"
# It draws with the player's shell, under the player's licence.
_SOURCES = {
    _PAGE: ("package.json", "src/*.js", "glsl/[!.]*"),
    _ROOT / "glade_player": ("glsl/[!.]*", "LICENSE"),
}


def kit_files(_runtime: Runtime) -> dict[str, bytes]:
    return {"web/index.html": _page().encode()} | {
        f"web/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for folder, patterns in _SOURCES.items()
        for pattern in patterns
        for path in sorted(folder.glob(pattern))
    }


def _page() -> str:
    """index.html with the files of start/ inside it: they say what else has failed to load."""

    def inside(found: re.Match[str]) -> str:
        tag = "style" if found[1] == "link" else "script"
        return f"<{tag}>\n{(_PAGE / found[2]).read_text('utf-8')}</{tag}>"

    text = (_PAGE / "index.html").read_text("utf-8")
    return re.sub(r'<(link|script) [^>]*"(start/[^"]+)"[^>]*>(?:</script>)?', inside, text)
