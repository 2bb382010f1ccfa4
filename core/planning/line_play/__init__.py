"""Any way to play one line bet and its odds at a time, and what it comes to.

`games` says what one game does to a bet, and `chips` counts the money. A table of `moves` holds a `move` for
each time and amount of money. `step` is the one place that values a move. `chain` repeats it until a goal is
reached, and `evening` for a set time. `play` gives their figures.
"""
