"""A WebGL 2 page, in one folder that any static host can serve."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..folder import INDEX_FILE, PAGE_DATA, index_text
from ..runtime import Runtime

_ROOT = Path(__file__).resolve().parents[3]
_PAGE = _ROOT / "assets/kits/web"
# It draws with the player's shell, under the player's licence.
_PLAYER = _ROOT / "glade_player"


def kit_files(_runtime: Runtime) -> dict[str, bytes]:
    """The page itself, which is the same for every glade."""
    # In one file, since some hosts refuse an extension that they do not know.
    shaders = sorted(path for folder in (_PAGE, _PLAYER) for path in folder.glob("glsl/[!.]*"))
    shell = {path.name: path.read_text("utf-8") for path in shaders}
    return {
        "web/index.html": _page().encode(),
        "web/shell.json": json.dumps(shell, indent=0, sort_keys=True).encode(),
        "web/LICENSE": (_PLAYER / "LICENSE").read_bytes(),
    } | {
        f"web/{path.relative_to(_PAGE).as_posix()}": path.read_bytes()
        for path in sorted(_PAGE.glob("src/**/[!.]*.js"))
    }


def data_files(index: Mapping[str, Any], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The page's own copy of the runtime's index, and of those of its `files` that it fetches."""
    names = [index["shader_bundle"], *(each["file"] for each in (*index["packs"], *index["cells"]))]
    fetched = {name: files[name] for name in names}
    # Plain rows are only for other engines.
    scatters = [entry | {"file": None} for entry in index["scatters"]]
    fetched[INDEX_FILE] = index_text({**index, "scatters": scatters}, fetched).encode()
    return {f"{PAGE_DATA}/{name}": content for name, content in fetched.items()}


def _page() -> str:
    """index.html with the files of start/ inside it: they say what else has failed to load."""

    def inside(found: re.Match[str]) -> str:
        tag = "style" if found[1] == "link" else "script"
        return f"<{tag}>\n{(_PAGE / found[2]).read_text('utf-8')}</{tag}>"

    text = (_PAGE / "index.html").read_text("utf-8")
    return re.sub(r'<(link|script) [^>]*"(start/[^"]+)"[^>]*>(?:</script>)?', inside, text)
