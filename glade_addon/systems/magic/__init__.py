"""The fairy's home, the summoning circle, and the life that glows after dusk."""
