"""What a trip shows each traveller: their way there, their cost, a map and where to book."""
