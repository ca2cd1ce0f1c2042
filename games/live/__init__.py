"""What every socket shares: dispatch, events between processes, heartbeats and the scheduler."""
