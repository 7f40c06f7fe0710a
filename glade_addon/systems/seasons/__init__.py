"""The year: what one month does to leaves, plants, the ground and still water."""
