"""Blades of grass: their shape, their shading, and what pushes them aside."""
