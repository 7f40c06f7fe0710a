"""Finds the groups that are meant to be translated."""

import importlib
import pkgutil
from typing import Any

from .. import systems
from ..group import Group


def shading_groups() -> list[Group[..., Any]]:
    """Every shader group that a system declares."""
    prefix = f"{systems.__name__}."
    found = {
        value.key: value
        for module in pkgutil.walk_packages(systems.__path__, prefix)
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Group) and value.tree_type == "ShaderNodeTree"
        if value.draw.__module__.startswith(prefix)
    }
    return [found[key] for key in sorted(found)]
