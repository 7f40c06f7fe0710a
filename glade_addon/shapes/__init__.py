"""Numbers in, arrays out: everything about the glade that needs no Blender. Glade space, metres."""
