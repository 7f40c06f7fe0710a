"""Trees: where they stand, the crown of each species, and the branches that carry it."""
