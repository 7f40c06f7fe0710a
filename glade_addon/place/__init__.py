"""A place: its land, the features that shape it, and where things may stand. No bpy."""
