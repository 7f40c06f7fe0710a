"""Tells Glade's own data from the artist's, and what the artist has changed in it."""
