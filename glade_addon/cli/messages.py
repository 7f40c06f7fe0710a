"""What the command line tells the user."""


def say(message: str) -> None:
    print(message, flush=True)  # At once, so that it keeps its place among Blender's own lines.
