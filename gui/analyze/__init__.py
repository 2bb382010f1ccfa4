"""Analyze plays many games and shows what they come to.

`page` asks how many games to play. `results` shows a run and lists the earlier ones, with the charts in
`drawings` and the figures of its `game_lengths`. The `view_row` leads to the questions that a class asks
next: `why` the chance is what it is (in `large_type`), how `many_runs` differ, the gambler's `ruin`, and a
`check` of someone's program. Many runs and the ruin are each an `experiment`. Why and the check print
`handouts`.
"""
