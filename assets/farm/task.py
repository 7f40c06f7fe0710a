"""Runs one task of the Glade job in this folder. Task 0 is the last, and follows all the others.

blender --background --factory-startup --python-exit-code 1 --python task.py -- TASK [OUT]
"""

import importlib
import runpy
import sys
from pathlib import Path
from zipfile import ZipFile

import bpy

folder = Path(__file__).resolve().parent
task, *rest = sys.argv[sys.argv.index("--") + 1 :]
out = Path(rest[0]).resolve() if rest else folder / "out"

# Blender deletes this folder when it quits, and no other task shares it.
code = Path(bpy.app.tempdir, "glade")
with ZipFile(folder / "glade.zip") as archive:
    archive.extractall(code)
runpy.run_path(str(code / "build.py"))

cli = importlib.import_module("glade.glade_addon.cli")
tasks = importlib.import_module("glade.glade_addon.cli.farm.tasks")
sys.exit(cli.exit_status(lambda: tasks.run_task(folder, out, int(task))))
