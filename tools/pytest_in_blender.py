"""Blender runs this script to run pytest with the arguments after `--`."""

import sys

import pytest

if __name__ == "__main__":
    sys.exit(int(pytest.main(sys.argv[sys.argv.index("--") + 1 :])))
