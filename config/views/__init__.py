"""The server's own few pages."""
