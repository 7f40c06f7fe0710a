"""The palette, the materials, and the values that they read."""
