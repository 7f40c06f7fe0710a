"""An export of each released format still plays, and can be exported over."""

import json
import subprocess
import sys
import tarfile

import numpy as np
import pytest
from exports import tiny
from PIL import Image

from glade.glade_addon.export import export_glade
from glade.glade_addon.export.format import FORMAT
from glade.glade_player import migrations

# As the installed command does, with the player of the current folder.
GLADE_PLAY = "import sys; from glade_player.cli import main; sys.exit(main(sys.argv[1:]))"


@pytest.fixture
def released(repository, tmp_path):
    with tarfile.open(repository / "tests/released/0.1.0/export.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "export"


@pytest.mark.quick
def test_todays_player_draws_an_export_of_format_1_as_its_own_player_does(released, tmp_path):
    export_glade(tiny(), tmp_path / "today", targets=["player"])
    before, pictures = (released / "glade.json").read_bytes(), []
    assert json.loads(before)["format"] == 1 < FORMAT == migrations.FORMAT
    for player in (released, tmp_path / "today"):
        options = ["--size", "96x54", "--frame", "3", "--screenshot", tmp_path / "shot.png"]
        command = [sys.executable, "-B", "-c", GLADE_PLAY, released, *options]
        subprocess.run(command, cwd=player, check=True)
        pictures.append(np.asarray(Image.open(tmp_path / "shot.png"), int))
    assert pictures[0].std() > 10
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.5
    assert (released / "glade.json").read_bytes() == before


def test_an_export_of_format_1_is_replaced_with_nothing_set_aside(released):
    assert export_glade(tiny(), released).notes == []
    assert json.loads((released / "glade.json").read_bytes())["format"] == FORMAT


def test_a_player_that_is_too_old_for_the_new_export_is_replaced(released, repository):
    export_glade(tiny(), released, targets=["gltf"])
    name = "glade_player/migrations.py"
    assert (released / name).read_bytes() == (repository / name).read_bytes()
