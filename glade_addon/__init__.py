"""The Glade add-on. docs/architecture.md is the map."""
