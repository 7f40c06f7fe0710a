"""Speed, measured against plain ways of doing the same work. Start with run.py."""
