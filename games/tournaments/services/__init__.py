"""Every change to a tournament goes through `lifecycle.lock_tournament`."""
