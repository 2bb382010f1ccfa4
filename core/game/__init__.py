"""This package plays one game of craps, from the come-out to a win or a loss.

`dice` says what a roll can be, and `rules` what it means. `narration` and `glossary` put that in words.
"""
