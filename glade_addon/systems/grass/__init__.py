"""The meadow."""
