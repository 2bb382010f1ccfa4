"""The best line bet and odds, for a `goal` or for an `evening`. `games` says what one game does to a bet."""
