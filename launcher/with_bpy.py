"""Runs the script in its first argument with the `bpy` module, or else prints Blender's version.

It then ends the process itself, because the module of Blender 4.5 hangs as Python shuts down.
"""

import importlib
import os
import runpy
import shutil
import sys
import traceback
from pathlib import Path


def _run() -> int:
    bpy = importlib.import_module("bpy")
    try:
        if len(sys.argv) > 1:
            runpy.run_path(sys.argv[1], run_name="__main__")
        else:
            print("Blender", bpy.app.version_string)
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
            return 1
        return ending.code or 0
    finally:
        # Blender would have done this. If it could not make a folder, it names the system's own.
        if Path(bpy.app.tempdir).name.startswith("blender_"):
            shutil.rmtree(bpy.app.tempdir, ignore_errors=True)
    return 0


if __name__ == "__main__":
    status = 1
    try:
        status = _run()
    except Exception:  # noqa: BLE001
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
