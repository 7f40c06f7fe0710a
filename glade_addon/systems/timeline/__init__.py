"""The clock that all motion follows."""
