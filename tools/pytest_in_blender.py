"""Blender runs this script to run pytest with the arguments after `--`."""

import signal
import sys

import pytest

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Blender's would not stop pytest.
    sys.exit(int(pytest.main(sys.argv[sys.argv.index("--") + 1 :])))
