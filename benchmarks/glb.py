"""Print what an export costs, and the size of its GLB, beside those of release 0.1.0.

python3 benchmarks/glb.py

Each figure is of a whole command, which also grows the glade. It needs git, and Linux or macOS.
"""

import importlib
import json
import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

REPOSITORY = Path(__file__).resolve().parent.parent
MEADOW = 'preset = "blank"\n[terrain]\nsize = 200\n[[biome]]\nname = "meadow"\neverywhere = true\n'
BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


def measure(label: str, checkout: Path, *arguments: str) -> None:
    with TemporaryDirectory(prefix="glade-benchmark-") as out:
        command = [sys.executable, checkout / "build.py", "export", *arguments, "--out", out]
        _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"The export failed: {label}")
        index = json.loads(Path(out, "export/glade.json").read_bytes())
    sizes = {name: record["bytes"] / 1e6 for name, record in index["files"].items()}
    glb = index["glb"] and (
        f"a GLB of {sizes['glade.glb']:.1f} MB, {index['glb']['triangles']:,} triangles"
        f" and {index['glb']['draw_calls']:,} draw calls"
    )
    print(
        f"{label}: {used.ru_utime + used.ru_stime:.1f} s of CPU time,"
        f" {used.ru_maxrss * BYTES_IN_MAXRSS / 1e9:.1f} GB of memory,"
        f" {sum(sizes.values()):.0f} MB of files, {glb or 'no GLB'}",
        flush=True,
    )


if __name__ == "__main__":
    runpy.run_path(str(REPOSITORY / "build.py"))
    with TemporaryDirectory(prefix="glade-benchmark-") as folder:
        released = importlib.import_module("glade.benchmarks.history").unpack(folder)
        (meadow := Path(folder, "meadow.toml")).write_text(MEADOW, "utf-8")
        # 0.1.0 wrote the same files for every target, but for the kit's own.
        measure("0.1.0", released)
        measure("Today", REPOSITORY)
        measure("Today, for the web alone", REPOSITORY, "--target", "web")
        measure("Today, under quest", REPOSITORY, "--profile", "quest")
        measure("Today, a meadow of 200 m", REPOSITORY, str(meadow))
