"""Following players, seeing who is online, and challenging them."""
