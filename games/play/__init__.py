"""One game: its log of moves, its socket and its table. It knows no modes."""
