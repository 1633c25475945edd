"""Files that members take away."""
