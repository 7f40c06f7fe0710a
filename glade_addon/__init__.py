"""The Glade add-on. docs/developing/architecture.md is the map."""

from . import systems

# A recipe has the sections that the systems declare, whichever part of Glade is imported first.
systems.import_from_each("settings")
