"""Many games of craps, simulated and set beside exact theory.

A "run" is a number of games at $1 each. The `simulator` plays them, a `tally` counts them, and `result` holds
what they came to. `theory` has the exact figures, and `charts` and `report` set the run beside them.
`game_lengths` is the part of the report that textbooks ask for, and `wording` keeps all percentages alike.

For a class there are the `lessons`, `many_runs` of one length, and the gambler's `ruin`. Those two
need the order of the wins and losses, which `games_in_order` keeps.
"""
