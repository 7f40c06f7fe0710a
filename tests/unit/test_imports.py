"""The check of the import direction."""

import pytest

from glade.tools.import_direction import violations


def check(folder, file, source):
    path = folder / file
    path.parent.mkdir(parents=True)
    path.write_text(source)
    return violations(folder)


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("glade_addon/cli/a.py", "from ..render import frames"),
        ("glade_addon/ui/a.py", "from .. import blender, errors, export, recipe"),
        ("glade_addon/scene/trees/a.py", "from ....node_groups import builder"),
        ("glade_addon/scene/trees/a.py", "from . import b\nfrom .. import c\nimport bpy"),
        ("glade_addon/place/a.py", "import numpy\nfrom ..recipe.model import Recipe"),
        ("glade_addon/recipe/a.py", "from ..files import whole_file"),
        ("node_groups/systems/a.py", "from ...glade_addon import blender"),
        ("launcher/a.py", "from . import cache"),
    ],
)
def test_an_import_in_the_right_direction_passes(tmp_path, file, source):
    assert check(tmp_path, file, source) == []


@pytest.mark.parametrize(
    ("file", "source", "problem"),
    [
        ("glade_addon/scene/a.py", "from ..export import glb", "not import glade_addon.export"),
        ("glade_addon/scene/__init__.py", "from .. import ui", "not import glade_addon.ui"),
        ("glade_addon/scene/a.py", "def f(): from ..cli import b", "not import glade_addon.cli"),
        ("glade_addon/ui/a.py", "from ..cli import main", "not import glade_addon.cli"),
        ("node_groups/a.py", "from ..glade_addon.scene import b", "not import glade_addon.scene"),
        ("glade_addon/recipe/a.py", "from ..place import b", "not import glade_addon.place"),
        ("glade_addon/recipe/a.py", "import os, bpy.types", "not import bpy"),
        ("glade_addon/place/a.py", "from mathutils import noise", "not import mathutils"),
        ("glade_addon/place/a.py", "from .. import blender", "not import glade_addon.blender"),
        ("glade_addon/__init__.py", "from . import ui", "not import glade_addon.ui"),
        ("launcher/a.py", "from ..glade_addon import errors", "not import glade_addon.errors"),
        ("glade_player/a.py", "from ..glade_addon import errors", "not import glade_addon.errors"),
        ("glade_player/a.py", "import bpy", "not import bpy"),
        ("glade_addon/cli/a.py", "from ...launcher import cache", "not import launcher"),
        ("glade_addon/cli/a.py", "from ...tools import runner", "not import tools.runner"),
        ("glade_addon/cli/a.py", "from glade.glade_addon import scene", "must be relative"),
        ("glade_addon/cli/a.py", "from .... import b", "above the repository"),
        ("glade_addon/systems/a/shapes.py", "import bpy.types", "must not need Blender"),
        ("glade_addon/extras/a.py", "", "has no place in the order"),
    ],
)
def test_any_other_import_is_reported_with_its_place(tmp_path, file, source, problem):
    [line] = check(tmp_path, file, source)
    assert line.startswith(f"{file}:1: ")
    assert problem in line
