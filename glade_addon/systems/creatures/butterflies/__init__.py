"""The butterflies."""
