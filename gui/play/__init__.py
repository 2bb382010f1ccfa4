"""Play: one game, roll by roll."""
