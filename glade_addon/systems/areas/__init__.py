"""Areas: outlines that say what grows inside them."""
