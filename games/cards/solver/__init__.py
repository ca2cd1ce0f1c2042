"""Decides whether a position can be won. Nothing here knows of Django, clocks or randomness."""
