"""Which card a member gets, and what is on it."""
