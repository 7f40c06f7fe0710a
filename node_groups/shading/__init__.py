"""Shading formulas, as pure groups that can be translated.

A group reads nothing but its sockets and the tiling textures. Positions and directions are in glade
space. A parameter's name says what a shell must feed it: see inputs.py.
"""
