"""Many games.

`run` plays batches, each a `tally` of rolls from `bitdice` or `loaded_dice`, into a `result`. `theory` has
the exact figures and `derivation` shows where they come from; `charts` and `report` set the two side by side.
`many_runs` repeats a run into a `many_result`, which `many_report` puts into words, and `claims` checks a
count from someone else's program, both with `binomial`. `wording` keeps their percentages alike.
"""
