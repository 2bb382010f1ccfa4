"""This package works with logs of real rolls: it tests the dice, and replays betting systems on them.

The `reader` turns a file into a `log`, and `by_hand` reads rolls that are typed one at a time. `check` counts
a log and tests its `fairness`, and `report` puts that in words. `replay` plays systems on a log, `ranking`
places each result among simulated sessions, and `replay_report` writes them out. `as_dice` turns a log into
loaded dice. `labels` compares the shooters or sets within a log, and `pages` works with the pages of the
practice book, which `book_form` writes out. `offers` lists the ways to read a log for the window to show.
"""
