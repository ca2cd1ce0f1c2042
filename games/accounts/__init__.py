"""Looking after an account: its name, password and tokens, and its data in every other app."""
