"""The sockets of racers, spectators and the queue. docs/api-races.md describes their messages."""
