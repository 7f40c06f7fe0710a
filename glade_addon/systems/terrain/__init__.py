"""The land's two meshes, and all that the artist may do to them."""
