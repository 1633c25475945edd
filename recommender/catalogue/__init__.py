"""A stored catalogue: held in memory, searched, and put into words."""
