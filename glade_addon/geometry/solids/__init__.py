"""Simple shapes that stand in for meshes where a walker meets them."""
