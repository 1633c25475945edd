"""The occasion, and how it shifts what a group is expected to like."""
