"""Running the site: the server, the worker and the operator's commands."""
