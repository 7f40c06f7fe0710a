"""Geometry Nodes. None reads the time or a camera, so a frame change evaluates none of them."""
