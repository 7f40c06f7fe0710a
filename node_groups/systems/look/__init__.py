"""The look that all systems share: light, palette, finishes, and the artist's images and models."""
