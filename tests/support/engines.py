"""Starts Godot."""

import json
import os
import re
import subprocess
from pathlib import Path

from glades import read_pixels
from references import SIZE

FIXTURES = Path(__file__).with_name("godot")
TIMEOUT_SECONDS = 900
# After an error in a script, Godot would run for ever.
MOST_TICKS = 40_000
# Xvfb has no vertical sync, and on a busy machine Jolt waits for its threads. Both say so.
HARMLESS = re.compile(
    "V-Sync|XDG_RUNTIME_DIR|running the engine as `root`|as `root`/superuser"
    "|Waiting for jobs to become available"
)


def run_godot(project, *arguments, window=True, expected="$^"):
    """Godot's output. It carries on after most errors, so a complaint not `expected` fails."""
    display = ["xvfb-run", "--auto-servernum"] if window else []
    drivers = ["--audio-driver", "Dummy"] if window else ["--headless"]
    folders = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(project / ".home"))
    done = subprocess.run(
        [*display, "godot", "--path", project, *drivers, *map(str, arguments)],
        env=os.environ | folders,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
    complaints = re.findall("^.*(?:ERROR|WARNING):.*$", done.stdout, re.MULTILINE)
    complaints = [line for line in complaints if not re.search(expected, line)]
    assert not [line for line in complaints if not HARMLESS.search(line)], done.stdout[-6000:]
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def probe(project, folder, shots, scene="res://main.tscn", glade="Glade", size=SIZE, **more):
    """Godot's report, whose shots have their `picture`. See godot/probe.gd."""
    listed = [{"name": name, **shot} for name, shot in shots.items()]
    job = folder / "job.json"
    job.write_text(json.dumps({"scene": scene, "glade": glade, "shots": listed, **more}))
    options = ["--resolution", "{}x{}".format(*size), "--quit-after", 20 + 4 * len(shots)]
    options += ["--rendering-method", more["renderer"]] if "renderer" in more else []
    options += ["--script", FIXTURES / "probe.gd", "--", job]
    output = run_godot(project, *options, expected=more.get("expected", "$^"))
    report = json.loads((folder / "report.json").read_bytes()) | {"output": output}
    for name, shot in report["shots"].items():
        shot["picture"] = read_pixels(folder / f"{name}.png")
    return report


def play(project, folder, steps, expected="$^"):
    """The result of each step, by its name. See godot/play.gd."""
    (job := folder / "job.json").write_text(json.dumps(steps, default=lambda rows: rows.tolist()))
    options = ["--fixed-fps", 60, "--quit-after", MOST_TICKS, "--script", FIXTURES / "play.gd"]
    run_godot(project, *options, "--", job, window=False, expected=expected)
    return json.loads((folder / "report.json").read_bytes())


def pictures_of(report):
    return {name: shot["picture"] for name, shot in report["shots"].items()}
