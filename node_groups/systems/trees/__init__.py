"""Crowns, leaves, bark and the far woods."""
