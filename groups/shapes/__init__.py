"""What is made of a tally: a board, and what would be settled. A module for each way."""
