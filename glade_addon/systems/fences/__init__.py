"""Fences, hedges and dry stone walls, and the gates where paths meet them."""
