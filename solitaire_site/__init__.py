"""Settings, routes and entry points: wiring only."""
