"""The family of games that are built on a tableau, and go up to foundations."""
