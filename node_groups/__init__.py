"""Node trees as code. See builder.py for how they are written."""
