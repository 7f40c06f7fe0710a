"""What the month does to the inputs of other materials. With seasons off, none of it is drawn."""
