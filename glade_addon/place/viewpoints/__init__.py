"""Finds where to put cameras, by trying viewpoints on a coarse model of a place."""
