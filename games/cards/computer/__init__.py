"""A player that sees only what a person would. It knows no Django, clock or randomness."""
