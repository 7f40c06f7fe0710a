"""The tutorial's strokes make what it promises."""

import re

from glades import empty_scene

from glade.glade_addon import scene as glade
from glade.glade_addon.recipe import load_recipe


def test_ten_strokes_make_a_valley_with_a_fall_and_a_bridge(repository):
    recipe = load_recipe(repository / "docs/manual/valley.toml")
    page = (repository / "docs/manual/tutorial.md").read_text("utf-8")
    kinds = [
        name.lower().replace(" ", "_") for name in re.findall(r"(?m)^\d+\. \*\*(.+?)\*\*", page)
    ]
    assert (recipe.preset, len(kinds)) == ("blank", 10)
    assert kinds == [feature.kind for feature in recipe.features]

    off = {f"{name}.enabled": False for name in ("grass", "flowers", "trees", "sky", "weather")}
    glade.create(scene := empty_scene(), recipe.changed(off))
    roles = [obj.get("glade_role") for obj in scene.objects]
    counts = {role: roles.count(role) for role in ("waterfall", "bridge", "steps", "gate")}
    assert counts == {"waterfall": 2, "bridge": 1, "steps": 1, "gate": 1}
