"""What is about one person rather than one decision."""
