"""The sward: the grass and flowers of a large land, as a density that is grown round each eye."""
