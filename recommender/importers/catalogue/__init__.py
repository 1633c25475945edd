"""An operator's table of a catalogue's items."""
