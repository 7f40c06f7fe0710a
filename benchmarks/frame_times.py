"""Print the time of a frame in the player and in Godot, beside that of 0.1.0 on the same views.

python3 benchmarks/frame_times.py [player] [godot]

It takes 0.1.0 from this repository's history. Godot draws with Forward+, in a Debian root of its
own that has Mesa's Vulkan driver. Without a GPU, that part takes about ten minutes.
"""

import importlib
import re
import runpy
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

REPOSITORY = Path(__file__).resolve().parent.parent
runpy.run_path(str(REPOSITORY / "build.py"))

PRESET = "fairy_night"
VIEWS = 4
GODOT_PACKAGES = ("godot", "mesa-vulkan-drivers", "xvfb", "xauth")
# It runs on each version's own player, so it uses only what both have.
PLAYER = f"""
import sys, time
sys.path.insert(0, sys.argv[1])
from glade_player import Glade, Renderer, headless_context
from glade_player.benchmark import camera_path

glade = Glade(sys.argv[1])
renderer = Renderer(headless_context(), glade)
target, path = renderer.framebuffer((1280, 720)), camera_path(glade, stops={VIEWS})
for lap in ("to compile the shaders", "to time them"):
    clock, processor = time.perf_counter(), time.process_time()
    for seconds, camera in path:
        renderer.draw(glade.moment(seconds), camera, target)
        renderer.context.finish()
spent = time.perf_counter() - clock, time.process_time() - processor
print("seconds", *(each / len(path) for each in spent))
"""


def seconds_of(*command: str | Path) -> list[float]:
    """A frame's seconds by the clock, and of processor time."""
    printed = subprocess.check_output(command, text=True)
    [found] = re.findall(r"^seconds (\S+) (\S+)", printed, re.MULTILINE)
    return [*map(float, found)]


def in_godot(export: Path, *options: str) -> list[float]:
    return seconds_of(
        *("xvfb-run", "--auto-servernum", "godot", "--path", export / "godot"),
        *("--rendering-method", "forward_plus", "--audio-driver", "Dummy"),
        # After an error in a script, Godot would run for ever.
        *("--resolution", "640x360", "--quit-after", "200"),
        *("--script", REPOSITORY / "benchmarks/kit_frames.gd", "--", str(VIEWS), export, *options),
    )


def report(name: str, before: Sequence[float], now: Sequence[float], target: int) -> None:
    clock, processor = (
        f"{old / new:.1f} times faster ({new:.2f} s against {old:.2f} s)"
        for old, new in zip(before, now, strict=True)
    )
    print(f"{name}: {clock}. In processor time, {processor}. Target: {target}", flush=True)


def measure_godot(before: Path, now: Path) -> None:
    baseline = in_godot(before)
    report("Godot, 640x360", baseline, in_godot(now), 4)
    report("Godot, with the 4 samples of 0.1.0", baseline, in_godot(now, "multisampled"), 4)


def main(parts: Sequence[str]) -> int:
    toolchain, debian_root, process = (
        importlib.import_module(f"glade.{name}")
        for name in ("tools.toolchain", "launcher.debian_root", "launcher.process")
    )
    blender = debian_root.set_up(debian_root.NEWEST, GODOT_PACKAGES * ("godot" in parts))
    with TemporaryDirectory(prefix="glade-benchmark-") as folder:
        released = importlib.import_module("glade.benchmarks.history").unpack(folder)
        sources = {f"{folder}/0.1.0": released, f"{folder}/now": REPOSITORY}
        for out, source in sources.items():
            arguments = ["export", PRESET, "--target", ",".join(parts), "--out", out]
            if status := process.run(blender.script_command(source / "build.py", arguments)):
                return status
        exports = [f"{out}/export" for out in sources]
        if "player" in parts:
            python = toolchain.development_python()
            before, now = (seconds_of(python, "-B", "-c", PLAYER, each) for each in exports)
            report("The player, 720p", before, now, 3)
        if "godot" in parts:
            return process.run(blender.script_command(Path(__file__).resolve(), exports))
    return 0


if "bpy" in sys.modules:
    measure_godot(*map(Path, sys.argv[sys.argv.index("--") + 1 :]))
else:
    sys.exit(main(sys.argv[1:] or ["player", "godot"]))
