"""Print what ten times the blades, trees or terrain cost, and what a hundred rebuilds leave behind.

python3 benchmarks/scale.py
"""

import importlib
import json
import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

runpy.run_path(str(Path(__file__).resolve().parent.parent / "build.py"))

# By section: settings for a size, and for ten times that size. All other plants are off.
SIZES = {
    "grass": ({"grass.blades": 100_000}, {"grass.blades": 1_000_000}),
    "trees": ({"trees.count": 500}, {"trees.count": 5000}),
    "terrain": (
        {"terrain.size": 50, "terrain.resolution": 257},
        {"terrain.size": 158, "terrain.resolution": 813},
    ),
}
TARGET = 12


def in_blender(*arguments: str) -> None:
    """Run a job in a new Blender, so that the peak memory is that one job's."""
    blender = importlib.import_module("glade.launcher.search").find_blender()
    command = blender.script_command(Path(__file__).resolve(), [*arguments])
    if status := importlib.import_module("glade.launcher.process").run(command):
        sys.exit(status)


def costs(section: str, settings: dict[str, int]) -> dict[str, list[float]]:
    with TemporaryDirectory() as folder:
        in_blender("stages", section, json.dumps(settings), folder)
        return json.loads(Path(folder, "costs.json").read_text("utf-8"))


def main() -> None:
    lines = []
    for section, sizes in SIZES.items():
        small, large = (costs(section, settings) for settings in sizes)
        for stage in small:
            ratios = (
                f"{more / less:5.1f} times the {what} ({less:.2f} to {more:.2f} {unit})"
                for what, unit, less, more in zip(
                    ("time", "memory"), ("s", "GB"), small[stage], large[stage], strict=True
                )
            )
            lines.append(f"{section:8}{stage:7}{', '.join(ratios)}. Target: {TARGET}")
    in_blender("rebuilds")
    print("\n".join(lines))


if "bpy" in sys.modules:
    job, *given = sys.argv[sys.argv.index("--") + 1 :]
    getattr(importlib.import_module("glade.benchmarks.scale_jobs"), job)(*given)
else:
    main()
