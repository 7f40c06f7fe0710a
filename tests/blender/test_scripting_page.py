"""The examples of docs/reference/scripting.md run in order, and do what the page says."""

import re

from artist import _registered  # noqa: F401
from glades import empty_scene, with_role


def test_the_examples_run_as_one_script(repository):
    page = (repository / "docs/reference/scripting.md").read_text("utf-8")
    scene = empty_scene()
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), {})

    glade = scene.glade
    assert (glade.seed, glade.grass.blades, glade.features["Lane"].width) == (7, 5000, 2)
    assert glade.layers["Rock"].picked
    assert len(with_role(scene, "tree")) == 1
    assert scene.objects["Suzanne"].parent.parent.name == "Dragon"
