"""This package simulates many games of craps, and sets what happened beside exact theory.

A "run" is a number of games at $1 each. `run` cuts it into batches, `tally` plays each batch with rolls from
`bitdice` (fair dice) or `loaded_dice`, and `result` holds their sum. `other_games` plays a batch under
changed rules, with rolls from `draws`. `theory` has the exact figures, and `derivation` shows where they come
from. `charts` and `report` set the run and the theory side by side.

`many_runs` repeats a run into a `many_result`, which `many_report` puts into words. `claims` checks a count
of wins from someone else's program. Both rest on `binomial`. `wording` keeps all their percentages alike.

For a class, `lessons` and `worksheet` teach the derivation, the `ruin` files hold the gambler's ruin,
`mistakes` lists wrong `programs`, and the `class_` files mark many students at once.
"""
