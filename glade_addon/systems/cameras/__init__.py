"""The composed cameras."""
