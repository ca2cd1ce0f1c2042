"""Hints and reviews: what the solver can tell a player."""
