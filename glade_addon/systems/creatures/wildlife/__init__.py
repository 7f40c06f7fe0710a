"""Small life that its materials move: birds, fish, insects and wandering lights."""
