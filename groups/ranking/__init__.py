"""A snapshot in; the order and its reasons out."""
