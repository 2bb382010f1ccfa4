"""The casino table.

`rules` has what differs between casinos, `definition` what a bet is made of, `bets` the bets themselves and
`names` what they are called. `edges`, `break_even` and `odds_sheet` solve each exactly. `compiled_bets` turns
them into arrays for the `engine`, within the `limits`.

A `seat` is one player at the engine, with a `record` of each roll. `table` offers it to scripts, and
`live_game` to the window, with its `history`, `net_path` and `dealer_calls`. `next_roll`, `spot_notes` and
`stickman` say what is happening.
"""
