"""Playing simulated groups."""
