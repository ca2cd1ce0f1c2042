"""Live races: seats, the queue, recordings and pacers, spectators and ratings."""
