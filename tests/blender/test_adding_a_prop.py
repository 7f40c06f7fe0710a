"""The steps of docs/developing/adding-a-prop.md work as they are written."""

import re
import shutil
import textwrap

import numpy as np
from played import Played

QUICK = ("grass.enabled=false", "terrain.resolution=17", "sky.enabled=false", "timeline.loop=4")


def test_a_new_prop_is_one_file_and_one_line(repository, run_blender, tmp_path):
    page = (repository / "docs/developing/adding-a-prop.md").read_text(encoding="utf-8")
    module, line, recipe = map(textwrap.dedent, re.findall(r"(?s)```\w+\n(.*?) *```", page))
    new_file, listing = re.findall(r"`(glade_addon/.*?)`", page)
    source = tmp_path / "source"
    skipped = shutil.ignore_patterns(".*", "tests", "docs", "out", "__pycache__")
    shutil.copytree(repository, source, ignore=skipped)

    (source / new_file).write_text(module, encoding="utf-8")
    listed = (source / listing).read_text(encoding="utf-8")
    (source / listing).write_text(listed.replace("PROPS = (\n", f"PROPS = (\n{line}"), "utf-8")
    (tmp_path / "bollards.toml").write_text(recipe, encoding="utf-8")

    changes = [word for each in QUICK for word in ("--set", each)]
    command = ["export", "bollards.toml", "--out", "out", *changes]
    done = run_blender("--factory-startup", "-P", source / "build.py", "--", *command, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    played = Played(next(tmp_path.glob("out/**/glade.json")).parent)
    tables = played.with_role("scatters", "layer")
    assert sorted(table["name"] for table in tables) == ["Bollard Model 1", "Bollard Model 2"]
    assert 28 <= sum(table["count"] for table in tables) <= 44
    assert 0.5 < np.ptp(played.vertices(played.parts(tables[0])[0])[:, 2]) < 0.9
