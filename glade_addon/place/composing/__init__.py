"""What every landform's composer works with: a survey of the land, a draft, and shared tools."""
