"""The Earth: its outlines, and how long it takes to cross."""
