"""Biomes: sets of layers and ground colours, which areas and the brush put on the land."""
