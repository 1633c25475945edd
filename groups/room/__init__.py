"""The screen that is pushed to everyone in a room."""
