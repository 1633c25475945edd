"""Dealbreakers: what they demand, what they rule out, and how they can give."""
