"""The windmill."""
