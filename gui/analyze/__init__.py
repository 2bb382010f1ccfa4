"""Analyze plays many games and shows what they come to.

`page` asks how many games to play. `results` shows a run and lists the earlier ones, with the charts in
`drawings` and the figures of its `game_lengths`. A click away are three questions that a class asks next:
`why` the chance is what it is, how `many_runs` differ, and a `check` of someone's program. Many runs leads on
to the gambler's `ruin`, and each of those two is an `experiment`. Why and the check print `handouts`.
"""
