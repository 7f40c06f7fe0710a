"""What the artist has painted, and how it stays on its surface."""
