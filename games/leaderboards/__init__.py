"""The public boards. Each is a ladder of standings, which follow from the players' games."""
