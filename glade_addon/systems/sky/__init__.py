"""The sky, the sun and the moon."""
