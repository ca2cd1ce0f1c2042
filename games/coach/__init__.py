"""Hints and reviews: what the solver and the computer can tell a player."""
