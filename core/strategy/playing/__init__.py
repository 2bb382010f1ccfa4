"""Turning a system's tree into functions that play many sessions at once.

`program` walks the tree once, and keeps what it learns in a `context`. `actions`, `staking`, `presses` and
`lists` make the functions that do things. `values`, with `arithmetic`, `bet_amounts`, `quantities` and
`sizing`, makes those that give numbers. `targets` and `makeable` find the bets that a phrase means.

Each session's place in the arrays is called a lane. A `player` holds all the lanes, and a `scope` is those
that have reached one part of a rule. `betting` makes the stakes, and `refusals` words what the house would
not allow. `playable` declares what a session needs of any program.
"""
