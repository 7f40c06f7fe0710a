"""Finds the groups that are meant to be translated."""

import importlib
import pkgutil
from typing import Any

from .. import shading
from ..group import Group


def shading_groups() -> list[Group[..., Any]]:
    """Every group that is declared in the shading package."""
    modules = pkgutil.walk_packages(shading.__path__, f"{shading.__name__}.")
    found = {
        value.key: value
        for module in modules
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Group)
    }
    return [found[key] for key in sorted(found)]
