"""Rain and snow."""
