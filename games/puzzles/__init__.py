"""Short positions in which the natural move loses: mining them, judging them, and rating them."""
