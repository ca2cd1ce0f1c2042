"""The public boards. Their standings follow from the players' games."""
