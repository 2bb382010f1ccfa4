"""The Table mode plays the whole casino game, with every bet.

`page` lays the felt out with the `scoreboard` and its `roll_strip`, the `notes`, the `call_line`, the
`controls` and the `side` panel, where `practice` is a tab. `moves` turns what is pressed into bets and
rolls. `motion` acts each roll out, and `result_line` says what it paid. `trial` replays a system on the
rolls so far. `dialogs` asks for house rules or a new game, and `odds_dialog` lists the odds of every bet.
The `drill` asks what bets pay, and `quiz` shows how a quiz went.
"""
