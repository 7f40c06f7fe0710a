"""Lint, types and tests. Installs what it needs; `--help` lists the options."""

import importlib
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).resolve().parent.parent / "build.py"))
    sys.exit(importlib.import_module("glade.tools.test_command").main())
