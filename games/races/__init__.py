"""Live races: seats, rounds, the queue, recordings, the computer, spectators and ratings."""
