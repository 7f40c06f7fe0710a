"""The number of the export format. Recipes and saved glades have a number of their own."""

FORMAT = 2
