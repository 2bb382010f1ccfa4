"""The best line bet and odds, for a goal or for an evening.

The `chooser` picks a move at each of the `levels` of money, with `every_odds` for small problems. `search`
repeats that choice with some `breadth`, and the `solver` sets what it finds against simpler plays. The answer
is a `plan`, and `other_goals` says what more or less ambition would come to.
"""
