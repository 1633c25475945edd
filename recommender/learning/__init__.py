"""Training and comparing models on stored ratings."""
