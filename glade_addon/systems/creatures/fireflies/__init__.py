"""The fireflies."""
