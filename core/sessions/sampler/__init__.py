"""Play many sessions of a system quickly."""
