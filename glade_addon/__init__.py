"""The Glade add-on. docs/developing/architecture.md is the map."""
