"""What every socket shares: lean dispatch, news between processes, and the clock."""
