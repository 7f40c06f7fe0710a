"""No two controls of the Glade tab share a name."""

import inspect
import re
from collections import Counter

import pytest

from glade.glade_addon import ui
from glade.glade_addon.rebuild.links import LINKS
from glade.glade_addon.recipe import FEATURE_KINDS, SETTINGS, settings_of
from glade.glade_addon.recipe.entries import layer_class
from glade.glade_addon.recipe.pages import PAGES
from glade.glade_addon.scene import SCENE_SETTINGS
from glade.glade_addon.ui import tool_settings

pytestmark = pytest.mark.quick


def labels_of(*classes):
    return [each.label for declared in classes for each in settings_of(declared).values()]


def button_labels():
    """The text of each button that a panel draws, or else its operator's label."""
    operators = {getattr(cls, "bl_idname", ""): cls for cls in ui.CLASSES}
    modules = {inspect.getmodule(cls) for cls in ui.CLASSES if "_PT_" in cls.__name__} - {None}
    source = "".join(map(inspect.getsource, modules))
    calls = re.findall(r'\.operator\w*\(\s*"(glade\.\w+)"([^\n]*)', source)
    texts = {(name, *re.findall(r'text="([^"]+)"', rest)[:1]) for name, rest in calls}
    plain = {operators[name].bl_label for name, rest in calls if rest and "text=" not in rest}
    return [*plain, *(each[1] for each in texts if len(each) > 1)]


def test_no_two_controls_share_a_name():
    labels = [each.label for table in (SETTINGS, LINKS, SCENE_SETTINGS) for each in table.values()]
    labels += labels_of(layer_class(), *tool_settings.TOOLS.values())
    labels += [label for label, _ in PAGES.values()] + button_labels()
    assert {"Rebuild", "Remove Feature", "Seed"} < set(labels)
    # The tab shows the settings of one feature at a time.
    for kind in FEATURE_KINDS.values():
        counts = Counter(labels + labels_of(kind.settings))
        assert [label for label, count in counts.items() if count > 1] == []
