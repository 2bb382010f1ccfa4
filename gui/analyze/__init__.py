"""Analyze plays many games and shows what they come to.

`page` asks how many games to play. `results` shows a run and lists the earlier ones, with the charts in
`drawings`. A click away are three questions that a class asks next: `why` the chance is what it is, how
`many_runs` differ (with charts in `many_drawings`), and a `check` of someone's program.
The `ruin` files belong to Many runs.
"""
