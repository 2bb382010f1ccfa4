"""One game of craps, from the come-out to a win or a loss.

`dice` says what a roll can be, and `game_rules` what it means, in the usual game or another. `rules` plays
a game by them. `narration` and `glossary` put that in words.
"""
