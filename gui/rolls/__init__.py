"""Real rolls: read a log, check the dice, and replay systems on it."""
