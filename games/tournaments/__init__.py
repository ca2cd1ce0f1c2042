"""Tournaments: a series of races, in each of which everybody present plays one deal."""
