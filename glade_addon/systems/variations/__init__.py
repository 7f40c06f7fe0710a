"""Small maps of what other seeds would give, drawn with no scene."""
