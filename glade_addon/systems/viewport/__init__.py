"""What only the viewport needs."""
