"""The script by which a Blender of its own writes the library into the folder named last."""

import importlib
import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    # That Blender has no add-on enabled, and Glade's folder may have any name.
    spec = importlib.util.spec_from_file_location(
        "glade", Path(__file__).parents[2] / "__init__.py"
    )
    assert spec
    sys.modules["glade"] = importlib.util.module_from_spec(spec)
    contents = importlib.import_module("glade.glade_addon.asset_library.contents")
    contents.write_library(Path(sys.argv[-1]))
