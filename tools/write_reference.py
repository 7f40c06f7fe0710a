"""Write docs/reference/settings.md from the settings' declarations."""

import importlib
import runpy
from pathlib import Path

if __name__ == "__main__":
    repository = Path(__file__).resolve().parent.parent
    runpy.run_path(str(repository / "build.py"))
    page = importlib.import_module("glade.glade_addon.recipe.reference").reference_page()
    (repository / "docs/reference/settings.md").write_text(page, "utf-8")
