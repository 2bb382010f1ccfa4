"""Many sessions of betting systems: the runner and its statistics."""
