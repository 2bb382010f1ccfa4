"""The Table mode plays the whole casino game, with every bet.

`page` lays the felt out with the `scoreboard` and its `roll_strip`, the `notes`, the `call_line` and its
`call_buttons`, the `controls` and the `side` panel, where `practice` is a tab. `moves` turns what is pressed
into bets and rolls. `motion` acts each roll out, and `result_line` says what it paid. `trial` replays a
system on the rolls so far. `visits` sums up a visit, and `odds_dialog` lists the house edge of every bet.
The `drill` asks what bets pay, and `quiz` shows how a quiz went.
"""
