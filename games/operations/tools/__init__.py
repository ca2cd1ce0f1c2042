"""Commands on positions. They need no database."""
