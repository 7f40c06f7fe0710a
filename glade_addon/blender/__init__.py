"""Small helpers over bpy, which know nothing of a glade."""
