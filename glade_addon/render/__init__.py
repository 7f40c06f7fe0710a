"""Turns a scene into frames, videos and contact sheets. Works on any scene, glade or not."""
