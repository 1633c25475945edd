"""An item's own motif and colours, which need no network."""
