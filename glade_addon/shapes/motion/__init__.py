"""How the creatures move, as functions of time in seconds."""
