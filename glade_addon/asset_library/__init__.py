"""The built-in assets and biomes, as a library for Blender's Asset Browser."""
