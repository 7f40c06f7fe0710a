"""The Glade add-on. docs/developing/architecture.md is the map."""

from . import systems

# Sections and kinds of feature are registered whichever part of Glade is imported first.
systems.import_from_each("settings")
systems.import_from_each("shapes")
