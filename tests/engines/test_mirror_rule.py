"""Both kits choose the mirrors that the player chooses."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from browser import SCRIPTS
from engines import FIXTURES, run_godot
from mirror_cases import cases

CASES = cases()
EXPECTED = np.concatenate([case["shares"] for case in CASES])


def test_the_cases_include_mirrors_that_are_fading():
    assert ((EXPECTED > 0.05) & (EXPECTED < 0.95)).sum() > 30


@pytest.mark.quick
def test_in_godot(repository, tmp_path):
    shutil.copy(repository / "assets/kits/godot/addons/glade/scripts/mirror_choice.gd", tmp_path)
    (tmp_path / "project.godot").touch()
    (tmp_path / "cases.json").write_text(json.dumps(CASES))
    script = FIXTURES / "choose_mirrors.gd"
    run_godot(tmp_path, "--quit-after", 5, "--script", script, window=False)
    shares = json.loads((tmp_path / "shares.json").read_bytes())
    assert np.concatenate(shares) == pytest.approx(EXPECTED, abs=1e-3)


def test_on_the_web(repository):
    module = repository / "assets/kits/web/src/mirror_choice.js"
    command = ["node", SCRIPTS / "choose_mirrors.mjs", module.as_uri()]
    shares = json.loads(subprocess.check_output(command, input=json.dumps(CASES), text=True))
    assert np.concatenate(shares) == pytest.approx(EXPECTED, abs=1e-9)
