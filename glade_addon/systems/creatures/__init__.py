"""The creatures. Each is a motion root with a model below it."""
