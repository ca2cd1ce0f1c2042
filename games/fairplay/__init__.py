"""Lists for the operator: accounts that seem to know the cards, and pairs who trade wins."""
