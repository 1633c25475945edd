"""Wishes typed in words, read as limits and critiques."""
