"""Table: the whole casino game."""
