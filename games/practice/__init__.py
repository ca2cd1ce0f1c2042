"""Games that count for nothing but themselves."""
