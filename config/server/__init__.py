"""What `serve` does around the application."""
