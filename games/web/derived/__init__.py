"""The one way to keep a table that follows from others, such as the boards or a player's totals."""
