"""Blender runs this script to run pytest with the arguments after `--`."""

import os
import signal
import site
import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Blender's would not stop pytest.
    site.addsitedir(os.environ["PYTHONPATH"])  # Blender ignores the variable.
    # The pytest of Blender 4.3 loads the plugins of `-p` before it applies its own `pythonpath`.
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/support"))
    sys.exit(int(pytest.main(sys.argv[sys.argv.index("--") + 1 :])))
