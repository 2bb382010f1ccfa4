"""Many games: the simulator, its tallies and the exact theory beside them."""
