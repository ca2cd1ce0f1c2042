"""Profiles, histories, personal bests and badges, read from running totals."""
