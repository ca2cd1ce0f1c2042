"""The sockets of racers, spectators and the queue. docs/races.md describes their messages."""
