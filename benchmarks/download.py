"""Print what the web page of a preset downloads, beside what the page of 0.1.0 does.

python3 benchmarks/download.py [PRESET]

It uses the tests' Debian root, which has Chromium, and takes 0.1.0 from this repository's history.
"""

import importlib
import os
import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

REPOSITORY = Path(__file__).resolve().parent.parent
runpy.run_path(str(REPOSITORY / "build.py"))

MARK = "/web/LICENSE?first-picture"
# Tells the server when the page first draws, before the page can ask for anything more.
MARKING = f"""WebGL2RenderingContext.prototype.drawElementsInstanced = () => {{
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {{}};
    const request = new XMLHttpRequest();
    request.open("GET", "{MARK}", false);
    request.send();
}}"""


def measure(exports: list[str]) -> None:
    sys.path.append(str(REPOSITORY / "tests/support"))
    browser = importlib.import_module("browser")
    for folder in map(Path, exports):
        # The page of 0.1.0 needs three.js, as npm would have installed it.
        (folder / "web/node_modules").symlink_to(browser.NODE_MODULES)
        with browser.served(folder) as server, browser.chromium() as page:
            page.call("evaluateOnNewDocument", f"{browser.WITHOUT_DRAWING};{MARKING}")
            assert page.open(server.url, (320, 160), frame=1) == ""
            page.run("viewer.draw()")
        sizes = [_size(folder, path) for path in server.asked]
        first = sum(sizes[: server.asked.index(MARK)])
        resource = (folder / "godot/addons/glade/data/glade.res").stat().st_size
        print(
            f"{folder.parent.name}: {sum(sizes) / 1e6:.1f} MB in {len(sizes) - 1} requests, "
            f"the first picture after {first / 1e6:.1f} MB. "
            f"Godot's resource has {resource / 1e6:.1f} MB",
            flush=True,
        )


def _size(folder: Path, asked: str) -> int:
    path = folder / unquote(asked.partition("?")[0])[1:]
    return 0 if asked == MARK else (path / "index.html" if path.is_dir() else path).stat().st_size


def main(preset: str = "summer_day") -> int:
    toolchain = importlib.import_module("glade.tools.toolchain")
    run = importlib.import_module("glade.launcher.process").run
    os.environ["NODE_PATH"] = str(toolchain.node_modules())
    blender = toolchain.blender(importlib.import_module("glade.launcher.debian_root").NEWEST)
    with TemporaryDirectory(prefix="glade-benchmark-") as folder:
        released = importlib.import_module("glade.benchmarks.history").unpack(folder)
        exports = {f"{folder}/0.1.0": released, f"{folder}/now": REPOSITORY}
        for out, source in exports.items():
            arguments = ["export", preset, "--target", "web,godot", "--out", out]
            if status := run(blender.script_command(source / "build.py", arguments)):
                return status
        exported = [f"{out}/export" for out in exports]
        return run(blender.script_command(Path(__file__).resolve(), exported))


if "bpy" in sys.modules:
    measure(sys.argv[sys.argv.index("--") + 1 :])
else:
    sys.exit(main(*sys.argv[1:]))
