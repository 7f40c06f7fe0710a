"""What a walker needs: solids, the ground's materials, water, and named things and paths."""
