"""The day's deal, the attempts at it, and streaks."""
