"""Many games of craps, simulated and set beside exact theory.

A "run" is a number of games at $1 each. `run` cuts it into batches, `tally` plays each batch with rolls from
`bitdice` (fair dice) or `loaded_dice`, and `result` holds their sum. `other_games` plays a batch under
changed rules, with rolls from `draws`. `theory` has the exact figures, and `charts` and `report` set the run
beside them. `wording` keeps all their percentages alike.

For a class there are the `lessons`, `many_runs` of one length, and the gambler's `ruin`.
"""
