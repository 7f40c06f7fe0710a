"""The models of the creatures, each with the bones that move it."""
