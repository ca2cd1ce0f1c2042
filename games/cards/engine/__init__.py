"""The rules of the games. Nothing here knows of Django, clocks or randomness."""
