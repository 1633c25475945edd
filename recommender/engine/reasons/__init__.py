"""Why an option stands where it does, as data."""
