"""Critiques such as "cheaper": which to offer, and what they do to a board."""
