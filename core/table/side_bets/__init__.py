"""The side bets: their `definitions`, the `states` that each can reach, and the `solver` of their odds."""
