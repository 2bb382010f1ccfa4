"""The casino's table: its bets, its limits and how each roll is paid.

`house_rules` has what differs between casinos, as `rule_values` reads it. `definition` says what a bet is
made of, and `bets` and `side_bets` list the bets themselves. `registry` refuses a name that is already in
use, and `names` finds a bet by what people call it. `edges`, `break_even` and `odds_sheet` solve each bet
exactly. `compiled_bets` turns the bets into arrays, the `engine` settles many tables at once from those
arrays, and `limits` says what may be staked.

A `seat` is one player at the engine, with a `record` of each roll. `calls` is what he can say to the dealer,
whose `vocabulary` and `pressing` betting systems share. `live` is his game in the window, and `scripting`
offers that to scripts.
"""
