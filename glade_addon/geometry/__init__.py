"""Meshes, noise, curves and textures as arrays. No bpy."""
