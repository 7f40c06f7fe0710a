"""Grass and flowers on the meshes of the artist's level."""
