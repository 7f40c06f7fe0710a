"""Trees: where they stand, the crown of each species, and the limbs that carry it."""
