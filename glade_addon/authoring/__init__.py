"""The artist's tools: the brush, planting, and their own models and materials."""
