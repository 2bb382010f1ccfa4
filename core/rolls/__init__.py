"""Logs of real rolls: testing the dice, and replaying betting systems on them.

The `reader` turns a file into a `log`, and `offers` lists other ways to read it. `by_hand` and `chosen_rolls`
read rolls that are typed to be thrown. `check` counts a log, tests its `fairness` and compares its `labels`,
and `report` describes that. `replay` plays systems on a log, and `as_dice` makes loaded dice of it. `book` is
the practice book.
"""
