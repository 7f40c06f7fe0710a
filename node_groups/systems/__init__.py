"""Each system's node groups, under the system's own name.

A shader group is a pure formula, so that it can be translated: it reads nothing but its sockets and
the tiling textures. Positions and directions are in glade space. A parameter's name says what the
shell must feed it: see inputs.py.

A geometry group reads neither the time nor a camera, so a frame change does not evaluate it.
"""
