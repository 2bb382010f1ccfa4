"""The best line bet and odds, for a `goal` or for an `evening`.

`games` says what one game does to a bet. Either answer is a `play` made of `step`s, and gives one report.
"""
