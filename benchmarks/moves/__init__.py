"""What a move costs, beside a bare echo and a textbook Channels server. Run by `make bench`."""
