"""The kinds of land, and the composers that fill them."""
