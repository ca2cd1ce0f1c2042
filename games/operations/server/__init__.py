"""Everything that touches Daphne, Twisted or a database backend. It is tuning, and no rule."""
