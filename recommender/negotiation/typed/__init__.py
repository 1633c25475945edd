"""Finding the things that a typed wish names. What is wanted of each is left to its writer."""
