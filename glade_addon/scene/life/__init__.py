"""The creatures and the windmill. Each is a motion root with a model under it."""
