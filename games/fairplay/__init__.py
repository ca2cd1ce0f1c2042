"""Lists for the operator: accounts that seem to know hidden cards, and pairs who trade wins."""
