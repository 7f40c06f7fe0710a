"""Height maps as their files hold them, and what their numbers mean."""
