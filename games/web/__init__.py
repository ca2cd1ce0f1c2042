"""What every page and API route shares: ids, refusals, guards and formats."""
