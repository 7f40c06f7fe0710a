"""Decides what a rebuild runs, which data is the artist's, and what is parked."""
