"""The Play mode, which plays one game roll by roll.

`page` runs the game and shows the tally. `stage` shows the game on a table that `rail` draws, and ends it
with a `verdict`. `shooter_dialog` chooses a seed or the rolls.
"""
