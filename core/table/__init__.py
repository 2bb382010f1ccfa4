"""This package is the casino's table: its bets, its limits and how each roll is paid.

`house_rules` has what differs between casinos. `definition` says what a bet is made of, `bets` lists the bets
themselves, `registry` refuses a name that is already in use, and `names` finds a bet by what people call it.
`edges`, `break_even` and `odds_sheet` solve each bet exactly. `compiled_bets` turns the bets into arrays, the
`engine` settles many tables at once from those arrays, and `limits` says what may be staked.

A `seat` is one player at the engine, with a `record` of each roll. `scripting` offers it to scripts, and
`live_game` to the window, with its `chips`, `history`, `net_path` and `dealer_calls`. `next_roll`,
`spot_notes` and `stickman` say what is happening.

`side_bets` defines each side bet, `side_states` lists its states, and `side_solver` solves it. A
call passes through `call_words`, `call_grammar` and `call_phrases` to be read, and then `call_doubts`,
`call_targets` and `call_stakes` before `dealer_calls` carries it out. `repeating` makes the last roll's bets
again. The `drill` files ask what a bet pays.
"""
