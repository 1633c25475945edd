"""Comparing predictors on held-out ratings."""
