"""The wind. Materials do its work, so it builds nothing."""
