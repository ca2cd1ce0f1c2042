"""Learning a game: its rules in words, its lesson, and the offer of both to a new player."""
