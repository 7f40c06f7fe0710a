"""Dirt, sand, rock, moss and litter on the ground: by slope, under trees, in biomes and painted."""
