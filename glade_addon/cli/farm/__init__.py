"""The `farm` command: a render as a folder of tasks, for a scheduler that a studio already has."""
