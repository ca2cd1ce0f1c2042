"""What whole visits cost, beside a bare echo and the first release. Run by `make bench`."""
