"""The baseline in Godot: an export's blades as one plain MultiMesh."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

from ..glade_player.benchmark import CameraPath
from ..glade_player.glade import Glade
from ..glade_player.maths import Size
from ..glade_player.meshes import Part
from ..glade_player.rows import axes_of, read_rows

SCRIPT = Path(__file__).with_suffix(".gd")


def godot_seconds(glade: Glade, path: CameraPath, size: Size, folder: Path) -> float:
    """Godot's mean time for a frame. It works in `folder`, and leaves its last picture there."""
    _write_scene(glade, path, folder)
    (folder / "project.godot").touch()
    shutil.copy(SCRIPT, folder)
    width, height = size
    command = [
        *("xvfb-run", "--auto-servernum", f"--server-args=-screen 0 {width}x{height}x24"),
        *("godot", "--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--disable-vsync"),
        *("--resolution", f"{width}x{height}", "--path", folder, "--script", SCRIPT.name),
        *("--", folder),
    ]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)
    [seconds] = re.findall(r"^seconds (.+)", printed.stdout, re.MULTILINE)
    return float(seconds)


def _write_scene(glade: Glade, path: CameraPath, folder: Path) -> None:
    [grass] = glade.index["scatters"]
    [entry] = glade.index["models"][grass["model"]]["lods"][0]["parts"]
    blade = Part(entry, glade.folder)
    rows = read_rows(glade.folder, grass)
    np.dstack([axes_of(rows), rows["origin"]]).astype("<f4").tofile(folder / "blades.bin")
    scene = {
        "count": len(rows),
        "vertices": blade.vertices[:, :3].tolist(),
        "indices": blade.triangles.ravel().tolist(),
        "fov": path[0][1].fov,
        "views": [camera.matrix[:3].T.tolist() for _, camera in path],
    }
    (folder / "scene.json").write_text(json.dumps(scene))
