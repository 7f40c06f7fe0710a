"""Rocks, logs, ferns and toadstools, drifting petals, and shafts of light."""
