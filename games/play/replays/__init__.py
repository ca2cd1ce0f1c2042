"""Finished games and solutions, to watch."""
